# The deck, the sizes that every game fits in, and what the core knows of a variant.

from libc.stdint cimport uint64_t


cdef enum:
    DECK_SIZE = 52
    MOST_PLAYERS = 10
    LARGEST_HOLE = 6
    FULL_BOARD = 5
    HOLDEM_COMBOS = 1326

cdef uint64_t ALL_CARDS = (1ULL << DECK_SIZE) - 1


cdef struct Game:
    int hole_size
    bint is_omaha, has_low


cdef Game game_of(variant) except *:
    return Game(variant.hole_size, variant.is_omaha, variant.has_low)
