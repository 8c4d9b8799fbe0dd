"""Each player's share of the pot."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._types import Cards, Rng
from .._variants import Variant
from .choice import choose, exact_totals
from .result import EquityResult
from .sampling import Sampler
from .settings import Progress, Settings
from .spot import Player, Spot

if TYPE_CHECKING:
    from concurrent.futures import Executor


def equity(
    players: Iterable[Player],
    board: Cards | None = "",
    *,
    second_board: Cards | None = None,
    dead: Cards | None = "",
    variant: Variant | str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    rng: Rng = None,
    workers: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> EquityResult:
    """The equity of 2 to 10 players, each given as cards, range text or a `Range`.

    `method` is "exact", "monte-carlo", or "auto", which is exact where that takes about a second or less. Sampling
    stops at `trials` deals or at the standard error `stderr`, whichever comes first; with neither, at 0.0002.
    An `executor` runs the work in place of this process's threads. `progress` is called with the fraction done.
    A `second_board`, which may be "", plays for half of the pot. `win` is then the chance of scooping both.
    """
    settings = Settings(method, trials, stderr, rng, workers, executor, progress)
    result = solve(Spot.read(players, board, dead, variant, second_board), settings)
    settings.finish()
    return result


def solve(spot: Spot, settings: Settings) -> EquityResult:
    error, trials = np.zeros(len(spot.players)), 0
    if len(spot.known_holes) == len(spot.players) and settings.method != "monte-carlo" and spot.second_board is None:
        totals = np.empty((_core.OUTCOMES, len(spot.players)))
        _core.known_hand_odds(spot.variant, spot.known_holes, spot.board, spot.dead, totals)
    elif isinstance(chosen := choose(spot, settings), Sampler):
        totals, error, trials = chosen.totals(settings)
    else:
        totals = exact_totals(chosen, settings)
    _core.turn_into_odds(totals)
    win, tie, high, low, share = totals
    result = EquityResult(share, win, tie, high, low, error, not trials, trials)
    vars(result)["_players"] = spot.given
    if spot.second_board is not None:
        vars(result)["_has_two_boards"] = True
    return result
