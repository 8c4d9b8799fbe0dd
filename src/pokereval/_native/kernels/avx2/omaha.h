/* Omaha high: vectors find each board's table row and each hole's rank pairs, and scalar loads take the best. */
#include "../omaha.h"
#include "vector.h"

typedef struct {
    uint16_t board_indexes[PE_BLOCK];
    uint8_t pairs[15][PE_BLOCK];
    uint8_t suits[PE_BLOCK];             /* the suit of a row's flush, where it has one */
    uint32_t flushes[PE_BLOCK / PE_LANES];
} omaha_block;

AVX2 PE_INLINE void index_omaha(const uint8_t *const *cards, int hole, int board, int rows, omaha_block *block)
{
    index_terms terms;
    load_index_terms(&terms);
    for (int row = 0; row < rows; row += PE_LANES) {
        vector holes[6], boards[5];
        load_cards(holes, cards, hole, row);
        load_cards(boards, cards + hole, board, row);

        vector suit = suit_of(both(suits_with(2, holes, hole), suits_with(3, boards, board)));
        store(block->suits + row, suit);
        block->flushes[row / PE_LANES] = ~top_bits(suit) & live_lanes(row, rows);

        sort_ranks(boards, board);
        store_multiset_index(block->board_indexes + row, boards, board, &terms);

        sort_ranks(holes, hole);
        PE_UNROLL
        for (int high = 1; high < hole; high++) {
            vector term = look_up(terms.low[1], holes[high]);
            PE_UNROLL
            for (int low = 0; low < high; low++)
                store(block->pairs[high * (high - 1) / 2 + low] + row, add(term, holes[low]));
        }
    }
}

AVX2 PE_INLINE void omaha_of_size(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    omaha_block block;
    index_omaha(cards, hole, board, rows, &block);

    const uint16_t *table = pe_omaha_row(board, 0);
    for (int row = 0; row < rows; row++) {
        const uint16_t *by_pair = table + block.board_indexes[row] * PE_RANK_PAIRS;
        unsigned best = by_pair[block.pairs[0][row]];
        PE_UNROLL
        for (int pair = 1; pair < hole * (hole - 1) / 2; pair++) {
            unsigned value = by_pair[block.pairs[pair][row]];
            best = value > best ? value : best;
        }
        values[row] = (uint16_t)best;
    }

    for (int first = 0; first < rows; first += PE_LANES) {
        for (uint32_t lanes = block.flushes[first / PE_LANES]; lanes; lanes &= lanes - 1) {
            int row = first + pe_lowest_bit(lanes), shift = 16 * block.suits[row];
            unsigned flush = pe_omaha_flush(row_bits(cards, hole, row) >> shift & PE_RANK_MASK,
                                            row_bits(cards + hole, board, row) >> shift & PE_RANK_MASK);
            values[row] = (uint16_t)(flush > values[row] ? flush : values[row]);
        }
    }
}

AVX2 PE_INLINE void omaha_of_hole(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (board) {
    case 3: omaha_of_size(cards, hole, 3, rows, values); break;
    case 4: omaha_of_size(cards, hole, 4, rows, values); break;
    default: omaha_of_size(cards, hole, 5, rows, values);
    }
}

AVX2 static void omaha(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (hole) {
    case 4: omaha_of_hole(cards, 4, board, rows, values); break;
    case 5: omaha_of_hole(cards, 5, board, rows, values); break;
    default: omaha_of_hole(cards, 6, board, rows, values);
    }
}
