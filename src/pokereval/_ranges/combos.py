"""Combos as masks, in which bit n is card n. A combo's index is its place among the masks of its size."""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._core import mask_of as mask_of
from .._variants import Variant, missing_cards

Masks = NDArray[np.uint64]

ANY_CARD = (1 << 52) - 1
CLUBS = ANY_CARD // 15


def swap_suits(masks: Any, lower: int, higher: int) -> Any:
    """A mask, or an array of them, with the two suits exchanged."""
    differing = (masks ^ masks >> higher - lower) & CLUBS << lower
    return masks ^ differing ^ differing << higher - lower


def combo_count(size: int) -> int:
    return comb(52, size)


def dealt_count(variant: Variant) -> int:
    """How many combos its deck has."""
    return comb(len(variant.deck), variant.hole_size)


@cache
def undealt(variant: Variant) -> NDArray[np.bool_]:
    """By combo index, whether it has a card that the deck lacks."""
    masks = combo_masks(variant.hole_size, 0, combo_count(variant.hole_size))
    lacks: NDArray[np.bool_] = masks & np.uint64(missing_cards(variant)) != 0
    return lacks


def combo_masks(size: int, start: int, stop: int) -> Masks:
    masks = np.empty(stop - start, np.uint64)
    _core.fill_combos(masks, size, start)
    return masks


def cards_of(masks: Masks, size: int) -> NDArray[np.uint8]:
    """The cards of masks that hold `size` each, the highest first."""
    cards = np.empty((len(masks), size), np.uint8)
    _core.fill_cards(np.ascontiguousarray(masks), cards)
    return cards


def masks_of(cards: NDArray[np.uint8]) -> Masks:
    """The mask of the cards along the last axis."""
    masks: Masks = np.bitwise_or.reduce(np.uint64(1) << cards.astype(np.uint64), axis=-1)
    return masks
