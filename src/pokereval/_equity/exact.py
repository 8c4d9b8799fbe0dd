"""The three exact methods. Each estimates its cost, cuts its work into chunks, and turns a chunk into totals.

Totals are `[OUTCOMES, players]`. Grouped by one player's combo or category, they are `[2, groups]`: each group's
weight, and for combos its weight times the player's share.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from math import comb, factorial, prod
from typing import Any

import numpy as np

from .. import _core
from .._late import lazy
from .._ranges import matchups
from .._ranges.combos import combo_masks, mask_of
from .._ranges.weights import Floats, distinct
from .joint_deals import Deals, census, joint_deals
from .spot import Spot

# The cost model, in seconds of one Zen 3 core.
CHUNK_SECONDS = 0.01
PAIR_SECONDS = 4e-9
WALK_SECONDS = (0.15e-6, 0.4e-6, 1.8e-6, 8e-6, 40e-6, 180e-6)  # two Hold'em hands, by the cards to come
BOARD_SECONDS, RANKING_SECONDS = 0.7e-6, 3e-9  # a sweep's, for each board and for each combo on it
SWEEP_SECONDS, SWEPT_COMBO_SECONDS = 1.2e-6, 3e-9  # and for each deal of the other players, likewise
SKIPPING_SECONDS = 15e-9  # a board that another stands for

BAND_BITS = 10  # a sweep subtracts weights, so those that differ by more than this many bits are swept apart


class Method(ABC):
    seconds: float
    surely_deals = True  # whether a joint deal is known to exist, or its lack shows at once

    def __init__(self, spot: Spot, grouping: int, player: int) -> None:
        self.spot, self.grouping, self.player = spot, grouping, player

    def blank_totals(self) -> Floats:
        if self.grouping == _core.BY_PLAYER:
            return np.zeros((_core.OUTCOMES, len(self.spot.players)))
        return np.zeros((2, 10 if self.grouping == _core.BY_CATEGORY else self.spot.holdings[self.player].count))

    @abstractmethod
    def chunks(self) -> Iterator[tuple[Any, float]]:
        """Each chunk, with the fraction of the work that is done after it."""

    @abstractmethod
    def run(self, chunk: Any) -> Floats: ...


def cheapest_method(spot: Spot, grouping: int, player: int) -> Method:
    heads_up = len(spot.players) == 2
    if heads_up and not (spot.variant.is_omaha or spot.board or spot.dead or grouping == _core.BY_CATEGORY):
        return Lookup(spot, grouping, player)
    enumeration = Enumeration(spot, grouping, player)
    if spot.variant.is_omaha:
        return enumeration
    sweep = Sweep(spot, grouping, player)
    sweep.surely_deals = enumeration.surely_deals
    return min(enumeration, sweep, key=lambda method: method.seconds)


def bands(weights: Floats) -> list[Floats]:
    """Arrays that add up to `weights`, whose largest is about 1, each with entries of like size."""
    numbers = np.maximum(-np.frexp(weights)[1], 0) // BAND_BITS
    return [weights * (numbers == number) for number in np.flatnonzero(np.bincount(numbers[weights > 0]))]


class Lookup(Method):
    """Two Hold'em ranges before the flop, from the matchup table."""

    seconds = 0.01

    def chunks(self) -> Iterator[tuple[None, float]]:
        yield None, 1.0

    def run(self, chunk: None) -> Floats:
        (mine, my_weights), (theirs, their_weights) = (
            self.spot.holdings[p].listed for p in (self.player, 1 - self.player)
        )
        won, lost = matchups.boards_won(mine, theirs), matchups.boards_won(theirs, mine).T
        boards = (mine[:, None] & theirs == 0) * np.uint32(matchups.BOARDS)
        win, loss, tie = (
            np.einsum("ij,j", counts, their_weights) * my_weights for counts in (won, lost, boards - won - lost)
        )
        if self.grouping:
            return np.array([win + loss + tie, win + tie / 2])
        totals = self.blank_totals()
        totals[_core.WIN, [self.player, 1 - self.player]] = win.sum(), loss.sum()
        totals[_core.TIE] = tie.sum()
        totals[_core.HIGH] = totals[_core.WIN] + totals[_core.TIE] / 2
        totals[_core.WEIGHT] = totals[_core.HIGH].sum()
        return totals


