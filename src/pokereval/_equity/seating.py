"""Planning how the core's dealer draws the players' ranges: see `_native/dealer.pxi`.

The plan depends only on the spot. Any plan samples the same distribution; a good one does so sooner.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._ranges.combos import Masks, cards_of
from .._ranges.weights import Floats
from .deals import MOST_LISTED, Deals
from .spot import Holding, NoDealError, Spot

SMALL_JOIN = 1 << 15  # pairs tested; the joined list then stays in the CPU's cache
LARGE_JOIN = 1 << 20
MOST_ENTRIES = 3_000_000  # in all lists together
GOOD_WORK = 500  # draws for a deal, up to which plain dealing is not worth improving on
MOST_WORK = 10**8  # draws spent looking for a first deal
QUOTA = 8  # successes of a source that is tried repeatedly
PRICING_WORK = 10**7


class Source(NamedTuple):
    players: list[int]
    successes: int = 1
    most_tries: int = 1
    masks: Masks | None = None
    holes: Masks | None = None
    thresholds: Floats | None = None
    aliases: NDArray[np.uint32] | None = None
    factors: Floats | None = None
    planes: NDArray[np.uint8] | None = None
    chances: Floats | None = None


class Seating(NamedTuple):
    sources: list[Source]
    batch: int  # deals attempted at a time
    work: float  # draws for a deal
    efficiency: float  # the worth of a deal, next to one of equal weight; 0 if none was found

    @property
    def cost(self) -> float:
        return self.work / self.efficiency if self.efficiency else np.inf

    def dealer(self, spot: Spot) -> _core.Dealer:
        return _core.Dealer(self.sources, spot.variant.hole_size, spot.gone, self.batch)


def plan_seating(spot: Spot) -> Seating:
    """Raises `NoDealError` if the ranges have no joint deal, or so few that none turns up."""
    listed, dense = _split_players(spot)
    seating = _try_out(spot, _sources(spot, listed, dense, SMALL_JOIN), 512, GOOD_WORK * 500)
    if seating.cost <= GOOD_WORK:
        return seating

    del seating
    prices = _card_prices([spot.holdings[player] for player in listed], spot.variant.hole_size)
    sources = _sources(spot, listed, dense, LARGE_JOIN, prices)
    seating = _try_out(spot, sources, 512, GOOD_WORK * 500)
    if seating.cost > GOOD_WORK:
        patient = [_patient(source, first=not number) for number, source in enumerate(sources)]
        seating = min(_try_out(spot, patient, 16, MOST_WORK), seating, key=lambda plan: plan.cost)
    if not seating.efficiency:
        raise NoDealError(f"found no joint deal for these ranges in {MOST_WORK:,} draws; they need the same cards")
    return seating


def _patient(source: Source, first: bool) -> Source:
    """The first source's chance of success is the same in every deal, so it needs no estimate."""
    most_tries = 1 << 14 if source.masks is None else min(max(16 * len(source.masks), 256), 1 << 16)
    return source._replace(successes=1 if first else QUOTA, most_tries=most_tries)


def _try_out(spot: Spot, sources: list[Source], batch: int, most_work: int) -> Seating:
    found, work = Seating(sources, batch, 0, 0).dealer(spot).trial_run(200, most_work)
    if not found or not max(found):
        return Seating(sources, batch, work, 0)
    weights = np.array(found) / max(found)
    return Seating(sources, batch, work / len(found), weights.mean() ** 2 / (weights**2).mean())


def _split_players(spot: Spot) -> tuple[list[int], list[int]]:
    """The players with ranges, narrowest first: those to draw from a list, and those to deal from the deck."""
    listed: list[int] = []
    dense: list[int] = []
    size, deck, entries = spot.variant.hole_size, 52 - spot.gone.bit_count(), 0
    for player, holding in sorted(enumerate(spot.holdings), key=lambda entry: entry[1].count):
        if holding.range is None or holding.is_random:
            continue
        free = comb(deck - size * (len(listed) + len(dense)), size) / comb(deck, size)
        kept = holding.range.total() / holding.range.palette[-1] / comb(52, size)
        fits = holding.count <= MOST_LISTED and entries + holding.count <= MOST_ENTRIES
        if fits and kept < 5 * free:  # a try from the deck costs several draws from a list
            listed.append(player)
            entries += holding.count
        else:
            dense.append(player)
    return listed, dense


def _sources(spot: Spot, listed: list[int], dense: list[int], join: int, prices: Floats | None = None) -> list[Source]:
    groups: list[tuple[list[int], Deals]] = []
    for player in listed:
        masks, weights = spot.holdings[player].listed
        if len(groups) == 1 and len(groups[0][1].taken) * len(masks) <= join:
            players, deals = groups.pop()
            groups.append(([*players, player], deals.extended(masks, weights)))
            if not groups[0][1].weights.any():
                raise NoDealError(f"the ranges of players {sorted(groups[0][0])} (counting from 0) have no joint deal")
        else:
            groups.append(([player], Deals(masks[:, None], masks, weights)))
    sources = [_list_source(*group, prices if len(groups) > 1 else None, spot.variant.hole_size) for group in groups]
    for player in dense:
        stored = spot.holdings[player].range
        assert stored is not None
        sources.append(Source([player], planes=stored.planes, chances=stored.palette / stored.palette[-1]))
    return sources


def _list_source(players: list[int], deals: Deals, prices: Floats | None, hole_size: int) -> Source:
    source, weights = Source(players, masks=deals.taken, holes=deals.holes), deals.weights
    if prices is not None:
        discounts = np.exp(-sum(prices[cards] for cards in cards_of(deals.taken, hole_size * len(players)).T))
        source, weights = source._replace(factors=discounts.max() / discounts), weights * discounts
    if weights.min() == weights.max():
        return source
    thresholds, aliases = weights / weights.mean(), np.empty(len(weights), np.uint32)
    _core.fill_alias_table(thresholds, aliases)
    return source._replace(thresholds=thresholds, aliases=aliases)


def _card_prices(holdings: list[Holding], hole_size: int) -> Floats | None:
    """Where the ranges together want a card more than once a deal, prices that bring demand down to supply.

    Combos are then drawn at a discount of exp(-price), and their deals weighted to make up for it. Otherwise the
    players who draw first would take such cards nearly every time, and the deals in which they don't go unseen.
    """
    lists = [(cards_of(h.listed[0], hole_size), h.listed[1]) for h in holdings if h.count <= 300_000]
    prices = np.zeros(52)
    for _ in range(min(400, PRICING_WORK // max(1, sum(cards.size for cards, _ in lists)) + 2)):
        costs = [prices[cards].sum(axis=1) for cards, _ in lists]
        if sum(cost.min() for cost in costs) > prices.sum() + 1e-6:  # a joint deal could cost at most the whole deck
            wanted = _core.format_cards(np.flatnonzero(prices))
            raise NoDealError(f"these ranges have no joint deal: too many of them need {wanted}")
        demand = np.zeros(52)
        for (cards, weights), cost in zip(lists, costs, strict=True):
            chances = weights * np.exp(cost.min() - cost)
            demand += np.bincount(cards.ravel(), (chances / chances.sum()).repeat(hole_size), 52)
        if demand.max() < 1.03:
            break
        prices = np.maximum(prices + np.log(np.maximum(demand, 0.1)) / 2, 0)
    return prices if prices.any() else None
