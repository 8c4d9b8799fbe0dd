# The C tables and scalar evaluators.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "kernels/scalar/high.h" nogil:
    ctypedef struct pe_ranking:
        uint16_t best, lowest_straight, lowest_flush, best_flush
        const uint16_t flushes[8192]
        uint32_t telling_ranks[7463]
        uint8_t categories[7463]

    const pe_ranking *PE_RANKINGS
    const pe_ranking *PE_STANDARD
    const uint64_t PE_CARD_KEYS[]
    const uint64_t PE_CARD_BITS[]
    const uint64_t PE_NO_CARDS_KEY
    const uint16_t PE_INDEX_TERMS[]
    enum: PE_RANK_MASK

    void PE_PREFETCH(const void *address)
    int pe_lowest_bit(uint64_t bits)
    uint64_t pe_card_bits(const uint8_t *cards, int count)
    bint pe_has_flush(uint64_t key)
    unsigned pe_flush_value(const pe_ranking *ranking, uint64_t bits)
    unsigned pe_hashed_value(const pe_ranking *ranking, uint64_t key)
    const uint16_t *pe_successors(int size, unsigned index)
    unsigned pe_with_rank(int size, unsigned index, unsigned rank)
    unsigned pe_multiset_index(const uint8_t *cards, int count)
    int pe_checked_seven(const uint8_t *cards)
    unsigned pe_high(const pe_ranking *ranking, const uint8_t *cards, int count)


cdef extern from "kernels/scalar/low.h" nogil:
    const uint8_t PE_LOW_BITS[]
    const uint8_t PE_LOW_VALUES[]
    const uint8_t PE_OMAHA_LOW_VALUES[]

    unsigned pe_low_mask(const uint8_t *cards, int count)
    unsigned pe_low(const uint8_t *cards, int count)
    unsigned pe_omaha_low(const uint8_t *cards, int hole, int board)


cdef extern from "kernels/scalar/lowball.h" nogil:
    const uint16_t PE_BADUGI_VALUES[]

    bint pe_may_avoid_flush(const pe_ranking *ranking, unsigned value, int count)
    unsigned pe_best_of_fives(const pe_ranking *ranking, const uint8_t *cards, int count)
    unsigned pe_badugi(const uint8_t *cards)


cdef extern from "kernels/scalar/omaha.h" nogil:
    const uint16_t *pe_omaha_row(int board, unsigned index)
    unsigned pe_rank_pair(unsigned first, unsigned second)
    unsigned pe_omaha_flush(unsigned hole, unsigned board)
    unsigned pe_omaha(const uint8_t *cards, int hole, int board)
