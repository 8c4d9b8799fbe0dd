# Marking the combos that a range's patterns cover.

# uses common/game.pxi: LARGEST_HOLE
# uses common/combos.pxi: index_of

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from pokereval._native.common.c_evaluators cimport pe_lowest_bit


ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t


cdef struct Pattern:
    int size
    uint64_t slots[LARGEST_HOLE]  # the cards that may fill each place; equal slots are adjacent
    unsigned suitings  # bit n allows n suits with two or more cards
    uint32_t code
    uint64_t visited, matched, changed


cdef void mark_from(code_t *codes, Pattern *pattern, int slot, uint64_t held, uint64_t choices,
                    unsigned suits) noexcept nogil:
    """Fill the slots from `slot` on. `suits` has a counter a nibble, which reaches 8 at its suit's second card."""
    cdef int card
    cdef unsigned counted
    cdef uint64_t longer
    cdef code_t *code
    choices &= ~held
    while choices:
        card = pe_lowest_bit(choices)
        choices &= choices - 1
        longer, counted = held | 1ULL << card, suits + (1 << 4 * (card % 4))
        pattern.visited += 1
        if slot + 1 < pattern.size:
            mark_from(codes, pattern, slot + 1, longer,
                      choices if pattern.slots[slot + 1] == pattern.slots[slot] else pattern.slots[slot + 1], counted)
        elif pattern.suitings >> ((counted >> 3 & 0x1111) * 0x1111 >> 12 & 15) & 1:
            code = codes + index_of(longer)
            pattern.matched += 1
            pattern.changed += code[0] != pattern.code
            code[0] = pattern.code


def mark_patterns(codes, patterns, uint32_t code):
    """Set `codes` at each combo of the patterns. Return how many were visited, matched and changed."""
    cdef uint8_t[::1] raw = codes.view("uint8")
    cdef int item_size = codes.itemsize
    cdef Pattern pattern
    pattern.code, pattern.visited, pattern.matched, pattern.changed = code, 0, 0, 0
    for slots, pattern.suitings in patterns:
        pattern.size = len(slots)
        for place, slot in enumerate(sorted(slots)):
            pattern.slots[place] = slot
        with nogil:
            if item_size == 1:
                mark_from(&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
            elif item_size == 2:
                mark_from(<uint16_t *>&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
            else:
                mark_from(<uint32_t *>&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
    return pattern.visited, pattern.matched, pattern.changed
