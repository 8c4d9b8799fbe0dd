/* Eight-or-better lows: gather each row's low ranks into a byte, and load its value. */
#include "vector.h"

AVX2 PE_INLINE vector low_mask(const uint8_t *const *cards, int count, int row)
{
    const vector low_bits = TABLE(2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    vector mask = each(0);
    for (int card = 0; card < count; card++)
        mask = either(mask, look_up(low_bits, rank_of(load(cards[card] + row))));
    return mask;
}

AVX2 static void low(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    uint8_t masks[PE_BLOCK];
    for (int row = 0; row < rows; row += PE_LANES)
        store(masks + row, low_mask(cards, hole + board, row));
    PE_UNROLL
    for (int row = 0; row < rows; row++)
        values[row] = PE_LOW_VALUES[masks[row]];
}

AVX2 static void omaha_low(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    uint16_t indexes[PE_BLOCK];
    for (int row = 0; row < rows; row += PE_LANES) {
        vector holes = low_mask(cards, hole, row), boards = low_mask(cards + hole, board, row);
        store_words(indexes + row, _mm256_unpacklo_epi8(holes, boards), _mm256_unpackhi_epi8(holes, boards));
    }
    PE_UNROLL
    for (int row = 0; row < rows; row++)
        values[row] = PE_OMAHA_LOW_VALUES[indexes[row]];
}