class Enumeration(Method):
    """Every joint deal, each by its classes of boards."""

    def __init__(self, spot: Spot, grouping: int, player: int) -> None:
        super().__init__(spot, grouping, player)
        players = len(spot.players)
        self.order = sorted(range(players), key=lambda player: spot.holdings[player].count)
        deals, pairs, self.chance = census([spot.holdings[player] for player in self.order])
        hands = players * (comb(spot.variant.hole_size, 2) / 2 + spot.variant.has_low if spot.variant.is_omaha else 1)
        self.deal_seconds = WALK_SECONDS[spot.to_come] * (0.7 + 0.15 * hands) + 2**players * 1e-9
        self.seconds = deals * self.deal_seconds + pairs * PAIR_SECONDS
        self.surely_deals = self.chance > 0 or self.seconds < 0.5

    def chunks(self) -> Iterator[tuple[Deals, float]]:
        holdings = [self.spot.holdings[player] for player in self.order]
        yield from _cut(joint_deals(holdings), int(CHUNK_SECONDS / self.deal_seconds) + 1)

    def run(self, chunk: Deals) -> Floats:
        totals, spot = self.blank_totals(), self.spot
        if not len(chunk.weights):
            return totals
        holes = np.ascontiguousarray(chunk.holes[:, np.argsort(self.order)])
        job = spot.variant, holes, chunk.weights, mask_of(spot.board), mask_of(spot.dead), self.player
        if self.grouping == _core.BY_CATEGORY:
            _core.walk_categories(*job, totals[0])
        else:
            groups = spot.holdings[self.player].listed[0].searchsorted(holes[:, self.player]) if self.grouping else None
            _core.walk_deals(*job, groups, totals)
        return totals


class Sweep(Method):
    """Hold'em a board at a time: two ranges are swept against each joint deal of the other players."""

    def __init__(self, spot: Spot, grouping: int, player: int) -> None:
        super().__init__(spot, grouping, player)
        counts = [holding.count for holding in spot.holdings]
        *others, villain, hero = sorted(range(len(counts)), key=lambda p: (bool(grouping) and p == player, counts[p]))
        self.seats, self.others = [*others, hero, villain], [spot.holdings[player] for player in others]
        self.deck = np.array([card for card in range(52) if not spot.gone >> card & 1], np.uint8)
        self.runouts = comb(len(self.deck), spot.to_come)
        self.board_seconds = BOARD_SECONDS + RANKING_SECONDS * min(sum(counts), 1326)
        self.deal_seconds = SWEEP_SECONDS + SWEPT_COMBO_SECONDS * (counts[hero] + counts[villain])
        self.twins = list(range(4)) if grouping == _core.BY_COMBO else spot.twin_suits()
        symmetries = prod(factorial(self.twins.count(suit)) for suit in range(4))
        self.swept_share: float = symmetries**-0.85  # of the runouts
        self.band_count = len(bands(spot.holdings[villain].listed[1]))
        self.seconds = self.runouts * self._runout_seconds(census(self.others).deals)

    def _runout_seconds(self, deals: float) -> float:
        return self.band_count * (
            SKIPPING_SECONDS + self.swept_share * (self.board_seconds + deals * self.deal_seconds)
        )

    @lazy
    def _combos(self) -> tuple[Any, Floats, Floats]:
        """Every player's combos, and their weights for the hero and for the villain."""
        masks = distinct(np.concatenate([holding.listed[0] for holding in self.spot.holdings]))
        weights = np.zeros((2, len(masks)))
        for row, player in zip(weights, self.seats[-2:], strict=True):
            row[masks.searchsorted(self.spot.holdings[player].listed[0])] = self.spot.holdings[player].listed[1]
        return masks, weights[0], weights[1]

    def chunks(self) -> Iterator[tuple[tuple[Deals, int, int], float]]:
        before = 0.0
        for deals, done in _cut(joint_deals(self.others), 1000):
            step = int(CHUNK_SECONDS / self._runout_seconds(len(deals.weights))) + 1
            for start in range(0, self.runouts if len(deals.weights) else 0, step):
                stop = min(start + step, self.runouts)
                yield (deals, start, stop), before + (done - before) * stop / self.runouts
            before = done

    def run(self, chunk: tuple[Deals, int, int]) -> Floats:
        (deals, start, stop), (masks, hero, villain) = chunk, self._combos
        totals = np.zeros((2, len(masks))) if self.grouping == _core.BY_COMBO else self.blank_totals()
        runouts = combo_masks(self.spot.to_come, start, stop)
        for band in bands(villain):
            sweep = _core.Sweep(masks, hero, band, self.seats, self.twins)
            sweep.run(mask_of(self.spot.board), self.deck, runouts, deals.holes, deals.weights, self.grouping, totals)
        if self.grouping == _core.BY_COMBO:
            return totals[:, masks.searchsorted(self.spot.holdings[self.player].listed[0])]
        return totals


def _cut(blocks: Iterator[tuple[Deals, float]], size: int) -> Iterator[tuple[Deals, float]]:
    before = 0.0
    for deals, done in blocks:
        count = max(len(deals.weights), 1)
        for start in range(0, count, size):
            yield deals.part(start, start + size), before + (done - before) * min(start + size, count) / count
        before = done
