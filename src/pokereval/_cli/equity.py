"""Work out each player's share of the pot."""

import argparse
import json

import numpy as np

from .. import _core
from .._equity import equity
from .terminal import card_text, show, show_known_cards, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="a hand, such as AhKh")
    parser.add_argument("-b", "--board", default="", metavar="CARDS", help="the board so far")
    parser.add_argument("-d", "--dead", default="", metavar="CARDS", help="cards that are out of the deck")


def run(arguments: argparse.Namespace) -> None:
    result = equity(arguments.players, arguments.board, dead=arguments.dead)
    if arguments.json:
        print(json.dumps({name: np.asarray(value).tolist() for name, value in vars(result).items()}))
        return
    drawn = table(["Player"], ["Equity", "Win", "Tie"])
    for player, *shares in zip(arguments.players, result.equity, result.win, result.tie, strict=True):
        drawn.add_row(card_text(_core.parse_cards(player)), *(f"{share:.2%}" for share in shares))
    show_known_cards(_core.parse_cards(arguments.board), _core.parse_cards(arguments.dead))
    show(drawn, "Exact.")
