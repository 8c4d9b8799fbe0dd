"""Work out each player's share of the pot."""

import argparse
import json
from dataclasses import asdict

import numpy as np

from .. import _core
from .._equity.overall import equity
from .._equity.result import EquityResult
from .._errors import PokerError
from .._variants import Variant
from .options import add_board, add_dead, add_method, add_variant, method_options, read_player
from .terminal import method_note, player_text, progress_bar, show, show_known_cards, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="a hand (AhKh), a range (QQ+,AKs) or @FILE")
    add_board(parser)
    add_dead(parser)
    add_variant(parser)
    add_method(parser)
    parser.add_argument("--stderr", type=float, metavar="ERROR", help="stop sampling at this standard error")


def run(arguments: argparse.Namespace) -> None:
    if any(player.endswith(",") for player in arguments.players[:-1]):
        raise PokerError("a player ends in a comma; put quotes around a range that has spaces")
    players = [read_player(player) for player in arguments.players]
    with progress_bar() as progress:
        result = equity(
            players, arguments.board, stderr=arguments.stderr, progress=progress, **method_options(arguments)
        )
    if arguments.json:
        print(json.dumps({name: np.asarray(value).tolist() for name, value in asdict(result).items()}))
    else:
        show_known_cards(_core.parse_cards(arguments.board), _core.parse_cards(arguments.dead))
        _show_table(arguments.players, result, Variant(arguments.variant))


def _show_table(players: list[str], result: EquityResult, variant: Variant) -> None:
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if variant.has_low:
        columns = {"Equity": result.equity, "High": result.high, "Low": result.low, "Scoop": result.win}
    drawn = table(["Player"], list(columns))
    for player, *shares in zip(players, *columns.values(), strict=True):
        drawn.add_row(player_text(player, variant.hole_size), *(f"{share:.2%}" for share in shares))
    show(drawn, method_note(result.trials, result.stderr))
