# Exact Hold'em equity of ranges, a board at a time.
#
# On one board the combos fall into levels of equal value. With running sums of the villain's weight by level, in
# total and by card, the weight that a hero's combo beats is the total less the sums for its two cards. That is
# linear in the combos. Any further players are dealt beforehand, and only set a level that the two must reach.

cdef enum:
    HOLDEM_COMBOS = 1326
    MOST_LEVELS = 192  # an unused level 0, 91 pairs of ranks, and 78 + 13 + 1 flushes
    ANY_CARD = DECK_SIZE
    VALUE_WORDS = BEST_HIGH // 64 + 1


cdef struct Combo:
    uint64_t mask, bits
    double hero, villain  # its weight in each range
    uint16_t value
    uint8_t low, high, pair, level


@cython.final
cdef class Sweep:
    """One thread's working space for two swept ranges and the deals of the other players."""

    cdef Combo combos[HOLDEM_COMBOS]
    cdef int count, levels, hero_count, villain_count
    cdef uint16_t heroes[HOLDEM_COMBOS]
    cdef uint16_t villains[HOLDEM_COMBOS]
    cdef uint16_t place_of[HOLDEM_COMBOS]
    cdef uint8_t level_of[BEST_HIGH + 1]
    cdef double sums[MOST_LEVELS][DECK_SIZE + 2]
    cdef Tally tally
    cdef int players, hero, villain
    cdef int others[MOST_PLAYERS]
    cdef int grouping
    cdef double *group_weights
    cdef double *group_shares

    def __init__(self, const uint64_t[::1] masks, const double[::1] hero, const double[::1] villain, list seats):
        """`masks` has every player's combos. `seats` numbers the other players, then the hero and the villain."""
        cdef uint8_t cards[2]
        cdef int place
        self.count, self.players = len(masks), len(seats)
        self.hero, self.villain = seats[self.players - 2], seats[self.players - 1]
        for place in range(self.players - 2):
            self.others[place] = seats[place]
        for place in range(self.count):
            unpack(masks[place], cards, 1)
            self.combos[place] = Combo(masks[place], pe_card_bits(cards, 2), hero[place], villain[place], 0,
                                       cards[0], cards[1], pe_rank_pair(cards[0], cards[1]), 0)
            self.place_of[index_of(masks[place])] = place

    cdef void rank_combos(self, const uint8_t *board) noexcept nogil:
        """Give each combo its value and level. A combo that the board blocks gets some harmless value."""
        cdef uint64_t present[VALUE_WORDS]
        cdef uint16_t pair_values[91]
        cdef uint64_t word, key = sum_keys(board, FULL_BOARD), bits = pe_card_bits(board, FULL_BOARD)
        cdef int high, low, place, suit = flush_suit(key)
        cdef unsigned value
        memset(present, 0, sizeof(present))
        for high in range(13):
            for low in range(high + 1):
                value = pe_hashed_value(key + PE_CARD_KEYS[4 * high] + PE_CARD_KEYS[4 * low])
                pair_values[high * (high + 1) // 2 + low] = value
                present[value // 64] |= 1ULL << value % 64
        for place in range(self.count):
            value = PE_FLUSH_VALUES[(bits | self.combos[place].bits) >> 16 * suit & PE_RANK_MASK] if suit >= 0 else 0
            if value:
                present[value // 64] |= 1ULL << value % 64
            self.combos[place].value = value or pair_values[self.combos[place].pair]
        self.levels = 1
        for place in range(VALUE_WORDS):
            word = present[place]
            while word:
                self.level_of[64 * place + pe_lowest_bit(word)] = self.levels
                self.levels += 1
                word &= word - 1

    cdef void list_live(self, uint64_t board) noexcept nogil:
        cdef int place, heroes = 0, villains = 0
        cdef Combo *combo
        cdef bint live
        for place in range(self.count):
            combo = &self.combos[place]
            combo.level = self.level_of[combo.value]
            live = combo.mask & board == 0
            self.heroes[heroes] = self.villains[villains] = place
            heroes += live & (combo.hero > 0)
            villains += live & (combo.villain > 0)
        self.hero_count, self.villain_count = heroes, villains

    cdef void sum_villain(self, uint64_t taken) noexcept nogil:
        cdef int place, level, card
        cdef Combo *combo
        cdef double *sums
        memset(self.sums, 0, self.levels * sizeof(self.sums[0]))
        for place in range(self.villain_count):
            combo = &self.combos[self.villains[place]]
            if not combo.mask & taken:
                sums = self.sums[combo.level]
                sums[combo.low] += combo.villain
                sums[combo.high] += combo.villain
                sums[ANY_CARD] += combo.villain
        for level in range(2, self.levels):
            for card in range(DECK_SIZE + 2):
                self.sums[level][card] += self.sums[level - 1][card]

    cdef inline double up_to(self, const Combo *combo, int level) noexcept nogil:
        """The villain's weight up to `level` that shares no card with the combo, less the combo's own if counted."""
        return self.sums[level][ANY_CARD] - self.sums[level][combo.low] - self.sums[level][combo.high]

    cdef void settle_hero(self, uint64_t taken, Leaders others, double weight) noexcept nogil:
        """`others` are the best of the other players, by level."""
        cdef double ahead[2]  # the weights at which the villain is behind the leaders, and ties them
        cdef double level[2]
        cdef double behind[2]
        cdef double below, through, total, overtaken = 0
        cdef int place, group, top, rivals = bit_count(others.players)
        cdef unsigned hero = 1 << self.hero, villain = 1 << self.villain
        cdef Combo *combo
        ahead[0] = ahead[1] = level[0] = level[1] = behind[0] = behind[1] = 0
        for place in range(self.hero_count):
            combo = &self.combos[self.heroes[place]]
            if combo.mask & taken:
                continue
            top = max(combo.level, others.value)
            below = combo.hero * (self.up_to(combo, top - 1) + (combo.villain if combo.level < top else 0))
            through = combo.hero * (self.up_to(combo, top) + combo.villain)
            total = combo.hero * (self.up_to(combo, self.levels - 1) + combo.villain)
            overtaken += total - through
            if combo.level > others.value:
                ahead[0], ahead[1] = ahead[0] + below, ahead[1] + (through - below)
            elif combo.level == others.value:
                level[0], level[1] = level[0] + below, level[1] + (through - below)
            else:
                behind[0], behind[1] = behind[0] + below, behind[1] + (through - below)
            if self.grouping:
                group = category_of(combo.value) if self.grouping == BY_CATEGORY else self.heroes[place]
                self.group_weights[group] += weight * total
                if combo.level == top:
                    top = 1 + (rivals if combo.level == others.value else 0)
                    self.group_shares[group] += weight * (below / top + (through - below) / (top + 1))
        record(&self.tally, villain, 0, weight * overtaken)
        for place in range(2):
            record(&self.tally, hero | villain * place, 0, weight * ahead[place])
            record(&self.tally, hero | others.players | villain * place, 0, weight * level[place])
            record(&self.tally, others.players | villain * place, 0, weight * behind[place])

    def run(self, uint64_t board, const uint8_t[::1] deck, const uint64_t[::1] runouts, const uint64_t[:, ::1] deals,
            const double[::1] weights, int grouping, double[:, ::1] out):
        """Add the other players' `deals` on each runout, a mask of places in `deck`, to `out`."""
        cdef uint8_t cards[FULL_BOARD]
        cdef Py_ssize_t runout, deal
        cdef int card, seat, known = unpack(board, cards, 1)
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
                self.rank_combos(cards)
                self.list_live(full)
                for deal in range(weights.shape[0]):
                    others, taken = Leaders(0, 0), 0
                    for seat in range(self.players - 2):
                        taken |= deals[deal, seat]
                        challenge(&others, self.combos[self.place_of[index_of(deals[deal, seat])]].level,
                                  self.others[seat])
                    if not taken & full:
                        self.sum_villain(taken)
                        self.settle_hero(taken, others, weights[deal])
            if not grouping:
                add_totals(&self.tally, &out[0, 0])
