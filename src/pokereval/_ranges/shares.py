"""Percentages of all hands, as in `15%` and `10%-25%`."""

import re
from bisect import bisect_left
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._batch.naming import combos, starting_hand
from .._variants import Variant
from .grid import STARTING_HANDS
from .ordering import STRONGEST_FIRST
from .patterns import COMBOS_IN, TermError

_PERCENT = re.compile(r"(?:([0-9]++\.?+[0-9]*+|\.[0-9]++)%?-)?([0-9]++\.?+[0-9]*+|\.[0-9]++)%")
_BOUNDARIES = [0, *accumulate(COMBOS_IN[name[2:]] for name in STRONGEST_FIRST)]


class Share(NamedTuple):
    """Whole classes of hands, by their places in the variant's ordering."""

    variant: Variant
    first: int
    last: int

    def combos(self) -> NDArray[np.bool_]:
        """By combo index."""
        return (self.first <= _holdem_places()) & (_holdem_places() < self.last)


def read(text: str, variant: Variant) -> Share | None:
    percent = _PERCENT.fullmatch(text)
    return percent and between(variant, *sorted(map(float, percent.groups("0"))))


def between(variant: Variant, start: float, stop: float) -> Share:
    """Each percentage is rounded to the nearest boundary between two classes."""
    if stop > 100:
        raise TermError("a percentage runs from 0 to 100")
    if variant.is_omaha:
        raise TermError("no")
    first, last = _nearest_boundary(13.26 * start), _nearest_boundary(13.26 * stop)
    if first == last:
        raise TermError("it rounds to no hand; the empty range is spelled none")
    return Share(variant, first, last)


def _nearest_boundary(combos: float) -> int:
    above = bisect_left(_BOUNDARIES, combos, 1, len(_BOUNDARIES) - 1)
    return above - (combos - _BOUNDARIES[above - 1] <= _BOUNDARIES[above] - combos)


@cache
def _holdem_places() -> NDArray[np.intp]:
    return np.array(list(map(STRONGEST_FIRST.index, STARTING_HANDS)))[starting_hand(combos(2))]
