"""The 13 by 13 chart of Hold'em starting hands: aces first, suited hands above the pairs' diagonal."""

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._batch.naming import starting_hand
from .patterns import COMBOS_IN
from .weights import Floats


def name(high: int, low: int, suffix: str) -> str:
    return f"{_core.RANK_LETTERS[high]}{_core.RANK_LETTERS[low]}{suffix}"


NAMES = [
    [
        name(max(row, column), min(row, column), "s" * (row > column) + "o" * (row < column))
        for column in range(12, -1, -1)
    ]
    for row in range(12, -1, -1)
]
STARTING_HANDS = tuple(hand for row in NAMES for hand in row)
_COMBOS = np.array([[COMBOS_IN[hand[2:]] for hand in row] for row in NAMES])


def _sums(combos: NDArray[np.uint8], amounts: Floats) -> Floats:
    return np.bincount(starting_hand(combos), amounts, 169).reshape(13, 13).astype(float)


def weight_grid(combos: NDArray[np.uint8], weights: Floats) -> Floats:
    """Each starting hand's mean weight; NaN where it has no combo."""
    sums = _sums(combos, weights)
    return np.where(sums > 0, sums / _COMBOS, np.nan)


def mean_grid(combos: NDArray[np.uint8], weights: Floats, values: Floats) -> Floats:
    """Each starting hand's weighted mean of `values`; NaN where it has no combo."""
    sums = _sums(combos, weights)
    return _sums(combos, weights * values) / np.where(sums > 0, sums, np.nan)


def shade(fraction: float, of_equity: bool) -> str:
    """A colour on which black text reads: pale to deep green for a weight, red through yellow to blue for equity."""
    stops = [(240, 110, 90), (250, 235, 160), (100, 170, 235)] if of_equity else [(225, 240, 215), (80, 180, 100)]
    places = np.linspace(0, 1, len(stops))
    return "#" + "".join(f"{round(np.interp(fraction, places, channel)):02x}" for channel in zip(*stops, strict=True))
