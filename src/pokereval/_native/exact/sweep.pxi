# Exact Hold'em equity of ranges, a board at a time.
#
# On one board the combos fall into levels of equal value. With running sums of the villain's weight by level, in
# total and by card, the weight that a hero's combo beats is the total less the sums for its two cards. That is
# linear in the combos. Any further players are dealt beforehand, and only set a level that the two must reach.
#
# The subtraction leaves a trace of rounding. So the villain's weights must lie within about a thousand times each
# other, and then a sum far below the least of them is known to be 0.

# uses common/game.pxi: DECK_SIZE, FULL_BOARD, MOST_PLAYERS
# uses common/bits.pxi: bit_count, unpack
# uses common/combos.pxi: index_of
# uses scalar/evaluate.pxi: BEST_HIGH, category_of
# uses exact/tally.pxi: BY_CATEGORY, BY_COMBO, BY_PLAYER, Leaders, Tally, add_totals, challenge, record, reset
# uses exact/board_keys.pxi: flush_suit, sum_keys

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset
from pokereval._native.common.c_evaluators cimport (
    PE_CARD_KEYS, PE_FLUSH_VALUES, PE_RANK_MASK, pe_card_bits, pe_hashed_value, pe_lowest_bit, pe_rank_pair,
)


cdef enum:
    HOLDEM_COMBOS = 1326
    MOST_LEVELS = 192  # an unused level 0, 91 pairs of ranks, and 78 + 13 + 1 flushes
    ANY_CARD = DECK_SIZE
    VALUE_WORDS = BEST_HIGH // 64 + 1


cdef struct Swept:
    # A combo of the hero's or the villain's.
    uint64_t mask
    double weights[2]  # if it is blocked, and if not; a look-up here avoids an unpredictable branch
    double twin  # the villain's weight for the same combo
    uint16_t place
    uint8_t low, high


cdef inline int mirror_images(const uint8_t *cards, int count, const int *twins) noexcept nogil:
    """How many sets of cards these stand for, when suits with the same `twins` number may swap; 0 if another does."""
    cdef uint64_t ranks, other_ranks, bits = pe_card_bits(cards, count)
    cdef int suit, other, alike, equal, images = 1
    for suit in range(1, 4):
        ranks, alike, equal = bits >> 16 * suit & PE_RANK_MASK, 1, 1
        for other in range(suit):
            if twins[other] == twins[suit]:
                other_ranks = bits >> 16 * other & PE_RANK_MASK
                if other_ranks < ranks:
                    return 0
                alike, equal = alike + 1, equal + (other_ranks == ranks)
        images = images * alike // equal
    return images


