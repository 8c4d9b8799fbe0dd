/* The read-only tables. The build generates their contents with tables/c_source.py. */
#ifndef PE_TABLES_H
#define PE_TABLES_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PE_TABLE extern __attribute__((visibility("hidden"))) const
#else
#define PE_TABLE extern const
#endif

/* By card: the rank's hash key in bits 0-28, and a one in its suit's nibble of bits 48-63. */
PE_TABLE uint64_t PE_CARD_KEYS[52];
/* By card: bit 16 * suit + rank. */
PE_TABLE uint64_t PE_CARD_BITS[52];

/* The perfect hash of seven summed keys. */
PE_TABLE uint16_t PE_HASH_OFFSETS[8192];

/* A rank multiset's index is the sum of PE_INDEX_TERMS[16 * position + rank] over its ascending ranks. */
PE_TABLE uint16_t PE_INDEX_TERMS[7 * 16];
/* By size, index and added rank: the index of the multiset that is one larger. */
PE_TABLE uint16_t PE_SUCCESSORS[(1 + 13 + 91 + 455 + 1820) * 13];

/* An order of five-card hands. Its pages stay on disk until it is used. Ranks that its deck lacks give 0. */
typedef struct {
    uint16_t best, lowest_straight, lowest_flush, best_flush; /* values */
    uint16_t flush_length;                                    /* 5, or 8 where suits don't count */
    uint16_t flushes[8192];                                   /* by the mask of one suit's ranks; 0 for under five */

    /* The value when there is no flush: by the perfect hash of seven cards, or by multiset index. */
    uint16_t hashed[65536], fives[6188], sixes[18564];
    uint16_t sevens[65536]; /* 50388, then 6188 flushes of five, then zeros: see vector/high.h */

    /* By value: its five ranks as nibbles, the most telling in the lowest; and its category. */
    uint32_t telling_ranks[7463];
    uint8_t categories[7463];
} pe_ranking;

#define PE_RANKING_COUNT 5
PE_TABLE pe_ranking PE_RANKINGS[PE_RANKING_COUNT]; /* in the order of tables/rankings.py */
#define PE_STANDARD PE_RANKINGS

/* A low mask has the ace in bit 0 and the eight in bit 7. By card; by mask; by the board's mask and the hole's. */
PE_TABLE uint8_t PE_LOW_BITS[52];
PE_TABLE uint8_t PE_LOW_VALUES[256];
PE_TABLE uint8_t PE_OMAHA_LOW_VALUES[256 * 256];

/* By the board's size and multiset index, then the index of two hole ranks: the value when there is no flush. */
PE_TABLE uint16_t PE_OMAHA_VALUES[(455 + 1820 + 6188) * 91];
/* By rank mask: its highest two or three ranks, or 0 if it has fewer. */
PE_TABLE uint16_t PE_OMAHA_TOP_TWO[8192];
PE_TABLE uint16_t PE_OMAHA_TOP_THREE[8192];

/* By the mask of the ranks that count. */
PE_TABLE uint16_t PE_BADUGI_VALUES[8192];

#endif
