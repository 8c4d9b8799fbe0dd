# Where the rows of an array lie, once it is broadcast.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t


cdef enum:
    MOST_AXES = 32  # as many as NumPy can broadcast
    LONGEST_PERIOD = 64


cdef struct Rows:
    const uint8_t *data

    # Short leading axes, such as a table's seats, are folded into a period of rows. Without any, a period is one row.
    int period
    Py_ssize_t offsets[LONGEST_PERIOD]
    bint repeats  # a period is one row several times over
    bint adjoins  # or its rows follow each other with no gap

    int axes  # of periods, after broadcasting and merging, the fastest first; at least one
    Py_ssize_t lengths[MOST_AXES]
    Py_ssize_t strides[MOST_AXES]

    int width
    Py_ssize_t card_stride
    int item_size
    bint swapped


cdef inline void add_axis(Rows *rows, Py_ssize_t length, Py_ssize_t stride) noexcept:
    """Add an axis that is slower than those so far."""
    cdef int place, last = rows.axes - 1
    if rows.lengths[last] > 1 and stride == rows.lengths[last] * rows.strides[last]:
        rows.lengths[last] *= length
        return
    if last == 0 and rows.lengths[0] <= LONGEST_PERIOD // rows.period:
        for place in range(rows.period, rows.period * rows.lengths[0]):
            rows.offsets[place] = rows.offsets[place - rows.period] + rows.strides[0]
        rows.repeats &= rows.strides[0] == 0
        rows.adjoins &= rows.lengths[0] == 1 or rows.strides[0] == rows.period * rows.width * rows.card_stride
        rows.period *= rows.lengths[0]
        rows.axes = 0
    rows.lengths[rows.axes], rows.strides[rows.axes] = length, stride
    rows.axes += 1


cdef inline const uint8_t *row_address(const Rows *rows, Py_ssize_t row) noexcept nogil:
    """Where a row starts, counted in C order."""
    cdef const uint8_t *start = rows.data + rows.offsets[row % rows.period]
    cdef int axis
    row //= rows.period
    for axis in range(rows.axes):
        start += row % rows.lengths[axis] * rows.strides[axis]
        row //= rows.lengths[axis]
    return start


cdef int describe_rows(Rows *rows, array, tuple shape) except -1:
    """Describe `array`, whose leading axes broadcast to `shape`. The caller keeps it alive."""
    cdef Py_buffer view
    cdef Py_ssize_t length
    cdef int axis
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    rows.data, rows.item_size = <const uint8_t *>view.buf, view.itemsize
    rows.width, rows.card_stride = view.shape[view.ndim - 1], view.strides[view.ndim - 1]
    rows.period, rows.offsets[0], rows.repeats, rows.adjoins = 1, 0, True, True
    rows.axes, rows.lengths[0], rows.strides[0] = 1, 1, 0
    for axis in range(len(shape)):
        length = shape[len(shape) - 1 - axis]
        if length > 1:
            is_own = axis < view.ndim - 1 and view.shape[view.ndim - 2 - axis] == length
            add_axis(rows, length, view.strides[view.ndim - 2 - axis] if is_own else 0)
    PyBuffer_Release(&view)
    rows.swapped = rows.item_size > 1 and not array.dtype.isnative
    return 0
