# The Hold'em sweep with every combo on both sides, in the order of their indexes.
#
# Those with one high card are adjacent there, and their levels follow from their ranks, so nothing is listed or sorted.

# uses common/game.pxi: ALL_CARDS, DECK_SIZE, FULL_BOARD, Game, HOLDEM_COMBOS
# uses common/bits.pxi: bit_count, unpack
# uses common/combos.pxi: CHOOSE, next_combo
# uses scalar/evaluate.pxi: BEST_HIGH
# uses exact/board_keys.pxi: VALUE_WORDS, flush_suit, half_pots, number_levels, sum_keys, value_rank_pairs
# uses exact/holdem_sweep.pxi: ANY_CARD, MOST_LEVELS

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from pokereval._native.common.c_evaluators cimport PE_RANK_MASK, pe_card_bits, pe_lowest_bit, pe_ranking


cdef enum:
    SUM_WIDTH = 56  # a sum for each card and one for ANY_CARD, padded for vectors


ctypedef fused amount_t:
    double
    int16_t  # when every weight is 1


cdef struct EveryHole:
    uint8_t levels[HOLDEM_COMBOS + SUM_WIDTH]  # 0 for a combo that holds a card which has gone
    int level_count
    uint64_t gone
    double sums[MOST_LEVELS * SUM_WIDTH]


