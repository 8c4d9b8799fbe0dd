# cython: boundscheck=False, wraparound=False
"""A Cython loop of your own over pokereval's evaluators. Build it with `cythonize -i loops.pyx`."""

from libc.stdint cimport uint8_t, uint16_t

from pokereval.compiled cimport category, evaluate, evaluate_omaha, evaluate_omaha_low

from pokereval import Category


cdef int STRAIGHT = Category.STRAIGHT


def rank_rows(const uint8_t[:, ::1] hands, uint16_t[::1] values):
    """Rank each row, as `pokereval.batch.evaluate` does."""
    cdef Py_ssize_t row
    cdef int value = 0
    with nogil:
        for row in range(min(hands.shape[0], values.shape[0])):
            value = evaluate(&hands[row, 0], hands.shape[1])
            if value < 0:
                break
            values[row] = value
    if value < 0:
        raise ValueError(f"row {row} is no hand")


def count_two_way_hands(const uint8_t[::1] hole, const uint8_t[:, ::1] boards):
    """The boards on which an Omaha hole makes both a low and a straight or better."""
    cdef Py_ssize_t row, count = 0
    with nogil:
        for row in range(boards.shape[0]):
            if evaluate_omaha_low(&hole[0], hole.shape[0], &boards[row, 0], boards.shape[1]) > 0:
                count += category(evaluate_omaha(&hole[0], hole.shape[0], &boards[row, 0], boards.shape[1])) >= STRAIGHT
    return count
