# Equity against random opponents, for arrays of hands. A row is a hole, the board so far and the dead cards.

cdef inline unsigned half_pots(unsigned mine, unsigned theirs) noexcept nogil:
    return (mine > theirs) + (mine >= theirs)


cdef inline unsigned beat_rank_pairs(unsigned mine, uint64_t key, const int *left) noexcept nogil:
    """The half pots won against every two of the cards that `left` counts by rank, flushes aside."""
    cdef unsigned won = 0, against_rank
    cdef uint64_t with_high
    cdef int high, low
    for high in range(13):
        with_high, against_rank = key + PE_CARD_KEYS[4 * high], 0
        for low in range(high):
            against_rank += left[low] * half_pots(mine, pe_hashed_value(with_high + PE_CARD_KEYS[4 * low]))
        won += left[high] * against_rank + left[high] * (left[high] - 1) // 2 * half_pots(
            mine, pe_hashed_value(with_high + PE_CARD_KEYS[4 * high]))
    return won


cdef unsigned beat_on_river(const uint8_t *hand, uint64_t gone) noexcept nogil:
    """The half pots that a hole and its full board win against every hole that isn't `gone`, as PE_CARD_BITS."""
    cdef uint64_t key = sum_keys(hand + 2, FULL_BOARD)
    cdef unsigned board, deck, lower, won = 0, mine = pe_high(hand, 7)
    cdef int left[13]
    cdef int high, low, suited, others = 0, suit = flush_suit(key)
    count_ranks(~gone, left)
    if suit < 0:
        return beat_rank_pairs(mine, key, left)

    board, deck = pe_card_bits(hand + 2, FULL_BOARD) >> 16 * suit & PE_RANK_MASK, ~gone >> 16 * suit & PE_RANK_MASK
    suited = bit_count(board)
    if suited == 3:
        won = beat_rank_pairs(mine, key, left)
    count_ranks(~gone & ~(<uint64_t>PE_RANK_MASK << 16 * suit), left)
    for high in range(13):
        others += left[high]
    if suited == 4:
        won = beat_rank_pairs(mine, key, left)
    elif suited == 5:
        won = others * (others - 1) // 2 * half_pots(mine, PE_FLUSH_VALUES[board])
    while deck:
        high = pe_lowest_bit(deck)
        lower = deck = deck & deck - 1
        if suited > 3:
            won += others * half_pots(mine, PE_FLUSH_VALUES[board | 1 << high])
        while lower:
            low = pe_lowest_bit(lower)
            lower &= lower - 1
            won += half_pots(mine, PE_FLUSH_VALUES[board | 1 << high | 1 << low])
            if suited == 3:  # counted above as if it were no flush
                won -= half_pots(mine, pe_hashed_value(key + PE_CARD_KEYS[4 * high] + PE_CARD_KEYS[4 * low]))
    return won


cdef uint64_t beat_on_runouts(uint8_t *hand, int count, uint64_t deck, uint64_t gone) noexcept nogil:
    if count == 7:
        return beat_on_river(hand, gone)
    cdef uint64_t won = 0
    while deck:
        hand[count] = pe_lowest_bit(deck)
        deck &= deck - 1
        won += beat_on_runouts(hand, count + 1, deck, gone | PE_CARD_BITS[hand[count]])
    return won


@cython.final
cdef class ExactStrength(Batch):
    """Against one Hold'em opponent. `by_combo`, if given, has the answer for each hole by its index."""

    cdef int board_size
    cdef const double[::1] by_combo
    cdef bint looks_up

    def __init__(self, tuple arrays, tuple shape, int board_size, by_combo):
        self.read_from(arrays, shape)
        self.board_size, self.by_combo, self.looks_up = board_size, by_combo, by_combo is not None

    cdef void process(self, pe_column *cards, Py_ssize_t start, int rows, uint8_t *out) noexcept nogil:
        cdef uint8_t hand[DECK_SIZE]
        cdef int row, left = DECK_SIZE - self.width, to_come = FULL_BOARD - self.board_size
        cdef double all_pots = 2.0 * CHOOSE[to_come][left] * CHOOSE[2][left - to_come]
        cdef uint64_t mask
        for row in range(rows):
            mask = read_row(cards, self.width, row, hand)
            (<double *>out)[row] = self.by_combo[index_of(mask)] if self.looks_up else beat_on_runouts(
                hand, 2 + self.board_size, ~mask & ALL_CARDS, pe_card_bits(hand, self.width)) / all_pots


@cython.final
cdef class SampledStrength(Batch):
    """Each row has a random stream of its own, so its result doesn't depend on how the rows are shared out."""

    cdef Game game
    cdef int board_size, players
    cdef uint64_t seed_low, seed_high, trials

    def __init__(self, tuple arrays, tuple shape, variant, int board_size, int opponents, uint64_t trials, tuple seed):
        self.read_from(arrays, shape)
        self.game, self.board_size, self.players, self.trials = game_of(variant), board_size, opponents + 1, trials
        self.seed_low, self.seed_high = seed
        self.extra_size = TABLE_COLUMNS * PE_BLOCK + sizeof(Pots)

    cdef void process(self, pe_column *cards, Py_ssize_t start, int rows, uint8_t *out) noexcept nogil:
        cdef pe_column *space = cards + self.width
        cdef Pots *pots = <Pots *>(space + TABLE_COLUMNS)
        cdef uint8_t hand[DECK_SIZE]
        cdef Table table
        cdef int row, card, size = self.game.hole_size, board = self.players * size
        memset(space, 0, self.extra_size)
        lay_table(&table, space, self.game, self.players)
        open_columns(&table, size, board - size)
        open_columns(&table, board + self.board_size, FULL_BOARD - self.board_size)
        for row in range(rows):
            table.taken_count = fill_columns(table.taken, read_row(cards, self.width, row, hand))
            for card in range(size + self.board_size):
                memset(table.cards[card if card < size else board + card - size], hand[card], PE_BLOCK)
            (<double *>out)[row] = self.first_players_share(&table, pots, start + row)

    cdef double first_players_share(self, Table *table, Pots *pots, uint64_t stream) noexcept nogil:
        cdef pe_random random
        cdef uint64_t won = 0, left = self.trials
        cdef int row, rows
        pe_seed(&random, self.seed_low, self.seed_high, stream)
        while left:
            rows = min(left, <uint64_t>PE_BLOCK)
            left -= rows
            deal_open(table, &random, rows, 0, 1)
            play(table, rows, pots)
            for row in range(rows):
                won += pots.highs[0][row] + pots.lows[0][row]
        return won / (<double>PE_POT * self.trials)
