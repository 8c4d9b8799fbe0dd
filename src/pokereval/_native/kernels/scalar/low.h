/* The scalar eight-or-better evaluators. They assume cards in 0..51. */
#ifndef PE_LOW_H
#define PE_LOW_H

#include "../compiler.h"
#include "../tables.h"

PE_INLINE unsigned pe_low_mask(const uint8_t *cards, int count)
{
    unsigned mask = 0;
    for (int i = 0; i < count; i++)
        mask |= PE_LOW_BITS[cards[i]];
    return mask;
}

/* The best low of any five cards, or 0. */
PE_INLINE unsigned pe_low(const uint8_t *cards, int count) { return PE_LOW_VALUES[pe_low_mask(cards, count)]; }

/* The best low of two hole cards and three from the board, or 0. The board follows the hole in `cards`. */
PE_INLINE unsigned pe_omaha_low(const uint8_t *cards, int hole, int board)
{
    return PE_OMAHA_LOW_VALUES[pe_low_mask(cards + hole, board) << 8 | pe_low_mask(cards, hole)];
}

#endif
