# Monte Carlo: the dealer fills the ranges' holes, and the vector kernels deal the rest and settle the pots.

# uses common/game.pxi: FULL_BOARD, Game, MOST_PLAYERS, game_of
# uses common/space.pxi: Space
# uses common/active_kernels.pxi: kernels
# uses batch/showdown.pxi: Pots
# uses exact/tally.pxi: HIGH, LOW, OUTCOMES, TIE, WEIGHT, WIN
# uses sampling/range_draws.pxi: Attempts, Source
# uses sampling/hole_dealer.pxi: HoleDealer
# uses sampling/trials.pxi: TRIAL_COLUMNS, Trials, deal_open, fill_columns, lay_out, open_columns, play

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from pokereval._native.common.c_kernels cimport PE_BLOCK, PE_POT, pe_random, pe_seed, pe_words


cpdef enum:
    MOST_REPEATS = 12  # boards to a deal of the holes; their shares of PE_POT must add up in 16 bits

# The rows that follow the outcomes in sampled totals, for a deal's weight w and a player's share x.
cpdef enum:
    SUM_WW = OUTCOMES
    SUM_WWX
    SUM_WWXX
    PAIR_SPREAD  # the squared differences of x within pairs
    MOMENTS


cdef struct Winnings:
    # One player's sums over the boards of each row's deal.
    pe_words shares, lows, wins, paid


cdef struct Sampling:
    Pots pots, second_pots
    Winnings won[MOST_PLAYERS]
    Attempts attempts
    double weights[PE_BLOCK]


cdef void join_pots(Pots *pots, const Pots *second, int players, bint has_low, int rows) noexcept nogil:
    cdef int player, row
    for player in range(players):
        for row in range(rows):
            pots.highs[player][row] += second.highs[player][row]
        for row in range(rows if has_low else 0):
            pots.lows[player][row] += second.lows[player][row]


cdef inline void add_pots(Winnings *won, Pots *pots, int player, bint has_low, uint16_t pot, int rows) noexcept nogil:
    cdef uint16_t *shares = pots.highs[player]
    cdef const uint16_t *lows = pots.lows[player]
    cdef uint16_t share
    cdef int row
    for row in range(rows if has_low else 0):
        shares[row] += lows[row]
        won.lows[row] += lows[row]
    for row in range(rows):
        share = shares[row]
        won.shares[row] += share
        won.wins[row] += share == pot
        won.paid[row] += share != 0


cdef void add_winnings(const Winnings *won, const double *weights, int rows, int repeats, double pot, double *totals,
                       int players) noexcept nogil:
    cdef double weight, share, sum_w = 0, shares = 0, lows = 0, wins = 0, paid = 0, ww = 0, wwx = 0, wwxx = 0
    cdef uint32_t whole_shares = 0, whole_lows = 0, whole_wins = 0, whole_paid = 0
    cdef uint64_t squares = 0
    cdef int row
    if weights == NULL:  # all are 1, so whole numbers do, and they vectorise
        for row in range(rows):
            whole_shares += won.shares[row]
            whole_lows += won.lows[row]
            whole_wins += won.wins[row]
            whole_paid += won.paid[row]
            squares += <uint32_t>won.shares[row] * won.shares[row]
        sum_w, shares, lows, wins, paid = rows, whole_shares, whole_lows, whole_wins, whole_paid
        ww, wwx, wwxx = rows, whole_shares, squares
    for row in range(rows if weights else 0):
        weight = weights[row]
        share = weight * won.shares[row]
        sum_w += weight
        shares += share
        lows += weight * won.lows[row]
        wins += weight * won.wins[row]
        paid += weight * won.paid[row]
        ww += weight * weight
        wwx += weight * share
        wwxx += share * share
    totals[WEIGHT * players] += sum_w
    totals[WIN * players] += wins / repeats
    totals[TIE * players] += (paid - wins) / repeats
    totals[HIGH * players] += (shares - lows) / pot
    totals[LOW * players] += lows / pot
    totals[SUM_WW * players] += ww
    totals[SUM_WWX * players] += wwx / pot
    totals[SUM_WWXX * players] += wwxx / (pot * pot)


