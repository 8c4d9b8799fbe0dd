"""Omaha high values: exactly two cards from the hole and three from the board."""

from functools import cache

from .multisets import RANKS, Ranks, multisets, ranks_in, subsets
from .rankings import STANDARD, best_value


@cache
def board_row(board: Ranks) -> list[int]:
    """For each pair of hole ranks, its best value on this board when there is no flush."""
    if len(board) == 3:
        return [best_value(STANDARD, tuple(sorted(board + pair))) for pair in multisets(2)]
    return [max(values) for values in zip(*map(board_row, subsets(board)), strict=True)]


def plain_values() -> list[int]:
    """The rows of all boards of three, then four, then five ranks."""
    return [value for size in (3, 4, 5) for board in multisets(size) for value in board_row(board)]


def top_ranks(count: int) -> list[int]:
    """Each rank mask cut to its highest `count` ranks; 0 if it has fewer."""
    masks = range(1 << RANKS)
    return [sum(1 << rank for rank in ranks_in(mask)[-count:]) if mask.bit_count() >= count else 0 for mask in masks]
