"""Slices of the orders of Omaha hands, which tables/omaha_orderings.py generates.

A class is the combos that differ only in the names of their suits. A file lists one combo index for each class, the
strongest first.
"""

from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._variants import Variant
from .combos import CLUBS, cards_of, combo_count, combo_masks
from .patterns import TermError


class _Ordering(NamedTuple):
    places: NDArray[np.unsignedinteger]  # by combo index: how many classes are stronger
    boundaries: NDArray[np.int64]  # by place: how many combos are stronger; then the number of all combos


@cache
def _ordering(variant: Variant) -> _Ordering:
    size = variant.hole_size
    listed = np.load(Path(__file__).with_name(f"ordering-{variant}.npy"))
    masks = combo_masks(size, 0, combo_count(size))[listed]
    suits = [masks >> np.uint64(suit) & np.uint64(CLUBS) for suit in range(4)]
    index_terms = np.array([[comb(card, size - column) for card in range(52)] for column in range(size)])
    places = np.empty(combo_count(size), np.min_scalar_type(len(listed)))
    each_place = np.arange(len(listed), dtype=places.dtype)
    unchanged = np.zeros(len(listed), np.int64)  # the renamings of suits that leave the listed combo as it is
    for clubs, diamonds, hearts, spades in permutations(suits):
        renamed = clubs | diamonds << np.uint64(1) | hearts << np.uint64(2) | spades << np.uint64(3)
        columns = cards_of(renamed, size).T
        places[sum(terms.take(cards) for terms, cards in zip(index_terms, columns, strict=True))] = each_place
        unchanged += renamed == masks
    return _Ordering(places, np.append(0, np.cumsum(24 // unchanged)))


def _nearest_boundary(boundaries: NDArray[np.int64], percent: float) -> int:
    combos = int(boundaries[-1]) * percent / 100
    above = 1 + int(boundaries[1:-1].searchsorted(combos))
    return above - bool(combos - boundaries[above - 1] <= boundaries[above] - combos)


def strongest(variant: Variant, start: float, stop: float) -> NDArray[np.bool_]:
    """By combo index: whether the combo is in the top `stop` percent but not the top `start`, for 0 <= start <= stop.

    Each percentage is of all combos, and is rounded to the nearest boundary between two classes.
    """
    if variant.hole_size == 6:
        raise TermError("six-card Omaha has no ordering of hands, so percentages need four or five cards")
    if stop > 100:
        raise TermError("a percentage runs from 0 to 100")
    places, boundaries = _ordering(variant)
    first, last = _nearest_boundary(boundaries, start), _nearest_boundary(boundaries, stop)
    if first == last:
        raise TermError("it rounds to no hand; the empty range is spelled none")
    return (first <= places) & (places < last)
