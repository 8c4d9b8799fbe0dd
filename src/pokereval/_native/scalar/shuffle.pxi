# The deck that a seed gives a hand: `numpy.random.default_rng(seed).permutation(52)`.
# Making that generator takes a quarter as long as playing the hand, so its steps are followed here.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef struct Pcg64:
    uint64_t high, low, step_high, step_low


cdef inline uint32_t scrambled(uint32_t word, uint32_t* key, uint32_t key_factor) noexcept nogil:
    word ^= key[0]
    key[0] *= key_factor
    word *= key[0]
    return word ^ word >> 16


cdef void spread_seed(uint64_t low, uint64_t high, uint64_t* words) noexcept nogil:
    """Four words, as `SeedSequence` makes them."""
    cdef uint32_t[4] pool = [<uint32_t>low, low >> 32, <uint32_t>high, high >> 32]
    cdef uint32_t mixed, key = 0x43b0d7e5U
    cdef int source, target
    for target in range(4):
        pool[target] = scrambled(pool[target], &key, 0x931e8875U)
    for source in range(4):
        for target in range(4):
            if source != target:
                mixed = 0xca01f9ddU * pool[target] - 0x4973f715U * scrambled(pool[source], &key, 0x931e8875U)
                pool[target] = mixed ^ mixed >> 16
    key = 0x8b51f9ddU
    for target in range(4):
        words[target] = scrambled(pool[2 * target & 3], &key, 0x58f38dedU)
        words[target] |= <uint64_t>scrambled(pool[2 * target + 1 & 3], &key, 0x58f38dedU) << 32


cdef inline uint64_t product_top(uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t middle = (a >> 32) * <uint32_t>b + (<uint64_t><uint32_t>a * <uint32_t>b >> 32)
    return (a >> 32) * (b >> 32) + (middle >> 32) + (<uint32_t>a * (b >> 32) + <uint32_t>middle >> 32)


cdef inline uint64_t pcg_next(Pcg64* pcg) noexcept nogil:
    cdef uint64_t factor_high = 0x2360ed051fc65da4ULL, factor_low = 0x4385df649fccf645ULL
    pcg.high = pcg.high * factor_low + pcg.low * factor_high + product_top(pcg.low, factor_low) + pcg.step_high
    pcg.low = pcg.low * factor_low + pcg.step_low
    pcg.high += pcg.low < pcg.step_low
    cdef uint64_t folded = pcg.high ^ pcg.low, turn = pcg.high >> 58
    return folded >> turn | folded << (64 - turn & 63)


cdef void pcg_start(Pcg64* pcg, const uint64_t* words) noexcept nogil:
    pcg.step_high, pcg.step_low = words[2] << 1 | words[3] >> 63, words[3] << 1 | 1
    pcg.low = pcg.step_low + words[1]
    pcg.high = pcg.step_high + words[0] + (pcg.low < pcg.step_low)
    pcg_next(pcg)


def seeded_deck(uint64_t low, uint64_t high):
    """The shuffled cards for the seed with these two halves."""
    cdef uint64_t[4] words
    cdef uint8_t[52] deck
    cdef Pcg64 pcg
    cdef uint64_t bits = 0
    cdef int other, last, mask = 63, draws = 0
    spread_seed(low, high, words)
    pcg_start(&pcg, words)
    for last in range(52):
        deck[last] = last
    while last:
        bits = bits >> 32 if draws & 1 else pcg_next(&pcg)  # each half is a draw
        draws += 1
        other = bits & mask
        if other <= last:
            deck[last], deck[other] = deck[other], deck[last]
            last -= 1
            if last == mask >> 1:
                mask = last
    return tuple([deck[other] for other in range(52)])
