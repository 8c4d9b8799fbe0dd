# The steps before and after an exact method that NumPy would be slow at for a small question.

# uses common/game.pxi: DECK_SIZE, HOLDEM_COMBOS
# uses common/arrays.pxi: MASK, data_of, empty
# uses exact/tally.pxi: HIGH, LOW, WEIGHT

from libc.stdint cimport uint64_t
from libc.string cimport memcpy


def list_holdem_combos(const double[::1] weights not None, uint64_t gone):
    """The masks and the weights of the combos that are left, and the least weight and the largest of them all.

    The weights are divided by the largest.
    """
    cdef uint64_t masks[HOLDEM_COMBOS]
    cdef double kept[HOLDEM_COMBOS]
    cdef double weight, least = 1, largest = 0
    cdef int high, low, place, count = 0
    cdef const double *row = &weights[0]
    for high in range(DECK_SIZE):
        for low in range(high):
            weight = row[low]
            if weight:
                least, largest = min(least, weight), max(largest, weight)
                masks[count], kept[count] = 1ULL << high | 1ULL << low, weight
                count += not masks[count] & gone
        row += high
    for place in range(count if largest != 1 else 0):
        kept[place] /= largest
    mask_array, weight_array = empty(count, MASK), empty(count)
    memcpy(data_of(mask_array), masks, 8 * count)
    memcpy(data_of(weight_array), kept, 8 * count)
    return mask_array, weight_array, least, largest


def clip_totals(double[:, ::1] totals not None):
    """Make 0 of what rounding has left below it. Return whether anything is above 0."""
    cdef Py_ssize_t place
    cdef double *entries = &totals[0, 0]
    cdef bint has_any = False
    for place in range(totals.shape[0] * totals.shape[1]):
        entries[place] = max(entries[place], 0)
        has_any |= entries[place] > 0
    return has_any


def turn_into_odds(double[:, ::1] totals not None):
    """Divide `totals[OUTCOMES, players]` by their weight, and put each player's equity in its place."""
    cdef int outcome, player
    for player in range(totals.shape[1]):
        for outcome in range(WEIGHT):
            totals[outcome, player] = min(max(totals[outcome, player] / totals[WEIGHT, player], 0), 1)
        totals[WEIGHT, player] = totals[HIGH, player] + totals[LOW, player]
