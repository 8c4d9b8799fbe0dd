# Drawing hole cards from ranges, in proportion to the product of the weights over deals without a shared card.
#
# A deal draws from each source in turn. Plainly, a draw that fails ends the deal, which is exact. Where that would
# almost never succeed, each source gives a combo that fits, and the chance that one would have fitted becomes a
# factor of the deal's weight. A short list is scanned for that chance. Any other source is tried until it has
# succeeded several times, and the number of tries gives an unbiased estimate.

# uses common/game.pxi: ALL_CARDS, DECK_SIZE, MOST_PLAYERS
# uses common/bits.pxi: unpack
# uses common/combos.pxi: index_of
# uses common/active_kernels.pxi: kernels

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from pokereval._native.common.c_evaluators cimport pe_lowest_bit
from pokereval._native.common.c_kernels cimport PE_BLOCK, pe_next, pe_random


cpdef enum:
    LONGEST_SCAN = 4096

cdef enum:
    DECK_TRY_COST = 10  # in draws from a list


cdef struct Source:
    int seats  # a list may join several players
    int players[MOST_PLAYERS]
    int successes, most_tries  # when to stop trying; plain dealing has 1 and 1

    # A list to draw from, with Walker's alias table unless its entries are equally likely.
    Py_ssize_t count
    const uint64_t *masks
    const uint8_t *cards  # by entry and seat, with eight bytes to spare; or NULL if the masks of one seat must do
    const double *thresholds
    const uint32_t *aliases
    const double *scanned_weights  # if the list is scanned rather than drawn from
    const double *markups  # by card: what it multiplies the deal's weight by; or NULL

    # Or, with no list, cards from the deck are kept with a chance in proportion to their weight.
    # That is looked up by the combo's code in the bit planes, or without any by its index.
    const uint8_t *planes
    Py_ssize_t plane_count, plane_size
    const double *chances
    double largest_chance


cdef struct Attempts:
    int live_count, next
    uint64_t work
    uint64_t strata, made  # if there are any strata, each gives two attempts in turn
    uint16_t live[PE_BLOCK]
    uint16_t fitting[LONGEST_SCAN]
    uint64_t bits[PE_BLOCK]  # random
    uint64_t taken[PE_BLOCK]
    double weights[PE_BLOCK]
    uint64_t drawn[MOST_PLAYERS][PE_BLOCK]  # by source: a list's entry, or a mask from the deck


def fill_alias_table(double[::1] thresholds not None, uint32_t[::1] aliases not None):
    """Turn `thresholds`, which arrive as weights with a mean of 1, into an alias table."""
    cdef Py_ssize_t scan, light, heavy = 0, count = thresholds.shape[0]
    with nogil:
        for scan in range(count):
            aliases[scan] = scan
        for scan in range(count):
            light = scan
            while light <= scan and thresholds[light] < 1 and aliases[light] == light:
                while heavy < count and thresholds[heavy] < 1:
                    heavy += 1
                if heavy == count:  # only rounding is left
                    break
                aliases[light] = heavy
                thresholds[heavy] -= 1 - thresholds[light]
                light = heavy


cdef inline double uniform(uint64_t bits) noexcept nogil:
    return <long long>(bits >> 11) * (1.0 / (1ULL << 53))


cdef inline uint64_t draw_entry(const Source *source, uint64_t bits) noexcept nogil:
    if source.thresholds == NULL:
        return (bits >> 23) * source.count >> 41  # a list has at most 2 ** 23 entries
    cdef double place = uniform(bits) * source.count
    cdef uint32_t entry = min(<Py_ssize_t>place, source.count - 1)
    return entry ^ (entry ^ source.aliases[entry]) & -<uint32_t>(place - entry >= source.thresholds[entry])


