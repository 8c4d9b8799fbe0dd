# The C tables and scalar evaluators.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "kernels/scalar/high.h" nogil:
    const uint64_t PE_CARD_KEYS[]
    const uint64_t PE_CARD_BITS[]
    const uint16_t PE_FLUSH_VALUES[]
    const uint16_t PE_INDEX_TERMS[]
    const uint32_t PE_TELLING_RANKS[]
    enum: PE_RANK_MASK

    void PE_PREFETCH(const void *address)
    int pe_lowest_bit(uint64_t bits)
    uint64_t pe_card_bits(const uint8_t *cards, int count)
    unsigned pe_hashed_value(uint64_t key)
    const uint16_t *pe_successors(int size, unsigned index)
    unsigned pe_with_rank(int size, unsigned index, unsigned rank)
    unsigned pe_multiset_index(const uint8_t *cards, int count)
    int pe_checked_seven(const uint8_t *cards)
    unsigned pe_high(const uint8_t *cards, int count)


cdef extern from "kernels/scalar/low.h" nogil:
    const uint8_t PE_LOW_BITS[]
    const uint8_t PE_LOW_VALUES[]
    const uint8_t PE_OMAHA_LOW_VALUES[]

    unsigned pe_low_mask(const uint8_t *cards, int count)
    unsigned pe_low(const uint8_t *cards, int count)
    unsigned pe_omaha_low(const uint8_t *cards, int hole, int board)


cdef extern from "kernels/scalar/omaha.h" nogil:
    const uint16_t *pe_omaha_row(int board, unsigned index)
    unsigned pe_rank_pair(unsigned first, unsigned second)
    unsigned pe_omaha_flush(unsigned hole, unsigned board)
    unsigned pe_omaha(const uint8_t *cards, int hole, int board)
