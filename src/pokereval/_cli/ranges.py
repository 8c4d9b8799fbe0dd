"""Draw a range, coloured by weight or by equity against another."""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from math import comb, isnan
from typing import Any

from .. import _core, plot
from .._equity.breakdowns import DEFAULT_TRIALS, equity_by_combo
from .._equity.overall import equity
from .._equity.result import method_note
from .._errors import shortened
from .._ranges import grid
from .._ranges.range import Range
from .._ranges.weights import Floats
from .._variants import check_board
from .options import (
    add_board,
    add_dead,
    add_method,
    add_plot,
    add_variant,
    check_plot,
    method_options,
    save_plot,
)
from .players import add_dialect, read_player, read_range
from .terminal import progress_bar, show, show_known_cards


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="a range (QQ+,AKs) or @FILE")
    parser.add_argument("-a", "--against", action="append", metavar="PLAYER", help="colour by equity against this")
    add_board(parser)
    add_dead(parser)
    add_variant(parser)
    add_dialect(parser)
    add_method(parser)
    add_plot(parser)


def run(arguments: argparse.Namespace) -> None:
    board, dead = _core.parse_cards(arguments.board), _core.parse_cards(arguments.dead)
    check_board(len(board))
    options = method_options(arguments)
    given = read_range(arguments.text, arguments)
    if arguments.plot:
        check_plot(arguments.plot)
        plot._check_fits_grid(given)
    hands = given.without(board + dead)
    report: dict[str, Any] = {"range": str(given), "combos": len(hands), "total_weight": hands.total_weight}
    share = hands.total_weight / comb(52 - len(board + dead), hands.variant.hole_size) if hands else 0
    notes = [
        shortened(report["range"], 400),
        f"{len(hands):,} combos, weighing {hands.total_weight:,.10g}: {share:.1%} of hands.",
    ]
    cells = None
    if not hands.variant.is_omaha:
        cells = grid.weight_grid(hands.combos, hands.weights)
        report["weights"] = _by_name(cells)

    opponents = [read_player(player, arguments) for player in arguments.against or ()]
    if opponents:
        share, trials, cells = _equity_against(given, opponents, board, options)
        report |= {"equity": share, "exact": not trials, "trials": trials}
        notes.append(f"Equity {share:.2%}. {method_note(trials)}")
        if cells is not None:
            report["equities"] = _by_name(cells)

    try:
        if arguments.plot and cells is not None:
            save_plot(arguments.plot, partial(plot._draw_grid, cells, given, opponents, board, None))
    finally:  # a chart that fails doesn't cost the result
        if arguments.json:
            print(json.dumps(report))
        else:
            show_known_cards(board, dead)
            if cells is not None:
                _show_grid(cells, of_equity=bool(opponents))
            show(*notes)


def _equity_against(
    hands: Range, opponents: list[Range | str], board: Sequence[int], options: dict[str, Any]
) -> tuple[float, int, Floats | None]:
    """The range's equity, the deals sampled, and the grid. Omaha has no grid, so it needs no equity by combo."""
    players: list[Range | str] = [hands, *opponents]
    if options["trials"] is None:
        options = options | {"trials": DEFAULT_TRIALS}
    with progress_bar() as progress:
        if hands.variant.is_omaha:
            overall = equity(players, board, progress=progress, **options)
            return float(overall.equity[0]), overall.trials, None
        result = equity_by_combo(players, board, progress=progress, **options)
    cells = grid.mean_grid(result.combos, result.probability, result.equity)
    return float(result.probability @ result.equity), result.trials, cells


def _by_name(cells: Floats) -> dict[str, float]:
    names = (name for row in grid.NAMES for name in row)
    return {name: cell for name, cell in zip(names, cells.ravel().tolist(), strict=True) if not isnan(cell)}


def _show_grid(cells: Floats, of_equity: bool) -> None:
    """Percentages go under the names unless all are 100, so that the chart also reads without colour."""
    from rich.text import Text

    for names, row in zip(grid.NAMES, cells.tolist(), strict=True):
        lines = [Text(no_wrap=True), Text(no_wrap=True)]
        for name, cell in zip(names, row, strict=True):
            style = "dim" if isnan(cell) else f"black on {grid.shade(cell, of_equity)}"
            lines[0].append(f" {'.' if isnan(cell) else name:4}", style)
            lines[1].append(f" {'' if isnan(cell) else format(cell, '.0%'):4}", style)
        show(*lines[: 2 if of_equity or (cells < 1).any() else 1])
