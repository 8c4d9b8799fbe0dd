/* The kernels in plain C, for every CPU. */
#include <string.h>

#include "high.h"
#include "../kernels.h"
#include "low.h"
#include "omaha.h"

PE_INLINE void transpose_width(const uint8_t *source, ptrdiff_t stride, int width, int rows, uint8_t *column)
{
    for (int row = 0; row < rows; row++, source += stride)
        for (int card = 0; card < width; card++)
            column[card * PE_BLOCK + row] = source[card];
}

static void transpose(const uint8_t *source, ptrdiff_t stride, int width, int rows, ptrdiff_t readable,
                      pe_column *columns, int first)
{
    (void)readable;
    uint8_t *column = (uint8_t *)columns + first;
    switch (width) {
    case 2: transpose_width(source, stride, 2, rows, column); break;
    case 4: transpose_width(source, stride, 4, rows, column); break;
    case 5: transpose_width(source, stride, 5, rows, column); break;
    case 7: transpose_width(source, stride, 7, rows, column); break;
    default: transpose_width(source, stride, width, rows, column);
    }
}

static int first_bad_row(const pe_column *columns, int width, int rows)
{
    uint8_t bad[PE_BLOCK] = {0}, any = 0;
    for (int card = 0; card < width; card++) {
        for (int row = 0; row < rows; row++)
            bad[row] |= columns[card][row] > 51;
        for (int other = 0; other < card; other++)
            for (int row = 0; row < rows; row++)
                bad[row] |= columns[card][row] == columns[other][row];
    }
    for (int row = 0; row < rows; row++)
        any |= bad[row];
    for (int row = 0; any; row++)
        if (bad[row])
            return row;
    return -1;
}

/* A uniform number below `limit` for each lane. If any lane's draw would be biased, all are drawn again. */
static void draw_below(pe_random *random, unsigned limit, uint8_t *drawn)
{
    const uint16_t threshold = (uint16_t)(65536 % limit);
    for (int biased = 1; biased;) {
        uint16_t words[PE_LANES];
        pe_random_words(random, words);
        pe_random_words(random, words + 16);
        biased = 0;
        for (int lane = 0; lane < 16; lane++) {
            uint32_t even = words[lane] * limit, odd = words[16 + lane] * limit;
            drawn[2 * lane] = (uint8_t)(even >> 16);
            drawn[2 * lane + 1] = (uint8_t)(odd >> 16);
            biased |= ((uint16_t)even < threshold) | ((uint16_t)odd < threshold);
        }
    }
}

/* Turns a place among the cards without `skipped` into a place among those with it. */
PE_INLINE void step_over(uint8_t *places, const uint8_t *skipped)
{
    for (int lane = 0; lane < PE_LANES; lane++)
        places[lane] += places[lane] >= skipped[lane];
}

static void deal(pe_random *random, const pe_column *taken, int taken_count, pe_column *dealt, int count, int rows)
{
    for (int row = 0; row < rows; row += PE_LANES) {
        uint8_t drawn[52][PE_LANES], places[PE_LANES];
        for (int card = 0; card < count; card++) {
            draw_below(random, (unsigned)(52 - taken_count - card), drawn[card]);
            memcpy(places, drawn[card], PE_LANES);
            for (int earlier = card - 1; earlier >= 0; earlier--)
                step_over(places, drawn[earlier]);
            for (int gone = 0; gone < taken_count; gone++)
                step_over(places, taken[gone] + row);
            memcpy(dealt[card] + row, places, PE_LANES);
        }
    }
}

PE_INLINE void read_row(const uint8_t *const *cards, int count, int row, uint8_t *hand)
{
    for (int card = 0; card < count; card++)
        hand[card] = cards[card][row];
}

PE_INLINE void high_of_size(const uint8_t *const *cards, int count, int rows, uint16_t *values)
{
    for (int row = 0; row < rows; row++) {
        uint8_t hand[7];
        read_row(cards, count, row, hand);
        values[row] = (uint16_t)pe_high_of_size(hand, count);
    }
}

static void high(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    switch (hole + board) {
    case 5: high_of_size(cards, 5, rows, values); break;
    case 6: high_of_size(cards, 6, rows, values); break;
    default: high_of_size(cards, 7, rows, values);
    }
}

static int checked_high(const pe_column *columns, int width, int rows, uint16_t *values)
{
    const uint8_t *cards[7];
    for (int card = 0; card < width; card++)
        cards[card] = columns[card];
    int bad = first_bad_row(columns, width, rows);
    if (bad < 0)
        high(cards, width, 0, rows, values);
    return bad;
}

static void gather_low_masks(const uint8_t *const *cards, int count, int rows, uint8_t *masks)
{
    memset(masks, 0, PE_BLOCK);
    for (int card = 0; card < count; card++) {
        const uint8_t *column = cards[card];
        for (int row = 0; row < rows; row++)
            masks[row] |= PE_LOW_BITS[column[row]];
    }
}

static void low(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    pe_column masks;
    gather_low_masks(cards, hole + board, rows, masks);
    for (int row = 0; row < rows; row++)
        values[row] = PE_LOW_VALUES[masks[row]];
}

static void omaha_low(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    pe_column holes, boards;
    gather_low_masks(cards, hole, rows, holes);
    gather_low_masks(cards + hole, board, rows, boards);
    for (int row = 0; row < rows; row++)
        values[row] = PE_OMAHA_LOW_VALUES[boards[row] << 8 | holes[row]];
}

PE_INLINE void omaha_of_size(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    for (int row = 0; row < rows; row++) {
        uint8_t hand[11];
        read_row(cards, hole + board, row, hand);
        values[row] = (uint16_t)pe_omaha(hand, hole, board);
    }
}

static void omaha(const uint8_t *const *cards, int hole, int board, int rows, uint16_t *values)
{
    if (board == 5 && hole == 4)
        omaha_of_size(cards, 4, 5, rows, values);
    else
        omaha_of_size(cards, hole, board, rows, values);
}

/* Shares `stakes[row]` among the holders of each row's best value, and zeroes it where nobody has a value. */
static void share(pe_words *values, int players, int rows, uint16_t *stakes)
{
    pe_words best, winners, parts;
    for (int row = 0; row < rows; row++)
        best[row] = 1, winners[row] = 0;
    for (int player = 0; player < players; player++)
        for (int row = 0; row < rows; row++)
            best[row] = values[player][row] > best[row] ? values[player][row] : best[row];
    for (int player = 0; player < players; player++)
        for (int row = 0; row < rows; row++)
            winners[row] += values[player][row] == best[row];
    for (int row = 0; row < rows; row++) { /* the float division is exact, and compilers vectorise it */
        parts[row] = (uint16_t)((float)stakes[row] / (float)(winners[row] + !winners[row]));
        stakes[row] = winners[row] ? stakes[row] : 0;
    }
    for (int player = 0; player < players; player++)
        for (int row = 0; row < rows; row++)
            values[player][row] = parts[row] & -(values[player][row] == best[row]);
}

static void settle(pe_words *highs, pe_words *lows, int players, int rows)
{
    pe_words stakes;
    for (int row = 0; row < rows; row++)
        stakes[row] = lows ? PE_POT / 2 : 0;
    if (lows)
        share(lows, players, rows, stakes);
    for (int row = 0; row < rows; row++)
        stakes[row] = PE_POT - stakes[row];
    share(highs, players, rows, stakes);
}

const pe_kernels pe_portable_kernels = {
    "portable", transpose, first_bad_row, deal, checked_high, high, low, omaha, omaha_low, settle,
};
