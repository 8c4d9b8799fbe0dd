"""Rank hands, and say which wins."""

import argparse
import json
from typing import Any

from .. import _core
from .._hands import best_five, category, describe
from .terminal import card_text, show, show_known_cards, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="a player's cards, such as AhKh")
    parser.add_argument("-b", "--board", default="", metavar="CARDS", help="the cards that every hand shares")


def run(arguments: argparse.Namespace) -> None:
    board = _core.parse_cards(arguments.board)
    holes = [_core.parse_cards(hand) for hand in arguments.hands]
    if all(len(hole) == 1 for hole in holes):  # one hand, typed with spaces and no quotes
        holes = [_core.parse_cards(arguments.hands)]
    if board:  # without one, the hands are compared as if from separate decks
        _core.parse_cards(card for cards in (*holes, board) for card in cards)
    hands = _rank(holes, board)
    if arguments.json:
        print(json.dumps({"board": _core.format_cards(board), "hands": hands}))
    else:
        show_known_cards(board)
        _show_table(hands)


def _rank(holes: list[tuple[int, ...]], board: tuple[int, ...]) -> list[dict[str, Any]]:
    values = [_core.evaluate(hole, board) for hole in holes]
    return [
        {
            "cards": _core.format_cards(hole),
            "value": value,
            "category": category(value).name,
            "description": describe(value),
            "best_five": _core.format_cards(best_five(hole, board)),
            "wins": value == max(values),
        }
        for hole, value in zip(holes, values, strict=True)
    ]


def _show_table(hands: list[dict[str, Any]]) -> None:
    verdict = "wins" if sum(hand["wins"] for hand in hands) == 1 else "ties"
    drawn = table(["Cards", "Best five", "Hand"], ["Value", "Result"][: min(len(hands), 2)])
    for hand in hands:
        cards = (card_text(_core.parse_cards(hand[key])) for key in ("cards", "best_five"))
        result = [verdict if hand["wins"] else ""] if len(hands) > 1 else []
        drawn.add_row(*cards, hand["description"], str(hand["value"]), *result)
    show(drawn)
