# Masks of cards, in which bit n is card n.

from libc.stdint cimport uint8_t, uint64_t
from pokereval._native.common.c_evaluators cimport pe_lowest_bit


cdef inline int bit_count(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline int unpack(uint64_t mask, uint8_t *cards, Py_ssize_t step) noexcept nogil:
    """Write the mask's cards in ascending order, `step` bytes apart, and return how many there are."""
    cdef int count = 0
    while mask:
        cards[count * step] = pe_lowest_bit(mask)
        mask &= mask - 1
        count += 1
    return count
