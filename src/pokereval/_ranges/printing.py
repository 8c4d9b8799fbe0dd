"""Compact text for a range."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .. import _core
from .combos import cards_of
from .patterns import COMBOS_IN
from .reading import DEEPEST_NESTING, LONGEST_TEXT, MOST_WORK
from .weights import Weights, joined

_Class = tuple[int, int, str]  # a starting hand: its high rank, its low rank, and "s", "o" or "" for a pair


class Recipe(NamedTuple):
    """The text that an Omaha range was made from. Listing its combos could take hundreds of megabytes."""

    text: str
    work: int  # of reading it
    depth: int  # of its parentheses

    def combined(self, other: "Recipe", operator: str) -> "Recipe | None":
        """The recipe of the two together, if it would read back."""
        left = self.text if self.depth else f"({self.text})"
        joint = Recipe(f"{left}{operator}({other.text})", self.work + other.work, max(self.depth, other.depth + 1))
        fits = len(joint.text) <= LONGEST_TEXT and joint.work <= MOST_WORK and joint.depth <= DEEPEST_NESTING
        return joint if fits else None


def starting_hand(high_card: int, low_card: int) -> _Class:
    high, low = high_card // 4, low_card // 4
    return high, low, "" if high == low else "s" if high_card % 4 == low_card % 4 else "o"


def name(high: int, low: int, suffix: str) -> str:
    return f"{_core.RANK_LETTERS[high]}{_core.RANK_LETTERS[low]}{suffix}"


def spelled_out(weights: Weights) -> str:
    """Text that depends only on the weights: runs of starting hands in Hold'em, each combo in Omaha."""
    if weights.is_uniform():
        return _weighted("random", weights.palette[1])
    masks, values = joined(weights.pieces())
    combos = list(zip(cards_of(masks, weights.size)[::-1].tolist(), values[::-1].tolist(), strict=True))
    terms = list(_holdem_terms(combos)) if weights.size == 2 else [_exact(*combo) for combo in combos]
    return ",".join(terms) or "none"


def _weighted(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{float(weight)!r}"


def _exact(cards: list[int], weight: float) -> str:
    return _weighted(_core.format_cards(cards).replace(" ", ""), weight)


def _holdem_terms(combos: list[tuple[list[int], float]]) -> Iterator[str]:
    by_hand: dict[_Class, list[float]] = {}
    for cards, weight in combos:
        by_hand.setdefault(starting_hand(*cards), []).append(weight)
    whole = {hand: found[0] for hand, found in by_hand.items() if found == found[:1] * COMBOS_IN[hand[2]]}

    yield from _runs([(rank, rank, "") for rank in range(12, -1, -1)], whole)
    for suffix in "so":
        for high in range(12, 0, -1):
            yield from _runs([(high, low, suffix) for low in range(high - 1, -1, -1)], whole)
    yield from (_exact(cards, weight) for cards, weight in combos if starting_hand(*cards) not in whole)


def _runs(ladder: list[_Class], whole: dict[_Class, float]) -> Iterator[str]:
    for weight, run in groupby(ladder, whole.get):
        top, *rest = run
        if weight is None:
            continue
        if not rest:
            yield _weighted(name(*top), weight)
        else:
            yield _weighted(f"{name(*rest[-1])}+" if top == ladder[0] else f"{name(*top)}-{name(*rest[-1])}", weight)
