"""Equity by combo and by next card, and the categories that a player ends with."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from math import prod
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import _core, batch
from .._errors import CardError, RangeError, int_between
from .._ranges.combos import Masks, cards_of, masks_of
from .._ranges.weights import Floats
from .._types import Cards, Rng
from .._variants import Variant
from .choice import choose, exact_totals
from .overall import solve
from .result import CategoryOdds, ComboEquity, NextCardEquity
from .sampling import Sampler, standard_error
from .settings import Progress, Settings
from .spot import NO_JOINT_DEAL, NoDealError, Player, Spot

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_TRIALS = 4_000_000
NEXT_CARD_STDERR = 0.001
MOST_COMBOS = 300_000
LEAST_DEAL_WEIGHT = 1e-280  # beside the heaviest; a lighter deal would underflow


def _by_combo(variant: Variant, player: int, masks: Masks, cards: NDArray[np.uint8], weights: Floats) -> Floats:
    holes = cards[:, :-5].reshape(len(cards), -1, variant.hole_size)
    won = weights * batch.showdown(holes, cards[:, -5:], variant=variant)[:, player]
    groups = masks.searchsorted(masks_of(holes[:, player]))
    return np.array(
        [np.bincount(groups, term, len(masks)) for term in (weights, won, weights**2, weights * won, won**2)]
    )


def _by_category(variant: Variant, player: int, cards: NDArray[np.uint8], weights: Floats) -> Floats:
    evaluate = batch.evaluate_omaha if variant.is_omaha else batch.evaluate
    groups = batch.category(evaluate(cards[:, player * variant.hole_size :][:, : variant.hole_size], cards[:, -5:]))
    return np.array([np.bincount(groups, term, 10) for term in (weights, weights**2)])


def equity_by_combo(
    players: Iterable[Player],
    board: Cards | None = "",
    *,
    player: int = 0,
    dead: Cards | None = "",
    variant: Variant | str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    rng: Rng = None,
    workers: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> ComboEquity:
    """The equity of each combo in one player's range. Sampling takes 4 million deals unless given `trials`."""
    settings = Settings(method, DEFAULT_TRIALS if trials is None else trials, None, rng, workers, executor, progress)
    spot = Spot.read(players, board, dead, variant)
    player = int_between(player, "player", 0, len(spot.players) - 1)
    holding = spot.holdings[player]
    if holding.count > MOST_COMBOS:
        raise RangeError(f"equity by combo is limited to {MOST_COMBOS:,} combos; this range has {holding.count:,}")
    if prod(each.least_weight for each in spot.holdings) < LEAST_DEAL_WEIGHT:
        raise RangeError(
            "these weights are too far apart for equity by combo: each range's least weight over its largest, "
            f"multiplied together, must be at least {LEAST_DEAL_WEIGHT:g}"
        )
    masks = holding.listed[0]
    measure = partial(_by_combo, spot.variant, player, masks)
    chosen = choose(spot, settings, _core.BY_COMBO, player)
    sampled = isinstance(chosen, Sampler)
    totals = chosen.sum_over_deals(measure, settings) if isinstance(chosen, Sampler) else exact_totals(chosen, settings)
    dealt = totals[0] > 0
    weight, won, *moments = totals[:, dealt]
    share = (won / weight).clip(0, 1)
    error = standard_error(weight, share, *moments) if sampled else np.zeros(len(share))
    settings.finish()
    combos = cards_of(masks[dealt], spot.variant.hole_size)
    return ComboEquity(combos, weight / weight.sum(), share, error, not sampled, (settings.trials or 0) * sampled)


def category_odds(
    players: Iterable[Player],
    board: Cards | None = "",
    *,
    player: int = 0,
    dead: Cards | None = "",
    variant: Variant | str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    rng: Rng = None,
    workers: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> CategoryOdds:
    """How often one player ends with each `Category`. Sampling takes 4 million deals unless given `trials`."""
    settings = Settings(method, DEFAULT_TRIALS if trials is None else trials, None, rng, workers, executor, progress)
    spot = Spot.read(players, board, dead, variant)
    player = int_between(player, "player", 0, len(spot.players) - 1)
    measure = partial(_by_category, spot.variant, player)
    chosen, error, sampled = choose(spot, settings, _core.BY_CATEGORY, player), np.zeros(10), 0
    if isinstance(chosen, Sampler):
        (weight, ww), sampled = chosen.sum_over_deals(measure, settings), settings.trials or 0
        error = standard_error(weight.sum(), weight / weight.sum(), ww.sum(), ww, ww)
    else:
        weight = exact_totals(chosen, settings)[0]
    settings.finish()
    return CategoryOdds(weight / weight.sum(), error, not sampled, sampled)


def check_has_next_card(spot: Spot) -> None:
    if len(spot.board) not in (3, 4):
        raise CardError(f"a next card needs a board of 3 or 4 cards, got {len(spot.board)}")


def equity_by_next_card(
    players: Iterable[Player],
    board: Cards,
    *,
    dead: Cards | None = "",
    variant: Variant | str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    rng: Rng = None,
    workers: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> NextCardEquity:
    """Every player's equity after each card that can come next on a flop or a turn.

    `trials` and `stderr` apply to each card; with neither, sampling stops at a standard error of 0.001.
    """
    settings = Settings(
        method, trials, NEXT_CARD_STDERR if trials is stderr is None else stderr, rng, workers, executor, progress
    )
    spot = Spot.read(players, board, dead, variant)
    check_has_next_card(spot)
    choose(spot, Settings("auto", 1, None, None, 1, None, None))  # if there is no joint deal at all, say so now
    cards, results = [card for card in range(52) if not spot.gone >> card & 1], {}
    for done, card in enumerate(cards):
        settings.span = done / len(cards), (done + 1) / len(cards)
        with suppress(NoDealError):  # somebody is sure to hold this card
            results[card] = solve(spot.with_card(card), settings, jobs=len(cards))
        settings.report(1)
    if not results:
        raise NoDealError(NO_JOINT_DEAL)
    settings.finish()
    trials = sum(result.trials for result in results.values())
    equity, error = zip(*((result.equity, result.stderr) for result in results.values()), strict=True)
    return NextCardEquity(np.array(list(results), np.uint8), np.array(equity), np.array(error), not trials, trials)
