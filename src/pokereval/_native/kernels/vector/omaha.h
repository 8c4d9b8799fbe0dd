/* Omaha high: vectors find each board's table row and each hole's rank pairs, and scalar loads fetch their values. */
#include "../scalar/omaha.h"
#include "vector.h"

#define AHEAD_ROWS 16
#define FLUSHES_AT_ONCE 6

typedef struct {
    uint16_t board_indexes[PE_BLOCK + AHEAD_ROWS];
    uint8_t pairs[15][PE_BLOCK];
    uint16_t found[15][PE_BLOCK + 32]; /* each pair's value; the gap keeps the columns in different cache sets */
    uint16_t suited_holes[PE_BLOCK], suited_boards[PE_BLOCK]; /* the rank masks of a row's flush, where it has one */
    uint16_t flush_rows[PE_BLOCK + FLUSHES_AT_ONCE];
    int flush_count;
} omaha_block;

/* Stores the rank mask of each row's cards of `suit`. */
AVX2 PE_INLINE void store_suited(uint16_t *target, const vector *cards, int count, vector suit)
{
    vector low = each(0), high = each(0);
    PE_UNROLL
    for (int card = 0; card < count; card++) {
        vector rank = either(rank_of(cards[card]), other_suit(cards[card], suit));
        low = either(low, look_up(TABLE(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), rank));
        high = either(high, look_up(TABLE(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 0, 0, 0), rank));
    }
    store_words(target, _mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high));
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

AVX2 PE_INLINE void index_omaha(const uint8_t *const *cards, int hole, int board, int rows, omaha_block *block)
{
    index_terms terms;
    load_index_terms(&terms);
    block->flush_count = 0;
    for (int row = 0; row < rows; row += PE_LANES) {
        vector holes[6], boards[5];
        load_cards(holes, cards, hole, row);
        load_cards(boards, cards + hole, board, row);

        vector suit = suit_of(both(suits_with(2, holes, hole), suits_with(3, boards, board)));
        store_suited(block->suited_holes + row, holes, hole, suit);
        store_suited(block->suited_boards + row, boards, board, suit);
        note_flushes(block, row, ~top_bits(suit) & live_lanes(row, rows));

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
    store(block.board_indexes + rows, each(0));
    for (int row = 0; row < rows; row++) {
        const char *soon = (const char *)(table + block.board_indexes[row + AHEAD_ROWS] * PE_RANK_PAIRS);
        for (int line = 0; line < 3; line++) /* the table outgrows the second-level cache */
            _mm_prefetch(soon + 28 + 64 * line, _MM_HINT_T0);
        const uint16_t *by_pair = table + block.board_indexes[row] * PE_RANK_PAIRS;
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
