/* Omaha high: vectors find each board's table row and each hole's rank pairs, and scalar loads fetch their values. */
#include "../scalar/omaha.h"
#include "steps.h"

#define AHEAD_ROWS 16
#define FLUSHES_AT_ONCE 6

typedef struct {
    uint16_t board_indexes[PE_BLOCK];
    const uint16_t *by_pair[PE_BLOCK + AHEAD_ROWS]; /* each board's row of the table */
    uint8_t pairs[15][PE_BLOCK];
    uint16_t found[15][PE_BLOCK + 32]; /* each pair's value; the gap keeps the columns in different cache sets */
    uint16_t suited_holes[PE_BLOCK], suited_boards[PE_BLOCK]; /* the rank masks of a row's flush, where it has one */
    uint16_t flush_rows[PE_BLOCK + FLUSHES_AT_ONCE];
    int flush_count;
} omaha_block;

/* Stores the rank mask of each row's cards that are not marked in `others`. */
VECTOR_INLINE void store_suited(uint16_t *target, const vector *cards, int count, const vector *others)
{
    vector low = each(0), high = each(0);
    PE_UNROLL
    for (int card = 0; card < count; card++) {
        vector rank = either(rank_of(cards[card]), others[card]);
        low = either(low, look_up(TABLE(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), rank));
        high = either(high, look_up(TABLE(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 0, 0, 0), rank));
    }
    store_words(target, front_words(low, high), back_words(low, high));
}

/* Lists the rows of `lanes`. Taking several a turn, whether there or not, makes the loop predictable. */
PE_INLINE void note_flushes(omaha_block *block, int row, uint64_t lanes)
{
    int count = block->flush_count;
    do {
        PE_UNROLL
        for (int i = 0; i < FLUSHES_AT_ONCE; i++) {
            block->flush_rows[count] = (uint16_t)(row + pe_lowest_bit(lanes | 1ull << PE_LANES));
            count += lanes != 0;
            lanes &= lanes - 1;
        }
    } while (lanes);
    block->flush_count = count;
}

VECTOR_INLINE void index_omaha(const uint8_t *const *cards, int hole, int board, int rows, omaha_block *block)
{
    index_terms terms;
    load_index_terms(&terms);
    block->flush_count = 0;
    for (int row = 0; row < rows; row += PE_LANES) {
        vector holes[6], boards[5], others[6];
        load_cards(holes, cards, hole, row);
        load_cards(boards, cards + hole, board, row);

        vector suit = leading_suit(boards, board, board - 3), flushes = has_suited(2, holes, hole, suit, others);
        store_suited(block->suited_holes + row, holes, hole, others);
        flushes = both(flushes, has_suited(3, boards, board, suit, others));
        store_suited(block->suited_boards + row, boards, board, others);
        note_flushes(block, row, top_bits(flushes) & live_lanes(row, rows));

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

VECTOR_INLINE void omaha_of_size(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    omaha_block block;
    index_omaha(cards, hole, board, rows, &block);

    const uint16_t *table = pe_omaha_row(board, 0);
    for (int row = 0; row < rows; row++)
        block.by_pair[row] = table + (uint32_t)block.board_indexes[row] * PE_RANK_PAIRS;
    for (int row = rows; row < rows + AHEAD_ROWS; row++)
        block.by_pair[row] = table;
    for (ptrdiff_t row = 0; row < rows; row++) {
        for (int line = 0; line < 3; line++) /* the table outgrows the second-level cache */
            prefetch(block.by_pair[row + AHEAD_ROWS] + 16 + 32 * line);
        const uint16_t *by_pair = block.by_pair[row];
        PE_UNROLL
        for (int pair = 0; pair < hole * (hole - 1) / 2; pair++)
            block.found[pair][row] = by_pair[block.pairs[pair][row]];
    }
    for (int row = 0; row < rows; row++) {
        uint16_t best = 0;
        PE_UNROLL
        for (int pair = 0; pair < hole * (hole - 1) / 2; pair++)
            best = block.found[pair][row] > best ? block.found[pair][row] : best;
        values[row] = best;
    }

    for (int i = 0; i < block.flush_count; i++) {
        int row = block.flush_rows[i];
        unsigned flush = pe_omaha_flush(block.suited_holes[row], block.suited_boards[row]);
        values[row] = (uint16_t)(flush > values[row] ? flush : values[row]);
    }
}

VECTOR_INLINE void omaha_of_hole(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (board) {
    case 3: omaha_of_size(cards, hole, 3, rows, values); break;
    case 4: omaha_of_size(cards, hole, 4, rows, values); break;
    default: omaha_of_size(cards, hole, 5, rows, values);
    }
}

VECTOR_KERNEL void omaha(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (hole) {
    case 4: omaha_of_hole(cards, 4, board, rows, values); break;
    case 5: omaha_of_hole(cards, 5, board, rows, values); break;
    default: omaha_of_hole(cards, 6, board, rows, values);
    }
}