@cython.final
cdef class Sweep:
    """One thread's working space for two swept ranges and the deals of the other players."""

    cdef int count, level_count, hero_count, villain_count
    cdef uint16_t suited[4][HOLDEM_COMBOS]  # these four are by place among all the players' combos
    cdef uint8_t pairs[HOLDEM_COMBOS]
    cdef uint16_t values[HOLDEM_COMBOS]
    cdef uint8_t levels[HOLDEM_COMBOS]
    cdef uint16_t place_of[HOLDEM_COMBOS]
    cdef Swept heroes[HOLDEM_COMBOS]
    cdef Swept villains[HOLDEM_COMBOS]
    cdef uint8_t level_of[BEST_HIGH + 1]
    cdef double free[MOST_LEVELS][DECK_SIZE + 2]  # by level and card: half the weight so far, less the card's
    cdef double trace  # half the villain's least weight
    cdef Tally tally
    cdef int players, grouping
    cdef int seats[MOST_PLAYERS]
    cdef int twins[4]
    cdef double *group_weights
    cdef double *group_shares

    def __init__(self, const uint64_t[::1] masks, const double[::1] hero, const double[::1] villain, seats, twins):
        """`masks` has every player's combos. `seats` numbers the other players, then the hero and the villain."""
        cdef uint8_t cards[2]
        cdef int place, suit
        cdef Swept swept
        self.count, self.players, self.twins = len(masks), len(seats), twins
        self.trace = INFINITY
        for place in range(self.players):
            self.seats[place] = seats[place]
        for place in range(self.count):
            unpack(masks[place], cards, 1)
            self.pairs[place], self.place_of[index_of(masks[place])] = pe_rank_pair(cards[0], cards[1]), place
            for suit in range(4):
                self.suited[suit][place] = pe_card_bits(cards, 2) >> 16 * suit & PE_RANK_MASK
            swept.mask, swept.twin, swept.place = masks[place], villain[place], place
            swept.low, swept.high, swept.weights[0] = cards[0], cards[1], 0
            swept.weights[1] = hero[place]
            self.heroes[self.hero_count] = swept
            self.hero_count += hero[place] > 0
            swept.weights[1] = villain[place]
            self.villains[self.villain_count] = swept
            self.villain_count += villain[place] > 0
            if villain[place] > 0:
                self.trace = min(self.trace, villain[place] / 2)

    cdef void rank_combos(self, const uint8_t *board) noexcept nogil:
        """Give each combo its value and level. A combo that the board blocks gets some harmless value."""
        cdef uint64_t present[VALUE_WORDS]
        cdef uint16_t pair_values[91]
        cdef uint64_t word, key = sum_keys(board, FULL_BOARD)
        cdef int high, low, place, level = 1, count = self.count, suit = flush_suit(key)
        cdef unsigned value, suited
        memset(present, 0, sizeof(present))
        for high in range(13):
            for low in range(high + 1):
                value = pe_hashed_value(key + PE_CARD_KEYS[4 * high] + PE_CARD_KEYS[4 * low])
                pair_values[high * (high + 1) // 2 + low] = value
                present[value // 64] |= 1ULL << value % 64
        for place in range(count):
            self.values[place] = pair_values[self.pairs[place]]
        if suit >= 0:
            suited = pe_card_bits(board, FULL_BOARD) >> 16 * suit & PE_RANK_MASK
            for place in range(count):
                value = PE_FLUSH_VALUES[suited | self.suited[suit][place]]
                if value:
                    self.values[place] = value
                    present[value // 64] |= 1ULL << value % 64
        for place in range(VALUE_WORDS):
            word = present[place]
            while word:
                self.level_of[64 * place + pe_lowest_bit(word)] = level
                level += 1
                word &= word - 1
        for place in range(count):
            self.levels[place] = self.level_of[self.values[place]]
        self.level_count = level

    cdef void sum_villain(self, uint64_t taken) noexcept nogil:
        cdef int place, level, card
        cdef const Swept *combo
        cdef double *sums
        cdef double weight
        memset(self.free, 0, self.level_count * sizeof(self.free[0]))
        for place in range(self.villain_count):
            combo = &self.villains[place]
            sums, weight = self.free[self.levels[combo.place]], combo.weights[combo.mask & taken == 0]
            sums[combo.low] += weight
            sums[combo.high] += weight
            sums[ANY_CARD] += weight
        for level in range(1, self.level_count):
            weight = self.free[level][ANY_CARD] / 2
            for card in range(DECK_SIZE):
                self.free[level][card] = self.free[level - 1][card] + (weight - self.free[level][card])

    cdef inline double up_to(self, const Swept *combo, int level) noexcept nogil:
        """The villain's weight up to `level` that shares no card with the combo, less its twin's if that is counted."""
        return self.free[level][combo.low] + self.free[level][combo.high]

    cdef void settle_hero(self, uint64_t taken, Leaders others, double deal_weight) noexcept nogil:
        """`others` are the best of the other players, by level."""
        # By whether the hero is behind them, level or ahead: where the villain is below the best, and not above it.
        cdef double belows[3]
        cdef double throughs[3]
        cdef double weight, below, through, total, ahead_below = 0, ahead_through = 0, totals = 0
        cdef int place, level, standing, rivals = bit_count(others.players)
        cdef unsigned best, hero = 1 << self.seats[self.players - 2], villain = 1 << self.seats[self.players - 1]
        cdef const Swept *combo
        belows[0] = belows[1] = throughs[0] = throughs[1] = 0
        for place in range(self.hero_count):
            combo = &self.heroes[place]
            level, weight = self.levels[combo.place], combo.weights[combo.mask & taken == 0]
            total = self.up_to(combo, self.level_count - 1) + combo.twin
            if total < self.trace:
                continue
            total *= weight
            totals += total
            if level > others.value:
                below = weight * self.up_to(combo, level - 1)
                through = weight * (self.up_to(combo, level) + combo.twin)
                ahead_below += below
                ahead_through += through
            else:
                below = weight * (self.up_to(combo, others.value - 1) + (combo.twin if level < others.value else 0))
                through = weight * (self.up_to(combo, others.value) + combo.twin)
                belows[level == others.value] += below
                throughs[level == others.value] += through
            if self.grouping == BY_CATEGORY:
                self.group_weights[category_of(self.values[combo.place])] += deal_weight * total
            elif self.grouping == BY_COMBO:
                self.group_weights[combo.place] += deal_weight * total
                if level >= others.value:
                    best = 1 + (rivals if level == others.value else 0)
                    self.group_shares[combo.place] += deal_weight * (below / best + (through - below) / (best + 1))

        belows[2], throughs[2] = ahead_below, ahead_through
        for standing in range(3):
            best = (others.players if standing < 2 else 0) | (hero if standing > 0 else 0)
            record(&self.tally, best, 0, deal_weight * belows[standing])
            record(&self.tally, best | villain, 0, deal_weight * (throughs[standing] - belows[standing]))
            totals -= throughs[standing]
        record(&self.tally, villain, 0, deal_weight * totals)

    def run(self, uint64_t board, const uint8_t[::1] deck, const uint64_t[::1] runouts, const uint64_t[:, ::1] deals,
            const double[::1] weights, int grouping, double[:, ::1] out):
        """Add the other players' `deals` on each runout, a mask of places in `deck`, to `out`."""
        cdef uint8_t cards[FULL_BOARD]
        cdef Py_ssize_t runout, deal
        cdef int card, seat, images, known = unpack(board, cards, 1)
        cdef uint64_t full, taken
        cdef Leaders others
        self.grouping, self.group_weights, self.group_shares = grouping, &out[0, 0], &out[1, 0]
        with nogil:
            reset(&self.tally, self.players, False)
            for runout in range(runouts.shape[0]):
                full = board
                for card in range(known, known + unpack(runouts[runout], cards + known, 1)):
                    cards[card] = deck[cards[card]]
                    full |= 1ULL << cards[card]
                images = mirror_images(cards, FULL_BOARD, self.twins)
                if not images:
                    continue
                self.rank_combos(cards)
                for deal in range(weights.shape[0]):
                    others, taken = Leaders(0, 0), 0
                    for seat in range(self.players - 2):
                        taken |= deals[deal, seat]
                        challenge(&others, self.levels[self.place_of[index_of(deals[deal, seat])]], self.seats[seat])
                    if not taken & full:
                        self.sum_villain(taken | full)
                        self.settle_hero(taken | full, others, images * weights[deal])
            if grouping == BY_PLAYER:
                add_totals(&self.tally, &out[0, 0])
