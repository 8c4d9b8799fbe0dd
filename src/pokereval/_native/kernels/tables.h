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
PE_TABLE uint16_t PE_PLAIN_VALUES_7[50388 + 6188]; /* then five ranks as a flush: see avx2/high.h */

/* By value: its five ranks as nibbles, the most telling in the lowest. */
PE_TABLE uint32_t PE_TELLING_RANKS[7463];

#endif
