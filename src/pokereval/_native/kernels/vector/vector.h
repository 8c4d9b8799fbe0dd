/* What the AVX2 kernels share. A vector holds one byte for each of 32 rows. */
#ifndef PE_AVX2_VECTOR_H
#define PE_AVX2_VECTOR_H

#include <immintrin.h>

#include "../scalar/high.h"
#include "../kernels.h"

#if defined(__GNUC__) || defined(__clang__)
#define AVX2 __attribute__((target("avx2")))
#else
#define AVX2
#endif

typedef __m256i vector;

AVX2 PE_INLINE vector load(const void *source) { return _mm256_loadu_si256((const vector *)source); }
AVX2 PE_INLINE void store(void *target, vector bytes) { _mm256_storeu_si256((vector *)target, bytes); }
AVX2 PE_INLINE vector each(int byte) { return _mm256_set1_epi8((char)byte); }
AVX2 PE_INLINE vector add(vector a, vector b) { return _mm256_add_epi8(a, b); }
AVX2 PE_INLINE vector either(vector a, vector b) { return _mm256_or_si256(a, b); }
AVX2 PE_INLINE vector both(vector a, vector b) { return _mm256_and_si256(a, b); }
AVX2 PE_INLINE vector equal(vector a, vector b) { return _mm256_cmpeq_epi8(a, b); }
AVX2 PE_INLINE uint32_t top_bits(vector bytes) { return (uint32_t)_mm256_movemask_epi8(bytes); }

/* table[index & 15] for each row, or 0 where the index has its top bit set. */
AVX2 PE_INLINE vector look_up(vector table, vector index) { return _mm256_shuffle_epi8(table, index); }
#define TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define BY_SUIT(c, d, h, s) TABLE(c, d, h, s, c, d, h, s, c, d, h, s, c, d, h, s)

AVX2 PE_INLINE vector rank_of(vector cards) { return both(_mm256_srli_epi16(cards, 2), each(15)); }

AVX2 PE_INLINE void load_cards(vector *target, const uint8_t *const *cards, int count, int row)
{
    PE_UNROLL
    for (int card = 0; card < count; card++)
        target[card] = load(cards[card] + row);
}

/* Flags the suits of which each row has at least `least` cards: c, d, h and s are bits 3, 7, 2 and 6. */
AVX2 PE_INLINE vector suits_with(int least, const vector *cards, int count)
{
    vector minor = each(0x11 * (8 - least)), major = minor; /* a nibble a suit, which reaches 8 at `least` */
    PE_UNROLL
    for (int card = 0; card < count; card++) {
        minor = add(minor, look_up(BY_SUIT(1, 16, 0, 0), cards[card]));
        major = add(major, look_up(BY_SUIT(0, 0, 1, 16), cards[card]));
    }
    return either(both(minor, each(0x88)), _mm256_srli_epi16(both(major, each(0x88)), 1));
}

/* The number of each row's one flagged suit, or 128 where none is. */
AVX2 PE_INLINE vector suit_of(vector flags)
{
    vector hcsd = both(either(_mm256_srli_epi16(flags, 2), _mm256_srli_epi16(flags, 4)), each(15));
    return look_up(TABLE(-128, 2, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0), hcsd);
}

/* 128 where the card isn't of the row's suit; 0 where it is, or where `suit` is 128. */
AVX2 PE_INLINE vector other_suit(vector cards, vector suit)
{
    return look_up(BY_SUIT(0, -128, -128, -128), _mm256_xor_si256(cards, suit));
}

/* A bit for each lane of the vector at `row` that lies before `rows`. */
PE_INLINE uint32_t live_lanes(int row, int rows) { return rows - row >= PE_LANES ? ~0u : (1u << (rows - row)) - 1; }

/* Sorts each row's three to seven bytes, lowest first, by the smallest known network. */
AVX2 PE_INLINE void sort(vector *bytes, int count)
{
    static const uint8_t comparators[8] = {0, 0, 0, 3, 5, 9, 12, 16};
    static const uint8_t networks[8][16] = { /* two places a comparator, a hex digit each */
        {0}, {0}, {0},
        {0x02, 0x01, 0x12},
        {0x02, 0x13, 0x01, 0x23, 0x12},
        {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
        {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
        {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34, 0x56},
    };
    PE_UNROLL
    for (int step = 0; step < comparators[count]; step++) {
        vector *low = bytes + networks[count][step] / 16, *high = bytes + networks[count][step] % 16;
        vector lower = _mm256_min_epu8(*low, *high);
        *high = _mm256_max_epu8(*low, *high);
        *low = lower;
    }
}

/* Replaces cards by their ranks, ascending. */
AVX2 PE_INLINE void sort_ranks(vector *cards, int count)
{
    PE_UNROLL
    for (int card = 0; card < count; card++)
        cards[card] = rank_of(cards[card]);
    sort(cards, count);
}

/* PE_INDEX_TERMS split for byte look-ups. */
typedef struct {
    vector low[7], high[7];
} index_terms;

AVX2 PE_INLINE void load_index_terms(index_terms *terms)
{
    for (int position = 0; position < 7; position++) {
        vector split = look_up(load(PE_INDEX_TERMS + 16 * position),
                               TABLE(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
        terms->low[position] = _mm256_permute4x64_epi64(split, 0x88);
        terms->high[position] = _mm256_permute4x64_epi64(split, 0xDD);
    }
}

/* Stores 32 words in row order, given as _mm256_unpacklo_epi8 and _mm256_unpackhi_epi8 leave them. */
AVX2 PE_INLINE void store_words(uint16_t *target, vector unpacked_low, vector unpacked_high)
{
    store(target, _mm256_permute2x128_si256(unpacked_low, unpacked_high, 0x20));
    store(target + 16, _mm256_permute2x128_si256(unpacked_low, unpacked_high, 0x31));
}

/* Stores the multiset index of each row's ascending ranks. */
AVX2 PE_INLINE void store_multiset_index(uint16_t *target, vector *ranks, int count, const index_terms *terms)
{
    vector first_two = add(ranks[0], look_up(terms->low[1], ranks[1])); /* at most 90 */
    vector low = _mm256_unpacklo_epi8(first_two, each(0)), high = _mm256_unpackhi_epi8(first_two, each(0));
    PE_UNROLL
    for (int position = 2; position < count; position++) {
        vector low_byte = look_up(terms->low[position], ranks[position]);
        vector high_byte = look_up(terms->high[position], ranks[position]);
        low = _mm256_add_epi16(low, _mm256_unpacklo_epi8(low_byte, high_byte));
        high = _mm256_add_epi16(high, _mm256_unpackhi_epi8(low_byte, high_byte));
    }
    store_words(target, low, high);
}

#endif