cdef void level_every_hole(EveryHole *sweep, const pe_ranking *ranking, const uint8_t *board,
                           uint64_t gone) noexcept nogil:
    cdef uint64_t present[VALUE_WORDS]
    cdef uint16_t pair_values[91]
    cdef uint8_t level_of[BEST_HIGH + 1]
    cdef uint8_t by_rank[13][SUM_WIDTH]
    cdef uint16_t flushes[14][14]  # by the two ranks in the suit, where 13 is none
    cdef uint64_t rest, key = sum_keys(board, FULL_BOARD)
    cdef int high, low, card, suit = flush_suit(key)
    cdef unsigned suited = pe_card_bits(board, FULL_BOARD) >> 16 * max(suit, 0) & PE_RANK_MASK
    cdef int flush_ranks = 0 if suit < 0 else 13 if bit_count(suited) == 3 else 14
    value_rank_pairs(ranking, key, pair_values, present)
    for high in range(flush_ranks):
        for low in range(high + 1):
            flushes[high][low] = ranking.flushes[(suited | 1 << high | 1 << low) & PE_RANK_MASK]
            flushes[low][high] = flushes[high][low]
            present[flushes[high][low] // 64] |= 1ULL << flushes[high][low] % 64
    present[0] &= ~1ULL
    level_of[0] = 0
    sweep.level_count, sweep.gone = number_levels(present, level_of), gone

    for high in range(13):
        for low in range(high + 1):
            memset(&by_rank[high][4 * low], level_of[pair_values[high * (high + 1) // 2 + low]], 4)
        for card in range(4 * high, 4 * high + 4):  # each runs on into the next, which then overwrites it
            memcpy(sweep.levels + CHOOSE[2][card], by_rank[high], SUM_WIDTH)
    if flush_ranks:
        level_flushes(sweep, suit, flush_ranks == 14, flushes, level_of)
    rest = gone
    while rest:
        card = pe_lowest_bit(rest)
        rest &= rest - 1
        memset(sweep.levels + CHOOSE[2][card], 0, card)
        for high in range(card + 1, DECK_SIZE):
            sweep.levels[CHOOSE[2][high] + card] = 0


cdef inline void level_flushes(EveryHole *sweep, int suit, bint needs_fewer, const uint16_t flushes[14][14],
                               const uint8_t *level_of) noexcept nogil:
    """`needs_fewer` says that a flush takes fewer than two hole cards."""
    cdef int high, low, step = 1 if needs_fewer else 4, first = 0 if needs_fewer else suit
    cdef const uint16_t *with_high
    cdef unsigned value
    high = first
    while high < DECK_SIZE:
        with_high, low = flushes[high // 4 if high % 4 == suit else 13], first
        while low < high:
            value = with_high[low // 4 if low % 4 == suit else 13]
            if value:
                sweep.levels[CHOOSE[2][high] + low] = level_of[value]
            low += step
        high += step


cdef inline bint are_level(const uint8_t *levels, int low, int high) noexcept nogil:
    """Whether the four holes from `low` on are all below `high` and of one level, as most of a rank are."""
    cdef uint32_t four
    memcpy(&four, levels + low, 4)
    return low + 4 <= high and four == levels[low] * 0x01010101U


cdef inline void sum_every_hole(EveryHole *sweep, const amount_t *weights, amount_t *wholes) noexcept nogil:
    """Leave in `sweep.sums`, by level and card, the weight below that level plus the weight up to it.

    `wholes` gets each card's weight at all levels. Whole numbers need no `weights`.
    """
    cdef amount_t *sums = <amount_t *>sweep.sums
    cdef amount_t *row
    cdef amount_t four[4]
    cdef amount_t running[SUM_WIDTH]
    cdef amount_t weight
    cdef const uint8_t *levels
    cdef int high, low, level, lane
    memset(sums, 0, sweep.level_count * SUM_WIDTH * sizeof(amount_t))
    for high in range(DECK_SIZE):
        levels = sweep.levels + CHOOSE[2][high]
        for low in range(0, 0 if sweep.gone >> high & 1 else high, 4):
            for lane in range(4):
                if amount_t is double:
                    four[lane] = weights[CHOOSE[2][high] + low + lane]
                else:
                    four[lane] = 1
            if are_level(levels, low, high):
                row, weight = sums + levels[low] * SUM_WIDTH, four[0] + four[1] + (four[2] + four[3])
                for lane in range(4):
                    row[low + lane] += four[lane]
                row[high] += weight
                row[ANY_CARD] += weight
                continue
            for lane in range(min(high - low, 4)):
                row = sums + levels[low + lane] * SUM_WIDTH
                row[low + lane] += four[lane]
                row[high] += four[lane]
                row[ANY_CARD] += four[lane]
    memset(sums, 0, SUM_WIDTH * sizeof(amount_t))
    memset(running, 0, sizeof(running))
    for level in range(1, sweep.level_count):
        row = sums + level * SUM_WIDTH
        for lane in range(SUM_WIDTH):
            weight = running[lane] + row[lane]
            row[lane], running[lane] = running[lane] + weight, weight
    memcpy(wholes, running, sizeof(running))


cdef inline void read_sums(const EveryHole *sweep, int high, amount_t *won) noexcept nogil:
    """For each hole with this high card, twice the weight that it beats plus that which it ties, less its own."""
    cdef const uint8_t *levels = sweep.levels + CHOOSE[2][high]
    cdef const amount_t *row
    cdef amount_t four[4]
    cdef int low, lane
    for low in range(0, high, 4):
        if are_level(levels, low, high):
            row = <amount_t *>sweep.sums + levels[low] * SUM_WIDTH
            for lane in range(4):
                four[lane] = row[ANY_CARD] - row[high] - row[low + lane]
            memcpy(won + low, four, sizeof(four))
            continue
        for lane in range(low, min(low + 4, high)):
            row = <amount_t *>sweep.sums + levels[lane] * SUM_WIDTH
            won[lane] = row[ANY_CARD] - row[high] - row[lane]


cdef void count_half_pots(EveryHole *sweep, int16_t *won) noexcept nogil:
    """Set what each hole wins against all the others. Those that have gone get 1, which means nothing."""
    cdef int16_t wholes[SUM_WIDTH]
    cdef int place
    sum_every_hole(sweep, <const int16_t *>NULL, &wholes[0])
    for place in range(DECK_SIZE):
        read_sums(sweep, place, won + CHOOSE[2][place])
    for place in range(HOLDEM_COMBOS):
        won[place] += 1


cdef void weigh_every_hole(EveryHole *sweep, const double *weights, double *won, double *faced) noexcept nogil:
    """Set the weight that each hole faces, and its share of that. `weights` may be read three past its end."""
    cdef double wholes[SUM_WIDTH]
    cdef double live[DECK_SIZE]
    cdef double doubled[DECK_SIZE]
    cdef double free, weight, heaviest = 0
    cdef int high, low, first = 0
    sum_every_hole(sweep, weights, &wholes[0])
    for high in range(DECK_SIZE):
        live[high], heaviest = not sweep.gone >> high & 1, max(heaviest, wholes[high])
        if live[high]:
            free = wholes[ANY_CARD] - wholes[high]
            read_sums(sweep, high, &doubled[0])
            for low in range(high):
                weight = weights[first + low]
                faced[first + low] = (free - wholes[low] + weight) * live[low]
                won[first + low] = min(max((doubled[low] + weight) / 2, 0), faced[first + low])
        else:
            memset(won + first, 0, high * sizeof(double))
            memset(faced + first, 0, high * sizeof(double))
        first += high
    cdef double doubtful = wholes[ANY_CARD] / 1000
    if 2 * heaviest > wholes[ANY_CARD] - doubtful:  # two cards may block nearly all
        weigh_doubtful_holes(sweep, weights, doubtful, won, faced)


cdef void weigh_doubtful_holes(const EveryHole *sweep, const double *weights, double doubtful, double *won,
                               double *faced) noexcept nogil:
    """A hole that faces less than `doubtful` may have drowned in rounding. Add up its weight instead."""
    cdef uint64_t masks[HOLDEM_COMBOS]
    cdef uint16_t places[HOLDEM_COMBOS]
    cdef uint64_t mask = 3
    cdef int place, other, level, count = 0
    cdef double weight
    for place in range(HOLDEM_COMBOS):
        masks[count], places[count], mask = mask, place, next_combo(mask)
        count += sweep.levels[place] != 0 and weights[place] != 0
    mask = 3
    for place in range(HOLDEM_COMBOS):
        level = sweep.levels[place]
        if level and faced[place] < doubtful:
            won[place] = faced[place] = 0
            for other in range(count):
                weight = weights[places[other]] * (masks[other] & mask == 0)
                faced[place] += weight
                won[place] += weight * half_pots(level, sweep.levels[places[other]]) / 2
        mask = next_combo(mask)


cdef struct Runouts:
    const pe_ranking *ranking
    uint8_t cards[FULL_BOARD]  # the board in hand
    uint8_t deck[DECK_SIZE]
    uint64_t places, first_gone
    int known, left


cdef inline void start_runouts(Runouts *runouts, const Game *game, const uint8_t *board, int known,
                               uint64_t gone) noexcept nogil:
    runouts.ranking, gone = game.ranking, gone | game.missing
    memcpy(runouts.cards, board, known)
    runouts.known, runouts.first_gone, runouts.places = known, gone, (1ULL << FULL_BOARD - known) - 1
    runouts.left = CHOOSE[FULL_BOARD - known][unpack(~gone & ALL_CARDS, runouts.deck, 1)]


cdef inline bint level_next_runout(Runouts *runouts, EveryHole *sweep) noexcept nogil:
    """Go on to the next full board, if there is one."""
    cdef uint64_t gone = runouts.first_gone
    cdef int card
    if not runouts.left:
        return False
    for card in range(runouts.known, runouts.known + unpack(runouts.places, runouts.cards + runouts.known, 1)):
        runouts.cards[card] = runouts.deck[runouts.cards[card]]
        gone |= 1ULL << runouts.cards[card]
    runouts.places, runouts.left = next_combo(runouts.places), runouts.left - 1
    level_every_hole(sweep, runouts.ranking, runouts.cards, gone)
    return True
