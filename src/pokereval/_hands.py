"""What a value means: its category, its words and its five cards."""

from bisect import bisect_right
from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations
from typing import SupportsIndex

from . import _core
from ._errors import int_between
from ._types import Cards
from ._variants import Variant, check_hole

BEST_HIGH = _core.CATEGORY_FLOORS[-1]
BEST_LOW = 56


class Category(IntEnum):
    """The kinds of high hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


_CATEGORIES = tuple(Category)
_RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")

# `one`, `many` and `letter` hold the five ranks, the most telling first.
_DESCRIPTIONS = (
    "High card, {letter[0]}-{letter[1]}-{letter[2]}-{letter[3]}-{letter[4]}",
    "Pair, {many[0]} with {letter[2]}-{letter[3]}-{letter[4]}",
    "Two pair, {many[0]} and {many[2]} with {letter[4]}",
    "Three of a kind, {many[0]} with {letter[3]}-{letter[4]}",
    "Straight, {one[0]} high",
    "Flush, {letter[0]}-{letter[1]}-{letter[2]}-{letter[3]}-{letter[4]}",
    "Full house, {many[0]} full of {many[3]}",
    "Four of a kind, {many[0]} with {letter[4]}",
    "Straight flush, {one[0]} high",
    "Royal flush",
)


def refuse_category(value: object) -> None:
    """A `Category` is an int too, and would pass for a weak hand's value."""
    if isinstance(value, Category):
        raise TypeError("expected a hand's value, not its Category")


def category(value: SupportsIndex) -> Category:
    """The category of a high value."""
    refuse_category(value)
    return _CATEGORIES[bisect_right(_core.CATEGORY_FLOORS, int_between(value, "a high value", 1, BEST_HIGH)) - 1]


def describe(value: SupportsIndex) -> str:
    """A high value in words, such as "Full house, fours full of threes". No two values read the same."""
    template = _DESCRIPTIONS[category(value)]
    ranks = _core.telling_ranks(value)
    one = [_RANK_WORDS[rank] for rank in ranks]
    many = [f"{word}es" if word == "six" else f"{word}s" for word in one]
    return template.format(one=one, many=many, letter=[_core.RANK_LETTERS[rank] for rank in ranks])


def describe_low(value: SupportsIndex) -> str:
    """A low value in words, such as "Low, 7-5-4-2-A"; "No low" for 0."""
    refuse_category(value)
    number = int_between(value, "a low value", 0, BEST_LOW)
    if number == 0:
        return "No low"
    return "Low, " + "-".join(_core.RANK_LETTERS[rank] for rank in _core.telling_low_ranks(number))


def hand_value(hole: Cards, board: Cards, variant: Variant, low: bool = False) -> int:
    if variant.is_omaha:
        return _core.evaluate_omaha_low(hole, board) if low else _core.evaluate_omaha(hole, board)
    return _core.evaluate_low(hole, board) if low else _core.evaluate(hole, board)


def optional_cards(cards: Cards | None) -> tuple[int, ...]:
    return _core.parse_cards(() if cards is None else cards)


def best_five(
    hole: Cards, board: Cards | None = None, *, variant: Variant | str = "holdem", low: bool = False
) -> tuple[int, ...] | None:
    """The five cards that make the hand, the most telling first. With `low`, those of the low, or None."""
    variant, hole, board = Variant(variant), _core.parse_cards(hole), optional_cards(board)
    choices: Iterable[tuple[int, ...]] = combinations(hole + board, 5)
    if variant.is_omaha or board:
        check_hole(variant, len(hole), hole)
    if variant.is_omaha:
        choices = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    value = hand_value(hole, board, variant, low)
    if value == 0:
        return None
    five = next(five for five in choices if (_core.evaluate_low if low else _core.evaluate)(five) == value)
    ranks = _core.telling_low_ranks(value) if low else _core.telling_ranks(value)
    return tuple(sorted(five, key=lambda card: (ranks.index(card // 4), -card)))
