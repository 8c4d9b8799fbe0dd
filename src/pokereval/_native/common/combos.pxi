# Numbering combos. A combo's index is its place among the masks of its size.

# uses common/game.pxi: DECK_SIZE

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from pokereval._native.common.c_evaluators cimport pe_lowest_bit


cdef enum:
    LARGEST_COMBO = 7

cdef uint32_t[LARGEST_COMBO + 1][DECK_SIZE + 1] CHOOSE  # by k, then n


cdef void fill_choose() noexcept:
    cdef int k, n
    for n in range(DECK_SIZE + 1):
        CHOOSE[0][n] = 1
        for k in range(1, LARGEST_COMBO + 1):
            CHOOSE[k][n] = CHOOSE[k][n - 1] + CHOOSE[k - 1][n - 1] if n else 0


fill_choose()


cdef inline uint32_t index_of(uint64_t mask) noexcept nogil:
    cdef uint32_t index = 0
    cdef int k = 1
    while mask:
        index += CHOOSE[k][pe_lowest_bit(mask)]
        mask &= mask - 1
        k += 1
    return index


cdef inline uint64_t combo_at(int size, uint32_t index) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int card = DECK_SIZE
    while size:
        card -= 1
        if CHOOSE[size][card] <= index:
            index -= CHOOSE[size][card]
            mask |= 1ULL << card
            size -= 1
    return mask


cdef inline uint64_t next_combo(uint64_t mask) noexcept nogil:
    """The next larger number with as many bits."""
    cdef uint64_t carried = mask + (mask & -mask)
    return carried | (mask ^ carried) >> (pe_lowest_bit(mask) + 2) if mask else 0


def combo_index(uint64_t mask):
    """The index of a mask of at most seven cards."""
    return index_of(mask)


def fill_cards(const uint64_t[::1] masks not None, uint8_t[:, ::1] cards not None):
    """Fill each row of `cards` with its mask's cards, the highest first."""
    cdef Py_ssize_t row, place
    cdef uint64_t mask
    with nogil:
        for row in range(masks.shape[0]):
            mask = masks[row]
            for place in reversed(range(cards.shape[1])):
                cards[row, place] = pe_lowest_bit(mask | 1ULL << 63)
                mask &= mask - 1


def fill_combos_at(uint64_t[::1] masks not None, int size, const Py_ssize_t[::1] offsets not None, uint32_t first):
    """Fill `masks` with the combos of `size` cards that lie so far after index `first`. The offsets ascend."""
    cdef uint64_t mask = combo_at(size, first)
    cdef Py_ssize_t place, reached = 0
    with nogil:
        for place in range(masks.shape[0]):
            if offsets[place] - reached > 8:  # a jump costs about so many steps
                mask, reached = combo_at(size, first + offsets[place]), offsets[place]
            while reached < offsets[place]:
                mask, reached = next_combo(mask), reached + 1
            masks[place] = mask


def fill_combos(uint64_t[::1] masks not None, int size, uint32_t first):
    """Fill `masks` with the combos of `size` cards from index `first` on."""
    cdef uint64_t mask = combo_at(size, first)
    cdef Py_ssize_t place
    with nogil:
        for place in range(masks.shape[0]):
            masks[place], mask = mask, next_combo(mask)
