"""Each player's share of the pot."""

from collections.abc import Iterable

import numpy as np

from .. import _core
from .._types import Cards
from .._variants import Variant
from .result import EquityResult
from .spot import read_spot


def equity(
    players: Iterable[Cards], board: Cards | None = "", *, dead: Cards | None = "", variant: Variant | str = "holdem"
) -> EquityResult:
    """The exact equity of 2 to 10 known hands, over every way to finish the board."""
    variant = Variant(variant)
    holes, board, dead = read_spot(players, board, dead, variant)
    odds = np.zeros((_core.OUTCOMES, len(holes)))
    _core.known_hand_odds(variant, holes, board, dead, odds)
    win, tie, high, low = odds
    return EquityResult(high + low, win, tie, high, low, np.zeros(len(holes)), exact=True, trials=0)
