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
PE_TABLE uint16_t PE_HASHED_VALUES[65536];

/* By the mask of one suit's ranks; 0 for fewer than five. */
PE_TABLE uint16_t PE_FLUSH_VALUES[8192];

/* A rank multiset's index is the sum of PE_INDEX_TERMS[16 * position + rank] over its ascending ranks. */
PE_TABLE uint16_t PE_INDEX_TERMS[7 * 16];
/* By size, index and added rank: the index of the multiset that is one larger. */
PE_TABLE uint16_t PE_SUCCESSORS[(1 + 13 + 91 + 455 + 1820) * 13];

/* By multiset index: the value when there is no flush. */
PE_TABLE uint16_t PE_PLAIN_VALUES_5[6188];
PE_TABLE uint16_t PE_PLAIN_VALUES_6[18564];
PE_TABLE uint16_t PE_PLAIN_VALUES_7[65536]; /* 50388, then 6188 flushes of five, then zeros: see vector/high.h */

/* By value: its five ranks as nibbles, the most telling in the lowest. */
PE_TABLE uint32_t PE_TELLING_RANKS[7463];

/* A low mask has the ace in bit 0 and the eight in bit 7. By card; by mask; by the board's mask and the hole's. */
PE_TABLE uint8_t PE_LOW_BITS[52];
PE_TABLE uint8_t PE_LOW_VALUES[256];
PE_TABLE uint8_t PE_OMAHA_LOW_VALUES[256 * 256];

/* By the board's size and multiset index, then the index of two hole ranks: the value when there is no flush. */
PE_TABLE uint16_t PE_OMAHA_VALUES[(455 + 1820 + 6188) * 91];
/* By rank mask: its highest two or three ranks, or 0 if it has fewer. */
PE_TABLE uint16_t PE_OMAHA_TOP_TWO[8192];
PE_TABLE uint16_t PE_OMAHA_TOP_THREE[8192];

#endif
