# Exact equity of known hands, by classes of boards.
#
# Flushes aside, only the ranks of the cards to come matter. So each rank multiset is ranked once, with the
# number of boards that have it. Then, for each set of suited ranks that gives somebody a flush, the boards on
# which that flush is best move from their multiset's winners to the flush's.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc

cdef enum:
    MOST_MULTISETS = 6188

cdef int[6] MULTISET_COUNTS = [1, 13, 91, 455, 1820, MOST_MULTISETS]


cdef struct BoardClass:
    uint32_t boards
    Leaders high


cdef struct Walk:
    # Set by the caller.
    int players, hole_size, board_size
    uint8_t holes[MOST_PLAYERS][LARGEST_HOLE]
    uint8_t board[FULL_BOARD]
    uint64_t gone  # the holes, the board and the dead cards, as PE_CARD_BITS
    Tally tally

    int to_come
    int left[13]  # cards in the deck, by rank
    uint64_t hole_keys[MOST_PLAYERS]
    uint64_t hole_bits[MOST_PLAYERS]
    BoardClass classes[MOST_MULTISETS]  # by the multiset index of the cards to come


cdef struct Suited:
    # One suit's part of a walk.
    int shortest  # the fewest cards to come of this suit that make a flush
    unsigned board, deck  # rank masks
    unsigned holes[MOST_PLAYERS]
    int others[13]  # cards of the other suits in the deck, by rank


cdef inline void rank_class(Walk *walk, unsigned index, uint32_t boards, uint64_t key) noexcept nogil:
    cdef Leaders high = Leaders(0, 0)
    cdef int player
    for player in range(walk.players):
        challenge(&high, pe_hashed_value(key + walk.hole_keys[player]), player)
    walk.classes[index].boards = boards
    walk.classes[index].high = high


cdef void rank_classes(Walk *walk, int drawn, int last, int repeats, unsigned index, uint32_t boards,
                       uint64_t key) noexcept nogil:
    """Rank every ascending continuation of `drawn` ranks that end in `repeats` of rank `last`."""
    cdef int rank
    cdef uint32_t ways
    cdef unsigned longer
    for rank in range(last, 13):
        ways = boards * (walk.left[rank] - repeats) // (repeats + 1) if repeats else boards * walk.left[rank]
        if ways:
            longer = index + PE_INDEX_TERMS[16 * drawn + rank]
            if drawn + 1 == walk.to_come:
                rank_class(walk, longer, ways, key + PE_CARD_KEYS[4 * rank])
            else:
                rank_classes(walk, drawn + 1, rank, repeats + 1, longer, ways, key + PE_CARD_KEYS[4 * rank])
        repeats = 0


cdef inline uint32_t take_boards(Walk *walk, unsigned index, uint32_t boards, Leaders flush) noexcept nogil:
    """Take `boards` out of a class unless it beats the flush, and return how many were taken."""
    boards &= -<uint32_t>(walk.classes[index].high.value < flush.value)
    walk.classes[index].boards -= boards
    return boards


