# Random rows of distinct cards.

# uses common/space.pxi: Space
# uses common/active_kernels.pxi: kernels

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset
from pokereval._native.common.c_kernels cimport PE_BLOCK, pe_column, pe_random, pe_seed


def deal_rows(uint8_t[:, ::1] out not None, dead, tuple seed, uint64_t stream):
    """Fill `out` from the cards that are not dead, which must be enough."""
    cdef int card, row, rows, dead_count = len(dead), width = out.shape[1]
    cdef Space space = Space(dead_count + width)
    cdef pe_column *dealt = space.columns + dead_count
    cdef Py_ssize_t start = 0
    cdef uint8_t *target
    cdef pe_random random
    pe_seed(&random, seed[0], seed[1], stream)
    for column, card in enumerate(sorted(dead)):
        memset(space.columns[column], card, PE_BLOCK)
    with nogil:
        while start < out.shape[0]:
            rows = min(PE_BLOCK, out.shape[0] - start)
            kernels.deal(&random, space.columns, dead_count, dealt, width, rows)
            for card in range(width):
                target = &out[start, card]
                for row in range(rows):
                    target[row * width] = dealt[card][row]
            start += rows
