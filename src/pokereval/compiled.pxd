# The evaluators for your own Cython loops: `from pokereval.compiled cimport evaluate`.
#
# They need no GIL, and give the values of the Python functions of the same names. A wrong count, a card above 51 or a
# repeated card gives -1. So does the `category` of anything but a high value, that -1 included.

from libc.stdint cimport uint8_t

from pokereval._core cimport c_category, c_evaluate, c_evaluate_low, c_evaluate_omaha, c_evaluate_omaha_low


cdef inline int evaluate(const uint8_t *cards, int count) noexcept nogil:
    return c_evaluate(cards, count)


cdef inline int evaluate_low(const uint8_t *cards, int count) noexcept nogil:
    return c_evaluate_low(cards, count)


cdef inline int evaluate_omaha(const uint8_t *hole, int hole_count, const uint8_t *board,
                               int board_count) noexcept nogil:
    return c_evaluate_omaha(hole, hole_count, board, board_count)


cdef inline int evaluate_omaha_low(const uint8_t *hole, int hole_count, const uint8_t *board,
                                   int board_count) noexcept nogil:
    return c_evaluate_omaha_low(hole, hole_count, board, board_count)


cdef inline int category(int value) noexcept nogil:
    return c_category(value)
