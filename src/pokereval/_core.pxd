# What the extension exports to other compiled code. Users go through compiled.pxd; their built modules look these up
# by name and signature, so neither may change.

from libc.stdint cimport uint8_t

cdef int c_evaluate(const uint8_t *cards, int count) noexcept nogil
cdef int c_evaluate_low(const uint8_t *cards, int count) noexcept nogil
cdef int c_evaluate_omaha(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count) noexcept nogil
cdef int c_evaluate_omaha_low(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count) noexcept nogil
cdef int c_category(int value) noexcept nogil
