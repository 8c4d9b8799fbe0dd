"""Work out each player's share of the pot."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from .. import _core, plot
from .._equity.overall import equity
from .._equity.result import EquityResult, method_note
from .._errors import PokerError, quote
from .._extras import require
from .._variants import Variant
from .options import (
    add_board,
    add_dead,
    add_method,
    add_plot,
    add_variant,
    check_plot,
    method_options,
    read_player,
    save_plot,
)
from .terminal import player_text, progress_bar, show, show_known_cards, table

CHARTS = {"distribution": plot.equity_distribution, "next-card": plot.next_card}
CONNECT_SECONDS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="a hand (AhKh), a range (QQ+,AKs) or @FILE")
    add_board(parser)
    add_dead(parser)
    add_variant(parser)
    add_method(parser)
    parser.add_argument("--stderr", type=float, metavar="ERROR", help="stop sampling at this standard error")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster; needs distributed")
    add_plot(parser)
    parser.add_argument(
        "--chart", choices=CHARTS, help="what --plot draws; by default next-card for a known first hand"
    )


def run(arguments: argparse.Namespace) -> None:
    if any(player.endswith(",") for player in arguments.players[:-1]):
        raise PokerError("a player ends in a comma; put quotes around a range that has spaces")
    if arguments.chart and not arguments.plot:
        raise PokerError("--chart needs --plot FILE")
    if arguments.plot:
        check_plot(arguments.plot)
    players, board = [read_player(player) for player in arguments.players], _core.parse_cards(arguments.board)
    with _cluster(arguments.scheduler) as cluster_options:
        options = method_options(arguments) | cluster_options
        with progress_bar() as progress:
            result = equity(players, board, stderr=arguments.stderr, progress=progress, **options)
        if arguments.plot:
            is_drawing = isinstance(result._players[0], tuple) and len(board) in (3, 4)
            chart: Any = CHARTS[arguments.chart or ("next-card" if is_drawing else "distribution")]
            save_plot(arguments.plot, partial(chart, players, board, **options))
    if arguments.json:
        print(json.dumps({name: np.asarray(value).tolist() for name, value in vars(result).items() if name[0] != "_"}))
    else:
        show_known_cards(board, _core.parse_cards(arguments.dead))
        _show_table(arguments.players, result, Variant(arguments.variant))


@contextmanager
def _cluster(address: str | None) -> Iterator[dict[str, Any]]:
    """The options that send the work to a Dask scheduler, if one is named."""
    if address is None:
        yield {}
        return
    try:
        client = require("distributed", "dask").Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise PokerError(f"can't reach the scheduler {quote(address)}: {error}") from None
    from concurrent.futures import CancelledError

    with client:
        try:
            yield {"executor": client.get_executor(), "workers": max(1, sum(client.nthreads().values()))}
        except CancelledError:
            raise PokerError(f"the cluster at {quote(address)} dropped the job") from None


def _show_table(players: list[str], result: EquityResult, variant: Variant) -> None:
    columns = result._columns(variant.has_low)
    drawn = table(["Player"], list(columns))
    for player, *shares in zip(players, *columns.values(), strict=True):
        drawn.add_row(player_text(player, variant.hole_size), *shares)
    show(drawn, method_note(result.trials, result.stderr))
