/* Five to seven cards: sort each row's ranks, sum their index, and load the value. Flushes are mended after. */
#include "vector.h"

/* A bit for each row that has five cards of a suit. */
AVX2 PE_INLINE uint32_t flush_lanes(const vector *cards, int count)
{
    vector minor = each(0x33), major = each(0x33); /* a nibble a suit, which reaches 8 at the fifth card */
    PE_UNROLL
    for (int card = 0; card < count; card++) {
        minor = add(minor, look_up(BY_SUIT(1, 16, 0, 0), cards[card]));
        major = add(major, look_up(BY_SUIT(0, 0, 1, 16), cards[card]));
    }
    vector counts = either(minor, major);
    return top_bits(either(counts, _mm256_slli_epi16(counts, 4)));
}

AVX2 PE_INLINE void high_of_size(const uint8_t *const *cards, int count, const uint16_t *plain_values, int rows,
                                 uint16_t *values)
{
    uint16_t indexes[PE_BLOCK];
    uint64_t flushes[PE_BLOCK / 64] = {0};
    index_terms terms;
    load_index_terms(&terms);

    for (int row = 0; row < rows; row += PE_LANES) {
        vector hand[7];
        PE_UNROLL
        for (int card = 0; card < count; card++)
            hand[card] = load(cards[card] + row);
        flushes[row / 64] |= (uint64_t)(flush_lanes(hand, count) & live_lanes(row, rows)) << row % 64;
        PE_UNROLL
        for (int card = 0; card < count; card++)
            hand[card] = rank_of(hand[card]);
        store_multiset_index(indexes + row, hand, count, &terms);
        if (row) /* one vector behind, so that the loads' cache misses overlap the sorting */
            look_up_words(values + row - PE_LANES, plain_values, indexes + row - PE_LANES);
    }
    for (int row = (rows - 1) / PE_LANES * PE_LANES; row < rows; row++)
        values[row] = plain_values[indexes[row]];

    for (int word = 0; word < PE_BLOCK / 64; word++) {
        for (uint64_t left = flushes[word]; left; left &= left - 1) {
            int row = 64 * word + pe_lowest_bit(left);
            uint64_t bits = 0;
            PE_UNROLL
            for (int card = 0; card < count; card++)
                bits |= PE_CARD_BITS[cards[card][row]];
            values[row] = (uint16_t)pe_flush_value(bits);
        }
    }
}

AVX2 static void high(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (hole + board) {
    case 5: high_of_size(cards, 5, PE_PLAIN_VALUES_5, rows, values); break;
    case 6: high_of_size(cards, 6, PE_PLAIN_VALUES_6, rows, values); break;
    default: high_of_size(cards, 7, PE_PLAIN_VALUES_7, rows, values);
    }
}
