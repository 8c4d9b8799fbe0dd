# What a board's summed keys and suit masks tell.

# uses scalar/evaluate.pxi: BEST_HIGH

from libc.stdint cimport uint8_t, uint64_t
from pokereval._native.common.c_evaluators cimport PE_CARD_KEYS, pe_lowest_bit


cdef enum:
    VALUE_WORDS = BEST_HIGH // 64 + 1


cdef inline uint64_t sum_keys(const uint8_t *cards, int count) noexcept nogil:
    cdef uint64_t key = 0
    cdef int card
    for card in range(count):
        key += PE_CARD_KEYS[cards[card]]
    return key


cdef inline int flush_suit(uint64_t board_key) noexcept nogil:
    """The suit of which a full board has three or more, or -1."""
    cdef uint64_t suits = (board_key >> 48) + 0x5555 & 0x8888
    return pe_lowest_bit(suits) // 4 if suits else -1


cdef inline int number_levels(const uint64_t *present, uint8_t *level_of) noexcept nogil:
    """Number the values in a set of VALUE_WORDS from 1 up, and return the next number."""
    cdef int place, level = 1
    cdef uint64_t word
    for place in range(VALUE_WORDS):
        word = present[place]
        while word:
            level_of[64 * place + pe_lowest_bit(word)] = level
            level += 1
            word &= word - 1
    return level


cdef inline void count_ranks(uint64_t bits, int *counts) noexcept nogil:
    cdef int rank
    for rank in range(13):
        counts[rank] = (bits >> rank & 0x0001000100010001ULL) * 0x0001000100010001ULL >> 48