cdef inline uint64_t draw_from_deck(const Source *source, pe_random *random, uint8_t *deck, int left,
                                    int size) noexcept nogil:
    """A mask of `size` cards from `deck`, or 0 if it isn't kept."""
    cdef uint64_t mask = 0
    cdef int card, other
    cdef uint32_t index, code = 0
    for card in range(size):
        other = card + ((pe_next(random, 1) >> 6) * (left - card) >> 58)
        deck[card], deck[other] = deck[other], deck[card]
        mask |= 1ULL << deck[card]
    index = index_of(mask)
    for card in range(source.plane_count):
        code |= (source.planes[card * source.plane_size + index // 8] >> index % 8 & 1) << card
    cdef double chance = source.chances[code if source.planes else index] / source.largest_chance
    return mask if uniform(pe_next(random, 2)) < chance else 0


cdef inline void stratify(Attempts *attempts) noexcept nogil:
    """Confine each attempt's bits to its own equal part of all that they could be."""
    cdef uint64_t made = attempts.made, width = ~0ULL // attempts.strata
    cdef Py_ssize_t row
    for row in range(attempts.live_count):
        attempts.bits[row] = (made + row) // 2 * width + (attempts.bits[row] >> 43) * (width >> 21)
    attempts.made += attempts.live_count


cdef void draw_first(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    """`draw_plainly` before any other source. No list holds a card that has gone, so every draw fits."""
    cdef Source near = source[0]
    cdef Py_ssize_t row
    cdef uint64_t entry, gone = attempts.taken[0]
    kernels.draw_longs(random, attempts.bits, attempts.live_count)
    if attempts.strata:
        stratify(attempts)
    for row in range(attempts.live_count):
        drawn[row] = entry = draw_entry(&near, attempts.bits[row])
        attempts.taken[row] = gone | near.masks[entry]
    attempts.work += attempts.live_count


cdef void draw_plainly(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    """One draw from a list for each live attempt, without a branch."""
    cdef Source near = source[0]
    cdef Py_ssize_t place, row, kept = 0
    cdef uint64_t entry, taken, mask
    kernels.draw_longs(random, attempts.bits, attempts.live_count)
    for place in range(attempts.live_count):
        row = attempts.live[place]
        entry = draw_entry(&near, attempts.bits[place])
        taken, mask = attempts.taken[row], near.masks[entry]
        drawn[row], attempts.taken[row], attempts.live[kept] = entry, taken | mask, row
        kept += taken & mask == 0
    attempts.work += attempts.live_count
    attempts.live_count = kept


cdef inline void take_entry(const Source *source, Attempts *attempts, int row, uint64_t entry) noexcept nogil:
    cdef uint64_t mask = source.masks[entry] if source.count else entry
    attempts.taken[row] |= mask
    while mask and source.markups:
        attempts.weights[row] *= source.markups[pe_lowest_bit(mask)]
        mask &= mask - 1


cdef void draw_by_scan(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    cdef const uint64_t *masks = source.masks
    cdef int place, row, entry, count, kept = 0
    cdef uint64_t taken
    cdef double weight
    attempts.work += attempts.live_count * (4 + source.count // 6)
    for place in range(attempts.live_count):
        row = attempts.live[place]
        taken, count, weight = attempts.taken[row], 0, 0
        for entry in range(source.count):
            attempts.fitting[count] = entry
            count += masks[entry] & taken == 0
        if not count:
            continue
        for entry in range(count):
            weight += source.scanned_weights[attempts.fitting[entry]]
        attempts.weights[row] *= weight
        weight *= uniform(pe_next(random, 0))
        while count and weight >= 0:
            count -= 1
            weight -= source.scanned_weights[attempts.fitting[count]]
        drawn[row] = attempts.fitting[count]
        take_entry(source, attempts, row, drawn[row])
        attempts.live[kept] = row
        kept += 1
    attempts.live_count = kept


cdef void draw_with_tries(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn,
                          int size) noexcept nogil:
    cdef uint8_t deck[DECK_SIZE]
    cdef int place, row, tries, successes, left = 0, kept = 0
    cdef uint64_t entry, taken
    for place in range(attempts.live_count):
        row = attempts.live[place]
        taken, tries, successes = attempts.taken[row], 0, 0
        if not source.count:
            left = unpack(~taken & ALL_CARDS, deck, 1)
        while successes < source.successes and tries < source.most_tries:
            tries += 1
            if source.count:
                entry = draw_entry(source, pe_next(random, 0))
                if source.masks[entry] & taken:
                    continue
            else:
                entry = draw_from_deck(source, random, deck, left, size)
                if not entry:
                    continue
            drawn[row] = entry
            successes += 1
        attempts.work += tries * (1 if source.count else DECK_TRY_COST)
        if not successes:
            continue
        take_entry(source, attempts, row, drawn[row])
        if source.successes > 1:  # the last try of a run that ends on its quota is bound to succeed, so it is left out
            attempts.weights[row] *= (successes - (successes == source.successes)) / <double>(
                tries - (successes == source.successes))
        attempts.live[kept] = row
        kept += 1
    attempts.live_count = kept
