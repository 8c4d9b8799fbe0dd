"""A slow evaluator, written from the rules. It shares no code or table with the package."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def cards(text):
    text = text.replace(" ", "")
    return [DECK.index(text[start : start + 2]) for start in range(0, len(text), 2)]


@cache
def _score(ranks, flush):
    """The category and the tie-breaks of five descending ranks."""
    groups = Counter(ranks).most_common()
    order, largest = [rank for rank, _ in groups], groups[0][1]
    if ranks == (12, 3, 2, 1, 0):
        order = [3, 2, 1, 0, -1]
    straight = len(order) == 5 and order[0] - order[4] == 4
    if straight and flush:
        category = 9 if order[0] == 12 else 8
    elif len(order) == 2:
        category = 7 if largest == 4 else 6
    elif flush:
        category = 5
    elif straight:
        category = 4
    elif len(order) == 3:
        category = 3 if largest == 3 else 2
    else:
        category = 5 - len(order)
    return category, *order


_SCORES = sorted(
    [_score(ranks, False) for ranks in combinations_with_replacement(range(12, -1, -1), 5) if len(set(ranks)) > 1]
    + [_score(ranks, True) for ranks in combinations(range(12, -1, -1), 5)]
)
_VALUES = {score: value for value, score in enumerate(_SCORES, start=1)}


def category(value):
    return _SCORES[value - 1][0]


def five(hand):
    a, b, c, d, e = sorted(hand, reverse=True)
    return _VALUES[_score((a // 4, b // 4, c // 4, d // 4, e // 4), a % 4 == b % 4 == c % 4 == d % 4 == e % 4)]


def high(hand):
    return max(map(five, combinations(hand, 5)))


def shares(holes, board):
    """Each player's share of the pot."""
    values = [high([*hole, *board]) for hole in holes]
    return [(value == max(values)) / values.count(max(values)) for value in values]


def equity(holes, board, dead=()):
    """Each field of an equity result, by trying every board."""
    deck = [card for card in range(52) if not any(card in gone for gone in (*holes, board, dead))]
    by_player = list(zip(*(shares(holes, [*board, *rest]) for rest in combinations(deck, 5 - len(board))), strict=True))
    return {
        "equity": [sum(mine) / len(mine) for mine in by_player],
        "win": [mine.count(1) / len(mine) for mine in by_player],
        "tie": [sum(0 < share < 1 for share in mine) / len(mine) for mine in by_player],
    }
