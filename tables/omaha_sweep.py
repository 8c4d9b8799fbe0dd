"""Every Omaha hole's share of a pot on one river, with cards that play alike merged into one kind.

A hole is a multiset of kinds, and a part is a smaller multiset. Both are numbered in one list, by size.
"""

from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Levels = NDArray[np.uint8]  # values, renumbered from 0 without gaps
Places = NDArray[np.uint16]  # in the list, which has fewer than 65,536 parts


class Holes:
    """The holes of `size` cards from a deck with `copies` of each kind."""

    def __init__(self, copies: Indices, size: int) -> None:
        self.copies, self.size = copies, size
        by_size = [self._multisets(count) for count in range(size + 1)]
        self._keys = np.concatenate([self._key(kinds) for kinds in by_size])
        self.kinds = by_size[size]  # by hole, ascending
        self._first_hole = len(self._keys) - len(self.kinds)
        self._pairs = by_size[2]
        self._first_pair = 1 + len(by_size[1])
        self._signs = np.concatenate([np.full(len(kinds), (-1.0) ** kinds.shape[1]) for kinds in by_size[:-1]])
        chosen = [list(places) for count in range(size) for places in combinations(range(size), count)]
        self._parts = np.stack([self._place(self.kinds[:, places]) for places in chosen], axis=1).astype(np.uint16)
        # By multiset: all but its last card, that card's kind, and how many of the others have that kind.
        self._growth = np.concatenate(
            [
                np.c_[self._place(kinds[:, :-1]), kinds[:, -1], (kinds[:, :-1] == kinds[:, -1:]).sum(axis=1)]
                for kinds in by_size[1:]
            ]
        ).astype(np.uint16)
        # From three cards up: the multiset less each of its first three. Every pair of its cards is in one of those.
        self._smaller = np.concatenate(
            [np.stack([self._place(np.delete(kinds, card, 1)) for card in range(3)], axis=1) for kinds in by_size[3:]]
        ).astype(np.uint16)

    def _multisets(self, count: int) -> Indices:
        kinds = np.array(list(combinations_with_replacement(range(len(self.copies)), count)), np.intp)
        repeats = (kinds[:, :, None] == kinds[:, None, :]).sum(axis=2)
        possible: Indices = kinds[(repeats <= self.copies[kinds]).all(axis=1)]
        return possible

    def _key(self, kinds: Indices) -> Indices:
        keys: Indices = (kinds + 1) @ (len(self.copies) + 1) ** np.arange(kinds.shape[1])[::-1]
        return keys

    def _place(self, kinds: Indices) -> Indices:
        return self._keys.searchsorted(self._key(kinds))

    def index(self, kinds: Indices) -> Indices:
        """The hole that each row of kinds makes."""
        return self._place(np.sort(kinds)) - self._first_hole

    def ways(self, board: Indices) -> tuple[Floats, Floats]:
        """The ways to deal each part, and each hole, once the kinds in `board` have gone."""
        ways = _count_ways(self._growth, self.copies - np.bincount(board, minlength=len(self.copies)))
        return ways[: self._first_hole], ways[self._first_hole :]

    def levels(self, pair_values: Indices) -> Levels:
        """Each hole's best pair, given the values by kind and kind. Only a value of 0 has the level 0."""
        levels = np.zeros(len(self._keys), np.uint8)
        values = np.append(0, pair_values[self._pairs[:, 0], self._pairs[:, 1]])
        levels[self._first_pair :][: len(self._pairs)] = np.unique(values, return_inverse=True)[1][1:]
        _spread_best(levels, self._smaller)
        return levels[self._first_hole :]

    def shares(self, levels: Levels, part_ways: Floats, hole_ways: Floats, opponents: int) -> Floats:
        """Each hole's share against opponents who are each dealt, independently, from the cards that it leaves.

        A hole with no ways gets nothing, and so does one that meets it.
        """
        factors = self._signs / np.maximum(part_ways, 1)
        rivals = comb(47 - self.size, self.size)
        shares: Floats = _sweep(levels, hole_ways, self._parts, factors, (-1) ** self.size, rivals, opponents)
        return shares


@njit
def _count_ways(growth: Places, left: Indices) -> Floats:
    ways = np.ones(len(growth) + 1)
    for place in range(len(growth)):
        repeats = growth[place, 2]
        ways[place + 1] = ways[growth[place, 0]] * max(left[growth[place, 1]] - repeats, 0) / (repeats + 1)
    return ways


@njit
def _spread_best(levels: Levels, smaller: Places) -> None:
    first = len(levels) - len(smaller)
    for row in range(len(smaller)):
        levels[first + row] = max(levels[smaller[row, 0]], levels[smaller[row, 1]], levels[smaller[row, 2]])


@njit(inline="always")
def _clear_of(row: int, parts: Places, holders: Floats) -> float:
    """How many of the combos counted so far share no card with a hole, by inclusion and exclusion."""
    total = holders[parts[row, 0]]
    for part in range(1, parts.shape[1], 2):
        total += holders[parts[row, part]] + holders[parts[row, part + 1]]
    return float(np.rint(total))


@njit
def _sweep(
    levels: Levels, ways: Floats, parts: Places, factors: Floats, own_sign: int, rivals: int, opponents: int
) -> Floats:
    ends = np.zeros(257, np.intp)
    for hole in range(len(ways)):
        ends[levels[hole] + 1] += ways[hole] > 0
    for level in range(256):
        ends[level + 1] += ends[level]
    order = np.empty(ends[256], np.uint32)
    for hole in range(len(ways)):
        if ways[hole] > 0:
            order[ends[levels[hole]]] = hole
            ends[levels[hole]] += 1

    holders = np.zeros(len(factors))  # by part: the combos so far that hold one given deal of it, with its sign
    shares = np.zeros(len(ways))
    scale = 1 / ((opponents + 1) * float(rivals) ** opponents)
    rows, weights, beaten = (
        np.empty((len(order), parts.shape[1]), np.uint16),
        np.empty(len(order)),
        np.empty(len(order)),
    )
    start = 0
    for end in ends[:256]:
        tied = order[start:end]
        for row in range(len(tied)):  # copied first, so that the cache misses overlap
            hole = tied[row]
            weights[row] = ways[hole]
            for place in range(parts.shape[1]):
                rows[row, place] = parts[hole, place]
        for row in range(len(tied)):
            beaten[row] = _clear_of(row, rows, holders)
        for row in range(len(tied)):
            weight = weights[row]
            for place in range(parts.shape[1]):
                part = rows[row, place]
                holders[part] += weight * factors[part]
        for row in range(len(tied)):
            beaten_or_tied = _clear_of(row, rows, holders) + own_sign
            # With ties split, the share is the mean of beaten ** i * beaten_or_tied ** (opponents - i).
            total = power = 1.0
            for _ in range(opponents):
                power *= beaten[row]
                total = total * beaten_or_tied + power
            shares[tied[row]] = total * scale
        start = end
    return shares
