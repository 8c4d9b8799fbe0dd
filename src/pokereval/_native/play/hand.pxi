# One hand, from the blinds to the last pot: see game/_hand.py.

# uses common/game.pxi: MOST_PLAYERS
# uses play/setup.pxi: NOBODY, STREETS, Setup, has_several
# uses play/betting.pxi: Betting, close_round, open_next_round, return_unmatched_ante, start_betting
# uses play/cards.pxi: Deal
# uses play/pots.pxi: share_pots

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset
from pokereval._native.common.c_evaluators cimport PE_PREFETCH


cdef enum:
    FOLD = -1
    CALL = 0
    CACHE_LINE = 64


cdef struct Round:
    # What each seat did on a street, for observations.
    float put_in[MOST_PLAYERS]  # once the round is closed
    uint8_t raises[MOST_PLAYERS]  # bets too; it stops at 255


cdef struct Hand:
    int button  # as the caller numbers the seats
    int logged  # bytes of moves so far
    Betting betting
    Deal dealt
    int64_t starting_stacks[MOST_PLAYERS]
    Round rounds[STREETS]
    char padding[40]  # to whole cache lines; the first then ends where the players start


cdef inline void start_hand(const Setup *setup, Hand *hand) noexcept nogil:
    """The button, the starting stacks and the cards must be in place."""
    hand.logged = 0
    memset(hand.rounds, 0, sizeof(hand.rounds))
    start_betting(setup, &hand.betting, hand.starting_stacks)
    return_unmatched_ante(setup, &hand.betting)
    if hand.betting.actor == NOBODY:
        advance(setup, hand)


cdef inline void count_raise(Hand *hand) noexcept nogil:
    cdef uint8_t *raises = &hand.rounds[hand.betting.street].raises[hand.betting.actor]
    raises[0] += raises[0] < 255


cdef inline void prefetch(const Hand *hand, size_t start, size_t stop) noexcept nogil:
    """Those of its bytes. Thousands of hands outgrow the nearer caches."""
    while start < stop:
        PE_PREFETCH(<const char *>hand + start)
        start += CACHE_LINE


cdef void advance(const Setup *setup, Hand *hand) noexcept nogil:
    """Do all that needs nobody's decision. The hand is over if it is left with no actor."""
    cdef Betting *betting = &hand.betting
    cdef int64_t kept[MOST_PLAYERS]
    cdef int seat
    while betting.actor == NOBODY:
        close_round(setup, betting, kept)
        for seat in range(setup.seats):
            hand.rounds[betting.street].put_in[seat] = kept[seat]
        if betting.street == STREETS - 1 or not has_several(betting.live):
            share_pots(setup, betting, &hand.dealt)
            return
        open_next_round(setup, betting)
