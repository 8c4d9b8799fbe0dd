# The C tables, scalar evaluators and batch kernels, and the choice between the two sets of kernels.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

import os


cdef extern from "high.h" nogil:
    const uint64_t PE_CARD_KEYS[]
    const uint64_t PE_CARD_BITS[]
    const uint16_t PE_FLUSH_VALUES[]
    const uint16_t PE_INDEX_TERMS[]
    const uint32_t PE_TELLING_RANKS[]
    enum: PE_RANK_MASK

    int pe_lowest_bit(uint64_t bits)
    uint64_t pe_card_bits(const uint8_t *cards, int count)
    unsigned pe_hashed_value(uint64_t key)
    const uint16_t *pe_successors(int size, unsigned index)
    unsigned pe_with_rank(int size, unsigned index, unsigned rank)
    int pe_checked_seven(const uint8_t *cards)
    unsigned pe_high(const uint8_t *cards, int count)


cdef extern from "low.h" nogil:
    const uint8_t PE_LOW_BITS[]
    const uint8_t PE_LOW_VALUES[]
    const uint8_t PE_OMAHA_LOW_VALUES[]

    unsigned pe_low_mask(const uint8_t *cards, int count)
    unsigned pe_low(const uint8_t *cards, int count)
    unsigned pe_omaha_low(const uint8_t *cards, int hole, int board)


cdef extern from "omaha.h" nogil:
    const uint16_t *pe_omaha_row(int board, unsigned index)
    unsigned pe_rank_pair(unsigned first, unsigned second)
    unsigned pe_omaha_flush(unsigned hole, unsigned board)
    unsigned pe_omaha(const uint8_t *cards, int hole, int board)


cdef extern from "kernels.h" nogil:
    enum: PE_BLOCK
    enum: PE_LANES
    enum: PE_POT
    ctypedef uint8_t pe_column[PE_BLOCK]
    ctypedef uint16_t pe_words[PE_BLOCK]

    ctypedef struct pe_random:
        pass

    uint64_t pe_next(pe_random *random, int generator)
    void pe_seed(pe_random *random, uint64_t seed_low, uint64_t seed_high, uint64_t stream)

    ctypedef void (*pe_ranker)(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values) nogil

    ctypedef struct pe_kernels:
        const char *name
        void transpose(const uint8_t *source, ptrdiff_t stride, int width, int rows, ptrdiff_t readable,
                       pe_column *columns, int first) nogil
        int first_bad_row(pe_column *columns, int width, int rows) nogil
        void deal(pe_random *random, pe_column *taken, int taken_count, pe_column *dealt, int count, int rows) nogil
        int checked_high(pe_column *columns, int width, int rows, uint16_t *values) nogil
        pe_ranker high, low, omaha, omaha_low
        void settle(pe_words *highs, pe_words *lows, int players, int rows) nogil

    const pe_kernels pe_portable_kernels
    const pe_kernels *pe_avx2_kernels()


cdef enum:
    DECK_SIZE = 52
    MOST_PLAYERS = 10
    LARGEST_HOLE = 6
    FULL_BOARD = 5

cdef uint64_t ALL_CARDS = (1ULL << DECK_SIZE) - 1


cdef const pe_kernels *kernels = &pe_portable_kernels


cdef inline pe_ranker ranker(bint is_omaha, bint low) noexcept nogil:
    if is_omaha:
        return kernels.omaha_low if low else kernels.omaha
    return kernels.low if low else kernels.high


def use_kernel(str name):
    """Switch to the "portable" or "avx2" kernels, or with "auto" to the fastest that this CPU runs."""
    global kernels
    if name not in ("auto", "avx2", "portable"):
        raise ValueError(f"POKEREVAL_KERNEL is {name!r}; use auto, avx2 or portable")
    if name == "avx2" and pe_avx2_kernels() == NULL:
        raise ValueError("POKEREVAL_KERNEL is 'avx2', which this CPU lacks; use auto or portable")
    kernels = &pe_portable_kernels if name == "portable" or pe_avx2_kernels() == NULL else pe_avx2_kernels()


def active_kernel():
    """The batch kernels in use: "avx2" or "portable". The variable POKEREVAL_KERNEL chooses at import."""
    return kernels.name.decode("ascii")


use_kernel(os.environ.get("POKEREVAL_KERNEL", "").strip().lower() or "auto")