cdef inline void settle_flush(Walk *walk, const Suited *suited, int drawn, unsigned index,
                              unsigned board) noexcept nogil:
    """Settle the boards whose suited ranks are exactly `board`. At most two other cards are to come."""
    cdef Leaders flush = Leaders(0, 0)
    cdef int player, rank, higher, ways
    cdef unsigned longer
    cdef uint32_t taken = 0
    for player in range(walk.players):
        challenge(&flush, PE_FLUSH_VALUES[board | suited.holes[player]], player)
    if drawn == walk.to_come:
        taken = take_boards(walk, index, 1, flush)
    else:
        for rank in range(13):
            ways = suited.others[rank]
            longer = pe_with_rank(drawn, index, rank)
            if drawn + 1 == walk.to_come:
                taken += take_boards(walk, longer, ways, flush)
            elif ways:
                taken += take_boards(walk, pe_with_rank(drawn + 1, longer, rank), ways * (ways - 1) // 2, flush)
                for higher in range(rank + 1, 13):
                    taken += take_boards(
                        walk, pe_with_rank(drawn + 1, longer, higher), ways * suited.others[higher], flush)
    record(&walk.tally, flush.players, taken)


cdef void settle_flushes(Walk *walk, const Suited *suited, int drawn, unsigned index, unsigned board,
                         unsigned deck) noexcept nogil:
    """Settle the suited ranks `board`, and every way to add to them from `deck`."""
    cdef int rank
    if drawn >= suited.shortest:
        settle_flush(walk, suited, drawn, index, board)
    while deck and drawn < walk.to_come:
        rank = pe_lowest_bit(deck)
        deck &= deck - 1
        settle_flushes(walk, suited, drawn + 1, index + PE_INDEX_TERMS[16 * drawn + rank], board | 1 << rank, deck)


cdef void settle_suit(Walk *walk, int suit) noexcept nogil:
    cdef Suited suited
    cdef int player, rank, longest_hole = 0
    for player in range(walk.players):
        suited.holes[player] = walk.hole_bits[player] >> 16 * suit & PE_RANK_MASK
        longest_hole = max(longest_hole, bit_count(suited.holes[player]))
    suited.board = pe_card_bits(walk.board, walk.board_size) >> 16 * suit & PE_RANK_MASK
    suited.shortest = 5 - longest_hole - bit_count(suited.board)
    if suited.shortest > walk.to_come:
        return
    suited.deck = ~walk.gone >> 16 * suit & PE_RANK_MASK
    for rank in range(13):
        suited.others[rank] = walk.left[rank] - (suited.deck >> rank & 1)
    settle_flushes(walk, &suited, 0, 0, suited.board, suited.deck)


cdef inline uint64_t sum_keys(const uint8_t *cards, int count) noexcept nogil:
    cdef uint64_t key = 0
    cdef int card
    for card in range(count):
        key += PE_CARD_KEYS[cards[card]]
    return key


cdef void walk_boards(Walk *walk) noexcept nogil:
    """Add every completion of the board to the walk's tally."""
    cdef int player, rank, suit, index
    cdef uint64_t key = sum_keys(walk.board, walk.board_size)
    walk.to_come = FULL_BOARD - walk.board_size
    for rank in range(13):
        walk.left[rank] = ((~walk.gone >> rank & 0x0001000100010001ULL) * 0x0001000100010001ULL) >> 48
    for player in range(walk.players):
        walk.hole_keys[player] = sum_keys(walk.holes[player], walk.hole_size)
        walk.hole_bits[player] = pe_card_bits(walk.holes[player], walk.hole_size)

    memset(walk.classes, 0, MULTISET_COUNTS[walk.to_come] * sizeof(BoardClass))
    if walk.to_come:
        rank_classes(walk, 0, 0, 0, 0, 1, key)
    else:
        rank_class(walk, 0, 1, key)
    for suit in range(4):
        settle_suit(walk, suit)
    for index in range(MULTISET_COUNTS[walk.to_come]):
        record(&walk.tally, walk.classes[index].high.players, walk.classes[index].boards)


def known_hand_odds(holes, board, dead, double[:, ::1] odds not None):
    """Fill the zeroed `odds[OUTCOMES, players]` for cards that the caller has checked."""
    cdef Walk *walk = <Walk *>PyMem_RawMalloc(sizeof(Walk))
    cdef Cards gone
    cdef int player, outcome
    cdef double boards
    if walk == NULL:
        raise MemoryError
    try:
        clear(&gone)
        walk.players = len(holes)
        for player in range(walk.players):
            walk.hole_size = add_cards(&gone, holes[player])
            memcpy(walk.holes[player], gone.cards + gone.count - walk.hole_size, walk.hole_size)
        walk.board_size = add_cards(&gone, board)
        memcpy(walk.board, gone.cards + gone.count - walk.board_size, walk.board_size)
        add_cards(&gone, dead)
        walk.gone = pe_card_bits(gone.cards, gone.count)
        with nogil:
            reset(&walk.tally, walk.players)
            walk_boards(walk)
            boards = add_totals(&walk.tally, &odds[0, 0])
            for outcome in range(OUTCOMES):
                for player in range(walk.players):
                    odds[outcome, player] /= boards
    finally:
        PyMem_RawFree(walk)
