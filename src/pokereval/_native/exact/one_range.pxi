# Exact equity of known hands against one range, in any variant.
#
# The range is taken a block of combos at a time, and a set of those is a bit for each. A hand is as good as its best
# two hole cards, so the combos that beat the known hands are the union of those that hold a pair of ranks, or of
# suited cards, that does. Many boards share such a set. Nothing is subtracted, so any weights will do.

# uses common/game.pxi: DECK_SIZE, FULL_BOARD, LARGEST_HOLE, MOST_PLAYERS
# uses common/bits.pxi: bit_count, unpack
# uses common/space.pxi: Space
# uses scalar/evaluate.pxi: BEST_FLUSH, LOWEST_FLUSH, category_of
# uses exact/tally.pxi: BY_CATEGORY, Leaders, challenge, record
# uses exact/board_keys.pxi: flush_suit, sum_keys
# uses exact/board_loop.pxi: BoardLoop

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from pokereval._native.common.c_evaluators cimport (
    PE_FLUSH_VALUES, PE_OMAHA_LOW_VALUES, PE_RANK_MASK, pe_card_bits, pe_hashed_value, pe_high, pe_low_mask,
    pe_lowest_bit, pe_multiset_index, pe_omaha, pe_omaha_flush, pe_omaha_low, pe_omaha_row, pe_rank_pair,
)


cdef enum:
    BLOCK_WORDS = 64
    RANK_PAIRS = 91
    KEPT = 14  # answers of each kind, by a rank in the runout or the lack of one


cdef struct Rivals:
    # The combos that are at least as good as the known hands' best, and those that are better.
    uint64_t question  # what they were found for, or 0
    uint64_t *level
    uint64_t *above


