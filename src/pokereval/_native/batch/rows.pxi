# Reading an integer array of any dtype and strides into byte columns, a block at a time.

# uses common/active_kernels.pxi: kernels

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from pokereval._native.common.c_kernels cimport PE_LANES, pe_column


cdef enum:
    MOST_AXES = 64
    PACKED_ROWS = 128
    PACKED_WIDTH = 16


cdef struct Rows:
    const uint8_t *data
    int axes  # leading axes after broadcasting and merging, the fastest first; at least one
    Py_ssize_t lengths[MOST_AXES]
    Py_ssize_t strides[MOST_AXES]
    int width
    Py_ssize_t card_stride
    int item_size
    bint swapped


ctypedef fused item_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef int describe_rows(Rows *rows, array, tuple shape) except -1:
    """Describe `array`, whose leading axes broadcast to `shape`. The caller keeps it alive."""
    cdef Py_buffer view
    cdef Py_ssize_t length, stride
    cdef int axis, last
    cdef Py_ssize_t[MOST_AXES] lengths
    for axis in range(len(shape)):
        lengths[axis] = shape[len(shape) - 1 - axis]
    rows.swapped = not array.dtype.isnative
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    rows.data, rows.item_size = <const uint8_t *>view.buf, view.itemsize
    rows.width, rows.card_stride = view.shape[view.ndim - 1], view.strides[view.ndim - 1]
    rows.axes, rows.lengths[0], rows.strides[0] = 1, 1, 0
    for axis in range(len(shape)):
        length, last = lengths[axis], rows.axes - 1
        if length == 1:
            continue
        stride = 0
        if axis < view.ndim - 1 and view.shape[view.ndim - 2 - axis] == length:
            stride = view.strides[view.ndim - 2 - axis]
        if rows.lengths[last] == 1:
            rows.lengths[last], rows.strides[last] = length, stride
        elif stride == rows.lengths[last] * rows.strides[last]:
            rows.lengths[last] *= length
        else:
            rows.lengths[rows.axes], rows.strides[rows.axes] = length, stride
            rows.axes += 1
    PyBuffer_Release(&view)
    return 0


cdef inline bint narrow_packed(item_t item, const Rows *rows, const uint8_t *source, int count, pe_column *columns,
                               int first) noexcept nogil:
    """Copy rows that have no gaps, in loops that vectorise. It gives up on an item that fits no byte."""
    cdef uint8_t packed[(PACKED_ROWS + 16) * PACKED_WIDTH]  # with room for the kernel to read ahead
    cdef item_t seen = 0
    cdef int place, run, start = 0, width = rows.width
    while start < count:
        run = min(count - start, PACKED_ROWS)
        for place in range(run * width):
            memcpy(&item, source + (start * width + place) * sizeof(item_t), sizeof(item_t))
            seen |= item
            packed[place] = <uint8_t>item
        kernels.transpose(packed, width, width, run, run + 16, columns, first + start)
        start += run
    return seen < 256


cdef inline void narrow(item_t item, const Rows *rows, const uint8_t *source, int count,
                        pe_column *columns, int first) noexcept nogil:
    """Copy `count` rows. An item that fits no byte, negative ones included, becomes 255, which is no card."""
    cdef int row, card, width = rows.width
    cdef Py_ssize_t stride = rows.strides[0], card_stride = rows.card_stride
    cdef int shift = 8 * (sizeof(item_t) - 1) if rows.swapped else 0
    cdef item_t other_bytes = ~(<item_t>255 << shift)
    cdef uint8_t *column
    cdef bint is_packed = card_stride == sizeof(item_t) and stride == width * card_stride and width <= PACKED_WIDTH
    if is_packed and count >= PE_LANES and not shift and narrow_packed(item, rows, source, count, columns, first):
        return
    for card in range(width):
        column = &columns[card][first]
        for row in range(count):
            memcpy(&item, source + row * stride + card * card_stride, sizeof(item_t))
            column[row] = 255 if item & other_bytes else <uint8_t>(item >> shift)


cdef inline void load_run(const Rows *rows, const uint8_t *source, int count, Py_ssize_t readable,
                          pe_column *columns, int first) noexcept nogil:
    """Copy `count` rows that lie along the fastest axis, where `readable` are left."""
    cdef int card
    cdef bint repeats = rows.strides[0] == 0 and count >= PE_LANES
    cdef int distinct = 1 if repeats else count
    if rows.item_size == 8:
        narrow(<uint64_t>0, rows, source, distinct, columns, first)
    elif rows.item_size == 4:
        narrow(<uint32_t>0, rows, source, distinct, columns, first)
    elif rows.item_size == 2:
        narrow(<uint16_t>0, rows, source, distinct, columns, first)
    elif distinct >= PE_LANES and rows.card_stride == 1:
        kernels.transpose(source, rows.strides[0], rows.width, count, readable, columns, first)
    elif distinct >= PE_LANES and rows.strides[0] == 1:
        for card in range(rows.width):
            memcpy(&columns[card][first], source + card * rows.card_stride, count)
    else:
        narrow(<uint8_t>0, rows, source, distinct, columns, first)
    if repeats:
        for card in range(rows.width):
            memset(&columns[card][first], columns[card][first], count)


cdef void load_rows(const Rows *rows, Py_ssize_t start, int count, pe_column *columns) noexcept nogil:
    """Copy rows `start` to `start + count`, counted in C order."""
    cdef Py_ssize_t[MOST_AXES] place
    cdef Py_ssize_t readable, offset = 0
    cdef int axis, run, done = 0
    for axis in range(rows.axes):
        place[axis] = start % rows.lengths[axis]
        start //= rows.lengths[axis]
        offset += place[axis] * rows.strides[axis]
    while True:
        readable = rows.lengths[0] - place[0]
        run = min(readable, count - done)
        load_run(rows, rows.data + offset, run, readable, columns, done)
        done += run
        if done == count:
            return
        for axis in range(1, rows.axes):
            offset += rows.strides[axis] - place[axis - 1] * rows.strides[axis - 1]
            place[axis - 1] = 0
            place[axis] += 1
            if place[axis] < rows.lengths[axis]:
                break
