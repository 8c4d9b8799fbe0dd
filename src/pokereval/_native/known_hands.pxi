# The ways into the board-class walk for known hands: one spot, or an array of them.

cdef double walk_row(Walk *walk, const uint8_t *cards, int count, double *totals) noexcept nogil:
    """Add to `totals` the spot whose cards are the holes, the board and the dead, and return its number of boards."""
    seat_row(walk, cards, count)
    reset(&walk.tally, walk.players, walk.game.has_low)
    walk_boards(walk)
    return add_totals(&walk.tally, totals)


def known_hand_odds(variant, holes, board, dead, double[:, ::1] odds not None):
    """Fill the zeroed `odds[OUTCOMES, players]`. The caller has checked the numbers of cards."""
    cdef Walk walk
    cdef Cards row
    cdef int player, outcome
    cdef double boards
    clear(&row)
    for hole in holes:
        add_cards(&row, hole)
    walk.game, walk.players, walk.board_size = game_of(variant), len(holes), add_cards(&row, board)
    add_cards(&row, dead)
    with nogil:
        boards = walk_row(&walk, row.cards, row.count, &odds[0, 0])
        for outcome in range(OUTCOMES):
            for player in range(walk.players):
                odds[outcome, player] /= boards


@cython.final
cdef class KnownEquity(Batch):
    """Each player's float64 equity. A row is the holes, the board so far and the dead cards."""

    cdef Game game
    cdef int players, board_size

    def __init__(self, tuple arrays, tuple shape, variant, int players, int board_size):
        self.read_from(arrays, shape)
        self.game, self.players, self.board_size = game_of(variant), players, board_size

    cdef void process(self, pe_column *cards, Py_ssize_t start, int rows, uint8_t *out) noexcept nogil:
        cdef Walk walk
        cdef uint8_t spot[DECK_SIZE]
        cdef double totals[OUTCOMES * MOST_PLAYERS]
        cdef double boards
        cdef double *equity = <double *>out
        cdef int row, card, player, players = self.players
        walk.game, walk.players, walk.board_size = self.game, players, self.board_size
        for row in range(rows):
            for card in range(self.width):
                spot[card] = cards[card][row]
            memset(totals, 0, OUTCOMES * players * sizeof(double))
            boards = walk_row(&walk, spot, self.width, totals)
            for player in range(players):
                equity[row * players + player] = (
                    totals[HIGH * players + player] / boards + totals[LOW * players + player] / boards)