@cython.final
cdef class OneRange(BoardLoop):
    cdef const uint64_t[::1] masks
    cdef const double[:] weights
    cdef uint8_t holes[MOST_PLAYERS][LARGEST_HOLE]
    cdef int seat, player  # of the range, and of the known hand whose categories are wanted
    cdef Space space

    # The block in hand.
    cdef Py_ssize_t first
    cdef int words, pair_count
    cdef double even_weights[BLOCK_WORDS]  # the weight of each word's combos, or 0 if they differ
    cdef uint64_t held  # the cards that any combo has
    cdef uint64_t *everyone
    cdef uint64_t *by_card
    cdef uint64_t *by_pair
    cdef uint8_t pairs[RANK_PAIRS][2]  # those that any combo has, as two cards
    cdef Rivals by_ranks[KEPT]
    cdef Rivals by_flush[KEPT]
    cdef Rivals by_low[KEPT]
    cdef Rivals nobody

    def __cinit__(self, const uint64_t[::1] masks, const double[:] weights, list holes, int seat, int player):
        """`holes` has a mask for each player. The range's is not read."""
        self.masks, self.weights, self.players, self.seat, self.player = masks, weights, len(holes), seat, player
        for place, hole in enumerate(holes):
            unpack(hole, self.holes[place], 1)
        self.space = Space.__new__(Space, 0, (DECK_SIZE + RANK_PAIRS + 6 * KEPT + 2) * 8 * words_for(masks.shape[0]))

    cdef void settle_runouts(self, uint32_t start, uint32_t stop) noexcept nogil:
        self.first = 0
        while self.first < self.masks.shape[0]:
            self.load_block(min(self.masks.shape[0] - self.first, 64 * BLOCK_WORDS))
            BoardLoop.settle_runouts(self, start, stop)
            self.first += 64 * BLOCK_WORDS

    cdef void lay_out_block(self, int words) noexcept nogil:
        cdef int place
        self.words, self.everyone = words, <uint64_t *>self.space.extra
        self.by_card, self.by_pair = self.everyone + 2 * words, self.everyone + (2 + DECK_SIZE) * words
        self.nobody = Rivals(0, self.everyone + words, self.everyone + words)
        memset(self.everyone, 0, (2 + DECK_SIZE + RANK_PAIRS) * words * 8)
        cdef uint64_t *spare = self.by_pair + RANK_PAIRS * words
        for place in range(KEPT):
            self.by_ranks[place] = Rivals(0, spare, spare + words)
            self.by_flush[place] = Rivals(0, spare + 2 * words, spare + 3 * words)
            self.by_low[place] = Rivals(0, spare + 4 * words, spare + 5 * words)
            spare += 6 * words

    cdef void load_block(self, int count) noexcept nogil:
        cdef uint8_t cards[LARGEST_HOLE]
        cdef uint8_t has_pair[RANK_PAIRS]
        cdef int combo, word, card, other, pair, words = words_for(count)
        cdef uint64_t bit, mask
        cdef double weight
        self.lay_out_block(words)
        self.held, self.pair_count = 0, 0
        memset(has_pair, 0, RANK_PAIRS)
        for combo in range(count):
            word, bit = combo // 64, 1ULL << combo % 64
            mask, weight = self.masks[self.first + combo], self.weights[self.first + combo]
            self.even_weights[word] = weight if bit == 1 or weight == self.even_weights[word] else 0
            self.everyone[word] |= bit
            self.held |= mask
            for card in range(unpack(mask, cards, 1)):
                self.by_card[cards[card] * words + word] |= bit
                for other in range(card):
                    pair = pe_rank_pair(cards[card], cards[other])
                    self.by_pair[pair * words + word] |= bit
                    if not has_pair[pair]:
                        has_pair[pair] = True
                        self.pairs[self.pair_count][0], self.pairs[self.pair_count][1] = cards[card], cards[other]
                        self.pair_count += 1

    cdef inline bint is_new(self, Rivals *rivals, uint64_t question) noexcept nogil:
        """Empty the sets, unless they already answer this question."""
        if rivals.question == question:
            return False
        rivals.question = question
        memset(rivals.level, 0, 2 * self.words * 8)
        return True

    cdef inline void add_rivals(self, Rivals *rivals, const uint64_t *some, const uint64_t *others, unsigned theirs,
                                unsigned best) noexcept nogil:
        """The combos in both sets are worth at least `theirs`, where 0 is nothing."""
        cdef int word, words = self.words
        cdef uint64_t both, if_above = -<uint64_t>(theirs > best)
        if theirs >= best and theirs:
            for word in range(words):
                both = some[word] & others[word]
                rivals.level[word] |= both
                rivals.above[word] |= both & if_above

    cdef Rivals *rank_rivals(self, uint64_t key, unsigned best) noexcept nogil:
        cdef Rivals *rivals = &self.by_ranks[self.cards[min(self.known, FULL_BOARD - 1)] // 4]
        cdef const uint16_t *row = NULL
        cdef const uint64_t *holders
        cdef int place, pair
        cdef unsigned theirs
        # All flushes stand alike to the hands that ranks make.
        if not self.is_new(rivals, key << 16 | (0 if LOWEST_FLUSH <= best <= BEST_FLUSH else best) + 1):
            return rivals
        if self.game.is_omaha:
            row = pe_omaha_row(FULL_BOARD, pe_multiset_index(self.cards, FULL_BOARD))
        for place in range(self.pair_count):
            pair = pe_rank_pair(self.pairs[place][0], self.pairs[place][1])
            theirs = row[pair] if row else pe_hashed_value(key + sum_keys(self.pairs[place], 2))
            holders = self.by_pair + pair * self.words
            self.add_rivals(rivals, holders, holders, theirs, best)
        return rivals

    cdef Rivals *flush_rivals(self, int suit, unsigned best) noexcept nogil:
        cdef unsigned ranks, lower, hole, board = pe_card_bits(self.cards, FULL_BOARD) >> 16 * suit & PE_RANK_MASK
        cdef unsigned come = pe_card_bits(self.cards + self.known, FULL_BOARD - self.known) >> 16 * suit & PE_RANK_MASK
        cdef Rivals *rivals = &self.by_flush[pe_lowest_bit(come | 1 << 13)]
        cdef const uint64_t *holders
        cdef int high, low
        best = max(best, <unsigned>LOWEST_FLUSH - 1)
        if not self.is_new(rivals, <uint64_t>(board << 2 | suit) << 16 | best):
            return rivals
        if not self.game.is_omaha:
            self.add_rivals(rivals, self.everyone, self.everyone, PE_FLUSH_VALUES[board], best)
        ranks = 0
        for high in range(13):
            if self.held >> 4 * high + suit & ~board >> high & 1:
                holders, lower, ranks = self.by_card + (4 * high + suit) * self.words, ranks, ranks | 1 << high
                if not self.game.is_omaha:
                    self.add_rivals(rivals, holders, holders, PE_FLUSH_VALUES[board | 1 << high], best)
                while lower:
                    low = pe_lowest_bit(lower)
                    lower, hole = lower & lower - 1, 1 << high | 1 << low
                    self.add_rivals(rivals, holders, self.by_card + (4 * low + suit) * self.words,
                                    pe_omaha_flush(hole, board) if self.game.is_omaha else PE_FLUSH_VALUES[board | hole],
                                    best)
        return rivals

    cdef Rivals *low_rivals(self, unsigned board, unsigned best) noexcept nogil:
        cdef Rivals *rivals = &self.by_low[self.cards[min(self.known, FULL_BOARD - 1)] // 4]
        cdef const uint64_t *holders
        cdef int place
        if self.is_new(rivals, board << 8 | best):
            for place in range(self.pair_count):
                holders = self.by_pair + pe_rank_pair(self.pairs[place][0], self.pairs[place][1]) * self.words
                self.add_rivals(rivals, holders, holders,
                                PE_OMAHA_LOW_VALUES[board << 8 | pe_low_mask(self.pairs[place], 2)], best)
        return rivals

    cdef inline double weigh(self, uint64_t combos, int word) noexcept nogil:
        cdef double weight = 0
        if self.even_weights[word]:
            return self.even_weights[word] * bit_count(combos)
        while combos:
            weight += self.weights[self.first + 64 * word + pe_lowest_bit(combos)]
            combos &= combos - 1
        return weight

    cdef void split_by_high(self, const uint64_t *combos, const Rivals *ranks, const Rivals *flush, unsigned leaders,
                            unsigned low_players, double images) noexcept nogil:
        cdef double behind = 0, tied = 0, ahead = 0
        cdef uint64_t level, above
        cdef int word
        for word in range(self.words):
            level, above = ranks.level[word] | flush.level[word], ranks.above[word] | flush.above[word]
            behind += self.weigh(combos[word] & ~level, word)
            tied += self.weigh(combos[word] & level & ~above, word)
            ahead += self.weigh(combos[word] & above, word)
        record(&self.tally, leaders, low_players, images * behind)
        record(&self.tally, leaders | 1 << self.seat, low_players, images * tied)
        record(&self.tally, 1 << self.seat, low_players, images * ahead)

    cdef inline unsigned value_of(self, int player, bint low) noexcept nogil:
        cdef uint8_t hand[LARGEST_HOLE + FULL_BOARD]
        cdef int size = self.game.hole_size
        memcpy(hand, self.holes[player], LARGEST_HOLE)
        memcpy(hand + size, self.cards, FULL_BOARD)
        if not self.game.is_omaha:
            return pe_high(hand, 7)
        return pe_omaha_low(hand, size, FULL_BOARD) if low else pe_omaha(hand, size, FULL_BOARD)

    cdef inline Leaders best_known(self, bint low) noexcept nogil:
        cdef Leaders leaders = Leaders(0, 0)
        cdef int player
        for player in range(self.players):
            if player != self.seat:
                challenge(&leaders, self.value_of(player, low), player)
        return leaders

    cdef void settle_board(self, uint64_t full, double images) noexcept nogil:
        cdef uint64_t live[BLOCK_WORDS]
        cdef int card, word, words = self.words
        memcpy(live, self.everyone, words * 8)
        for card in range(self.known, FULL_BOARD):
            for word in range(words):
                live[word] &= ~self.by_card[self.cards[card] * words + word]
        if self.grouping != BY_CATEGORY:
            self.settle_live(live, images)
            return
        card = category_of(self.value_of(self.player, False))
        for word in range(words):
            self.out[card] += images * self.weigh(live[word], word)

    cdef void settle_live(self, const uint64_t *live, double images) noexcept nogil:
        cdef uint64_t by_low[3][BLOCK_WORDS]  # behind, tied and ahead
        cdef uint64_t key = sum_keys(self.cards, FULL_BOARD)
        cdef Leaders low, high = self.best_known(False)
        cdef int word, suit = flush_suit(key)
        cdef Rivals *ranks = self.rank_rivals(key, high.value)
        cdef Rivals *flush = self.flush_rivals(suit, high.value) if suit >= 0 else &self.nobody
        cdef unsigned low_board = pe_low_mask(self.cards, FULL_BOARD) if self.game.has_low else 0
        if not low_board or bit_count(low_board) < 3:
            self.split_by_high(live, ranks, flush, high.players, 0, images)
            return
        low = self.best_known(True)
        cdef Rivals *lows = self.low_rivals(low_board, low.value)
        for word in range(self.words):
            by_low[0][word] = live[word] & ~lows.level[word]
            by_low[1][word] = live[word] & lows.level[word] & ~lows.above[word]
            by_low[2][word] = live[word] & lows.above[word]
        self.split_by_high(by_low[0], ranks, flush, high.players, low.players if low.value else 0, images)
        self.split_by_high(by_low[1], ranks, flush, high.players, low.players | 1 << self.seat, images)
        self.split_by_high(by_low[2], ranks, flush, high.players, 1 << self.seat, images)


cdef inline int words_for(Py_ssize_t combos) noexcept nogil:
    return min((combos + 63) // 64, BLOCK_WORDS)
