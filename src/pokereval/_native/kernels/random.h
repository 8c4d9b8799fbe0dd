/* Four xoshiro256++ generators (Blackman and Vigna) side by side, so that one vector steps them all. */
#ifndef PE_RANDOM_H
#define PE_RANDOM_H

#include "compiler.h"

typedef struct {
    uint64_t state[4][4]; /* by word, then by generator */
} pe_random;

/* SplitMix64's output function. */
PE_INLINE uint64_t pe_mix(uint64_t word)
{
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ull;
    word = (word ^ word >> 27) * 0x94D049BB133111EBull;
    return word ^ word >> 31;
}

/* Starts one numbered stream of a 128-bit seed. */
PE_INLINE void pe_seed(pe_random *random, uint64_t seed_low, uint64_t seed_high, uint64_t stream)
{
    for (unsigned i = 0; i < 16; i++)
        random->state[i / 4][i % 4] = pe_mix(pe_mix(seed_low + (16 * stream + i) * 0x9E3779B97F4A7C15ull) ^ seed_high);
}

PE_INLINE uint64_t pe_rotate(uint64_t word, int places) { return word << places | word >> (64 - places); }

PE_INLINE uint64_t pe_next(pe_random *random, int generator)
{
    uint64_t a = random->state[0][generator], b = random->state[1][generator];
    uint64_t c = random->state[2][generator] ^ a, d = random->state[3][generator] ^ b;
    uint64_t result = pe_rotate(a + random->state[3][generator], 23) + a;
    random->state[0][generator] = a ^ d;
    random->state[1][generator] = b ^ c;
    random->state[2][generator] = c ^ b << 17;
    random->state[3][generator] = pe_rotate(d, 45);
    return result;
}

/* One step of all four generators, as 16 words. */
PE_INLINE void pe_random_words(pe_random *random, uint16_t *words)
{
    for (int generator = 0; generator < 4; generator++) {
        uint64_t bits = pe_next(random, generator);
        for (int word = 0; word < 4; word++)
            words[4 * generator + word] = (uint16_t)(bits >> 16 * word);
    }
}

#endif
