# The value of each row.

# uses common/game.pxi: FULL_BOARD, LARGEST_HOLE
# uses common/active_kernels.pxi: kernels, ranker
# uses batch/loop.pxi: Batch

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from pokereval._native.common.c_kernels cimport pe_column, pe_point_to


@cython.final
cdef class Ranking(Batch):
    """The uint16 value of each row of a hole and a board, by any of the evaluators."""

    cdef bint is_omaha, low

    def __cinit__(self, tuple arrays, tuple shape, bint is_omaha, bint low):
        self.read_from(arrays, shape)
        self.is_omaha, self.low = is_omaha, low

    cdef int check_and_process(self, pe_column *cards, Py_ssize_t start, int rows, uint8_t *out) noexcept nogil:
        if self.is_omaha or self.low:
            return Batch.check_and_process(self, cards, start, rows, out)
        return kernels.checked_high(cards, self.width, rows, <uint16_t *>out)

    cdef void process(self, pe_column *cards, Py_ssize_t start, int rows, uint8_t *out) noexcept nogil:
        cdef const uint8_t *hand[LARGEST_HOLE + FULL_BOARD]
        cdef int hole = self.operands[0].width
        pe_point_to(hand, cards, self.width)
        ranker(self.is_omaha, self.low)(hand, hole, self.width - hole, rows, <uint16_t *>out)
