"""The measure behind the Omaha orderings: a hole's mean share of the pot, over every board, against random opponents.

Each opponent is dealt from the cards that the hole and the board leave, but independently of the other opponents.

Suits matter only where the board has three of one. So each multiset of board ranks is first played with no flushes.
Then, for each of its boards with three or more of one suit, the difference that flushes make is added.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval import batch

from .omaha_sweep import Floats, Holes, Indices

OPPONENTS = 3
SUITED = 13  # added to a rank for the kind of a card in the board's flush suit
NO_BOARD = np.empty(0, np.intp)
TRIPLES = np.array(list(combinations(range(5), 3)))


def _values_by_ranks() -> tuple[Indices, Indices, Indices]:
    """By five ranks: the value without a flush, as a flush, and as a low. Impossible hands have 0."""
    ranks = np.indices((13,) * 5).reshape(5, -1).T
    repeats = np.tril(ranks[:, :, None] == ranks[:, None, :], -1).sum(axis=2)
    possible, unpaired = repeats.max(axis=1) < 4, repeats.max(axis=1) == 0
    unsuited = 4 * ranks + repeats
    unsuited[unpaired, 0] += 1
    plain, flush, low = np.zeros((3, len(ranks)), np.intp)
    plain[possible] = batch.evaluate(unsuited[possible])
    flush[unpaired] = batch.evaluate(4 * ranks[unpaired])
    low[possible] = batch.evaluate_low(unsuited[possible])
    return plain.reshape((13,) * 5), flush.reshape((13,) * 5), low.reshape((13,) * 5)


def _pair_values(values: Indices, triples: Indices) -> Indices:
    best: Indices = values[tuple(triples.T)].max(axis=0)
    return best


def _flush_boards(ranks: Indices) -> Iterator[Indices]:
    """The kinds of each board with these ranks and three or more cards of the flush suit."""
    firsts = np.unique(ranks, return_index=True)[1]
    for count in (3, 4, 5):
        for places in combinations(firsts, count):
            board = ranks.copy()
            board[list(places)] += SUITED
            yield board


class Measure:
    """Results have two rows: the share in a high game, and the share in hi-lo."""

    def __init__(self, size: int, opponents: int = OPPONENTS) -> None:
        self.size, self.opponents = size, opponents
        self.by_rank = Holes(np.full(13, 4), size)
        self.by_suit = Holes(np.repeat([3, 1], 13), size)
        self._ranks_of = self.by_rank.index(self.by_suit.kinds % SUITED)
        self._plain, self._flush, self._low = _values_by_ranks()

    def _shares(
        self, holes: Holes, board: Indices, pair_values: Indices, no_low: NDArray[np.bool_], low_share: Floats
    ) -> tuple[Floats, Floats]:
        part_ways, ways = holes.ways(board)
        levels = holes.levels(pair_values)
        shares = np.empty((2, len(ways)))
        shares[:] = holes.shares(levels, part_ways, ways, self.opponents)
        if not no_low.all():
            # The second half of the pot goes to the best low, or to the best high if no player has a low.
            shares[1] += low_share + holes.shares(levels, part_ways, ways * no_low, self.opponents)
            shares[1] /= 2
        return ways, shares

    def rivers(self, ranks: Indices) -> Iterator[tuple[Indices, Floats, Floats]]:
        """A board's kinds, with each hole's ways and shares: first `by_rank`, then `by_suit` on each flush board."""
        lows = self.by_rank.levels(_pair_values(self._low, ranks[TRIPLES]))
        no_low = lows == 0
        low_share = self.by_rank.shares(lows, *self.by_rank.ways(ranks), self.opponents) * ~no_low
        plain = _pair_values(self._plain, ranks[TRIPLES])
        yield ranks, *self._shares(self.by_rank, ranks, plain, no_low, low_share)

        no_low, low_share = no_low[self._ranks_of], low_share[self._ranks_of]
        for board in _flush_boards(ranks):
            triples = np.array(list(combinations(ranks[board >= SUITED], 3)))
            pair_values = np.tile(plain, (2, 2))
            pair_values[SUITED:, SUITED:] = np.maximum(plain, _pair_values(self._flush, triples))
            yield board, *self._shares(self.by_suit, board, pair_values, no_low, low_share)

    def equities(self, cards: Indices) -> Floats:
        """For each row of hole cards. This plays every board, however few the rows."""
        without_flushes = np.zeros((2, len(self.by_rank.kinds)))
        flush_gain = np.zeros((2, len(self.by_suit.kinds)))
        for ranks in Holes(self.by_rank.copies, 5).kinds:
            rivers = self.rivers(ranks)
            board, ways, plain_shares = next(rivers)
            without_flushes += _deals(self.by_rank, board) * ways * plain_shares
            plain_shares = plain_shares.take(self._ranks_of, axis=1)
            for board, ways, shares in rivers:
                shares -= plain_shares
                shares *= _deals(self.by_suit, board) * ways
                flush_gain += shares
        without_flushes /= self.by_rank.ways(NO_BOARD)[1]
        flush_gain /= self.by_suit.ways(NO_BOARD)[1]

        totals = without_flushes[:, self.by_rank.index(cards // 4)]
        for suit in range(4):
            totals += flush_gain[:, self.by_suit.index(cards // 4 + SUITED * (cards % 4 == suit))]
        return totals / comb(52 - self.size, 5)


def _deals(holes: Holes, board: Indices) -> int:
    """The boards that have these kinds."""
    return int(np.prod([comb(holes.copies[kind], count) for kind, count in enumerate(np.bincount(board))]))
