# The allocator of a job's working memory.

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.string cimport memset
from pokereval._native.common.c_kernels cimport PE_BLOCK, pe_column


@cython.final
@cython.internal
cdef class Space:
    """Zeroed columns, aligned for vectors, and then `extra` bytes. A thread's stack may be too small for them."""

    cdef void *memory
    cdef pe_column *columns
    cdef void *extra

    def __cinit__(self, int count, size_t extra=0):
        self.memory = PyMem_RawMalloc(64 + count * PE_BLOCK + extra)
        if self.memory == NULL:
            raise MemoryError
        self.columns = <pe_column *>(<char *>self.memory + (-<size_t>self.memory) % 64)
        self.extra = self.columns + count
        memset(self.columns, 0, count * PE_BLOCK)

    def __dealloc__(self):
        PyMem_RawFree(self.memory)
