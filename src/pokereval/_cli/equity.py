"""Work out each player's share of the pot."""

import argparse
import json

import numpy as np

from .. import _core
from .._equity import equity
from .._variants import Variant
from .options import add_board, add_dead, add_variant
from .terminal import card_text, show, show_known_cards, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="a hand, such as AhKh")
    add_board(parser)
    add_dead(parser)
    add_variant(parser)


def run(arguments: argparse.Namespace) -> None:
    result = equity(arguments.players, arguments.board, dead=arguments.dead, variant=arguments.variant)
    if arguments.json:
        print(json.dumps({name: np.asarray(value).tolist() for name, value in vars(result).items()}))
        return
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if Variant(arguments.variant).has_low:
        columns = {"Equity": result.equity, "High": result.high, "Low": result.low, "Scoop": result.win}
    drawn = table(["Player"], list(columns))
    for player, *shares in zip(arguments.players, *columns.values(), strict=True):
        drawn.add_row(card_text(_core.parse_cards(player)), *(f"{share:.2%}" for share in shares))
    show_known_cards(_core.parse_cards(arguments.board), _core.parse_cards(arguments.dead))
    show(drawn, "Exact.")
