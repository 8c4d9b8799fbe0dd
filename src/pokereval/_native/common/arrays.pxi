# NumPy arrays of our own making, reached without the cost of a memoryview.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer

import numpy as np


cdef object empty = np.empty
cdef object zeros = np.zeros
cdef object MASK = np.dtype(np.uint64)
cdef object BYTE = np.dtype(np.uint8)


cdef inline void *data_of(array) except NULL:
    """The memory of a contiguous array, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void *data = view.buf
    PyBuffer_Release(&view)
    return data
