"""Rank multisets: what is left of some cards once their suits and order are forgotten."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

RANKS = 13

Ranks = tuple[int, ...]


def term(position: int, rank: int) -> int:
    """What `rank` adds to a multiset's index when it is the `position`th lowest."""
    return comb(rank + position, position + 1)


def padded_terms() -> list[int]:
    """The terms of seven positions, 16 each. A rank of 13 in the last two leads past the seven-rank multisets."""
    padded = [term(position, rank) if rank < RANKS else 0 for position in range(7) for rank in range(16)]
    padded[16 * 6 + RANKS] = term(6, RANKS)
    return padded


def index(ranks: Ranks) -> int:
    """The place of these ranks in `multisets(len(ranks))`."""
    return sum(term(position, rank) for position, rank in enumerate(sorted(ranks)))


@cache
def multisets(size: int) -> list[Ranks]:
    """Every ascending multiset in index order, those with five or more of a rank included."""
    return sorted(combinations_with_replacement(range(RANKS), size), key=lambda ranks: ranks[::-1])


def is_dealable(ranks: Ranks) -> bool:
    return all(ranks[first] != ranks[first + 4] for first in range(len(ranks) - 4))


def subsets(ranks: Ranks) -> set[Ranks]:
    """The multisets that have one rank fewer."""
    return {ranks[:drop] + ranks[drop + 1 :] for drop in range(len(ranks))}


def ranks_in(mask: int) -> Ranks:
    return tuple(rank for rank in range(RANKS) if mask >> rank & 1)


def successors() -> list[int]:
    """For each multiset of up to four ranks, by size and then index: its index with each rank added."""
    return [index((*ranks, rank)) for size in range(5) for ranks in multisets(size) for rank in range(RANKS)]
