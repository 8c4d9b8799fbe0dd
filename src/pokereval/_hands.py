"""What a value means: its category, its words and its five cards."""

from bisect import bisect_right
from enum import IntEnum
from itertools import combinations
from typing import SupportsIndex

from . import _core
from ._errors import int_between
from ._types import Cards

BEST_HIGH = 7462
CATEGORY_FLOORS = (1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, BEST_HIGH)  # each category's lowest value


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


def category(value: SupportsIndex) -> Category:
    """The category of a high value."""
    return _CATEGORIES[bisect_right(CATEGORY_FLOORS, int_between(value, "a high value", 1, BEST_HIGH)) - 1]


def describe(value: SupportsIndex) -> str:
    """A high value in words, such as "Full house, fours full of threes". No two values read the same."""
    template = _DESCRIPTIONS[category(value)]
    ranks = _core.telling_ranks(value)
    one = [_RANK_WORDS[rank] for rank in ranks]
    many = [f"{word}es" if word == "six" else f"{word}s" for word in one]
    return template.format(one=one, many=many, letter=[_core.RANK_LETTERS[rank] for rank in ranks])


def best_five(hole: Cards, board: Cards | None = None) -> tuple[int, ...]:
    """The five cards that make the hand, the most telling first."""
    cards = _core.parse_cards(hole) + _core.parse_cards(() if board is None else board)
    value = _core.evaluate(cards)
    five = next(five for five in combinations(cards, 5) if _core.evaluate(five) == value)
    ranks = _core.telling_ranks(value)
    return tuple(sorted(five, key=lambda card: (ranks.index(card // 4), -card)))
