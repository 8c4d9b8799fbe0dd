# Ranking one hand. These are exported as they stand: a Python wrapper would double the cost of a call.

cdef enum:
    BEST_HIGH = 7462


cpdef int check_hand_size(Py_ssize_t count) except -1:
    if not 5 <= count <= 7:
        raise CardError(f"a hand has 5 to 7 cards, got {count}")
    return 0


cdef inline int read_hand(Cards *hand, cards, board) except -1:
    clear(hand)
    add_cards(hand, cards)
    if board is not None:
        add_cards(hand, board)
    return check_hand_size(hand.count)


def evaluate(cards, board=None):
    """The value of the best five of 5 to 7 cards, from 1 (7-5-4-3-2) to 7462 (a royal flush).

    The cards may come together, or as a hole and a board.
    """
    cdef Cards hand
    read_hand(&hand, cards, board)
    return pe_high(hand.cards, hand.count)


def telling_ranks(int value):
    """The five ranks of a high value, the most telling first."""
    if not 1 <= value <= BEST_HIGH:
        raise ValueError(value)
    return [PE_TELLING_RANKS[value] >> shift & 15 for shift in range(0, 20, 4)]