cdef inline double pair_spread(const uint16_t *shares, int rows, double pot) noexcept nogil:
    cdef uint64_t squares = 0
    cdef uint32_t difference
    cdef int pair
    for pair in range(rows // 2):
        difference = shares[2 * pair] - shares[2 * pair + 1]
        squares += difference * difference
    return squares / (pot * pot)


@cython.final
cdef class Simulation:
    """Samples one spot. `holes` has a mask for a known hand, 0 for the dealer's players and None for a random one."""

    cdef Game game
    cdef HoleDealer dealer
    cdef list holes
    cdef tuple boards  # one or two masks

    def __init__(self, variant, HoleDealer dealer not None, list holes, tuple boards):
        self.game, self.dealer, self.holes, self.boards = game_of(variant), dealer, holes, boards

    cdef int prepare(self, Trials *block, Space space, Attempts *attempts) except -1:
        cdef int known, size = self.game.hole_size, first = len(self.holes) * size
        lay_out(block, space.columns, self.game, len(self.holes))
        for board in self.boards:
            known = fill_columns(space.columns + first, board)
            open_columns(block, first + known, FULL_BOARD - known)
            first += FULL_BOARD
        for player, hole in enumerate(self.holes):
            if hole is None:
                open_columns(block, player * size, size)
            else:
                fill_columns(block.cards + <int>player * size, hole)
        attempts.live_count = attempts.next = attempts.work = attempts.strata = attempts.made = 0
        return 0

    cdef void deal_holes(self, Trials *block, pe_random *random, Attempts *attempts, int rows,
                         double *weights) noexcept nogil:
        cdef int number, seat, card, column, size = self.game.hole_size
        cdef const Source *source
        self.dealer.deal(random, attempts, rows, block.cards, weights)
        block.taken_count = fill_columns(block.taken, self.dealer.gone & ~self.game.missing)
        for number in range(self.dealer.source_count):
            source = &self.dealer.sources[number]
            for seat in range(source.seats):
                for card in range(size):
                    column = source.players[seat] * size + card
                    kernels.insert_sorted(block.taken, block.taken_count, block.cards[column], rows)
                    block.taken_count += 1

    def run(self, tuple seed, uint64_t stream, Py_ssize_t deals, int repeats, bint in_pairs,
            double[:, ::1] totals not None):
        """Add `deals` deals of the holes, each on `repeats` boards, to `totals[MOMENTS, players]`.

        `in_pairs` needs an even number of deals, and a dealer with one list whose every draw is kept as it is.
        """
        cdef Space space = Space(TRIAL_COLUMNS, sizeof(Sampling))
        cdef Sampling *work = <Sampling *>space.extra
        cdef double *weights = &work.weights[0] if self.dealer.is_weighted else NULL
        cdef Trials block
        cdef pe_random random
        cdef int rows, player, board, pot = PE_POT * len(self.boards)
        self.prepare(&block, space, &work.attempts)
        work.attempts.strata = deals // 2 if in_pairs else 0
        pe_seed(&random, seed[0], seed[1], stream)
        with nogil:
            while deals:
                rows = min(deals, PE_BLOCK)
                deals -= rows
                self.deal_holes(&block, &random, &work.attempts, rows, weights)
                memset(work.won, 0, block.players * sizeof(Winnings))
                for board in range(repeats):
                    deal_open(&block, &random, rows, board, repeats)
                    play(&block, 0, rows, &work.pots)
                    if pot > PE_POT:
                        play(&block, 1, rows, &work.second_pots)
                        join_pots(&work.pots, &work.second_pots, block.players, block.game.has_low, rows)
                    for player in range(block.players):
                        add_pots(&work.won[player], &work.pots, player, block.game.has_low, pot, rows)
                for player in range(block.players):
                    add_winnings(&work.won[player], weights, rows, repeats, pot * repeats, &totals[0, player],
                                 block.players)
                    if in_pairs:
                        totals[PAIR_SPREAD, player] += pair_spread(work.won[player].shares, rows, pot * repeats)

    def deal(self, tuple seed, uint64_t stream, uint8_t[:, ::1] cards not None, double[::1] weights not None):
        """Fill `cards[column, deal]` with whole deals, the holes and then the board, and give each its weight."""
        cdef Space space = Space(TRIAL_COLUMNS, sizeof(Attempts))
        cdef Attempts *attempts = <Attempts *>space.extra
        cdef Trials block
        cdef pe_random random
        cdef Py_ssize_t start = 0
        cdef int rows, column
        self.prepare(&block, space, attempts)
        pe_seed(&random, seed[0], seed[1], stream)
        with nogil:
            while start < weights.shape[0]:
                rows = min(weights.shape[0] - start, PE_BLOCK)
                self.deal_holes(&block, &random, attempts, rows, &weights[start])
                deal_open(&block, &random, rows, 0, 1)
                for column in range(cards.shape[0]):
                    memcpy(&cards[column, start], block.cards[column], rows)
                start += rows
