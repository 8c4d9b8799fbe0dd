# The checked evaluators that other compiled code calls: see _core.pxd.

# uses common/game.pxi: DECK_SIZE, FULL_BOARD, LARGEST_HOLE
# uses scalar/evaluate.pxi: BEST_HIGH, are_omaha_sizes, is_hand_size

from libc.stdint cimport uint8_t, uint64_t
from pokereval._native.common.c_evaluators cimport (
    PE_STANDARD, pe_checked_seven, pe_high, pe_low, pe_omaha, pe_omaha_low,
)


cdef inline bint copy_checked(const uint8_t *source, int count, uint8_t *target, uint64_t *seen) noexcept nogil:
    """Copying first means that a thread which changes the source can't slip a bad card past the check."""
    cdef int place
    cdef unsigned card
    for place in range(count):
        card = source[place]
        if card >= DECK_SIZE or seen[0] >> card & 1:
            return False
        seen[0] |= 1ULL << card
        target[place] = card
    return True


cdef int rank_any_five(const uint8_t *cards, int count, bint low) noexcept nogil:
    cdef uint8_t hand[7]
    cdef uint64_t seen = 0
    if not is_hand_size(count) or not copy_checked(cards, count, hand, &seen):
        return -1
    return pe_low(hand, count) if low else pe_high(PE_STANDARD, hand, count)


cdef inline int rank_omaha(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count,
                           bint low) noexcept nogil:
    cdef uint8_t hand[LARGEST_HOLE + FULL_BOARD]
    cdef uint64_t seen = 0
    if not are_omaha_sizes(hole_count, board_count):
        return -1
    if not (copy_checked(hole, hole_count, hand, &seen) and copy_checked(board, board_count, hand + hole_count, &seen)):
        return -1
    return pe_omaha_low(hand, hole_count, board_count) if low else pe_omaha(hand, hole_count, board_count)


cdef int c_evaluate(const uint8_t *cards, int count) noexcept nogil:
    return pe_checked_seven(cards) if count == 7 else rank_any_five(cards, count, False)


cdef int c_evaluate_low(const uint8_t *cards, int count) noexcept nogil:
    return rank_any_five(cards, count, True)


cdef int c_evaluate_omaha(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count) noexcept nogil:
    return rank_omaha(hole, hole_count, board, board_count, False)


cdef int c_evaluate_omaha_low(const uint8_t *hole, int hole_count, const uint8_t *board,
                              int board_count) noexcept nogil:
    return rank_omaha(hole, hole_count, board, board_count, True)


cdef int c_category(int value) noexcept nogil:
    return PE_STANDARD.categories[value] if 1 <= value <= BEST_HIGH else -1
