"""Count how a range hits a board: its made hands and its draws."""

import argparse
import json
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from .._classes import Draw, Made
from .._equity.breakdowns import MOST_COMBOS, equity_by_combo
from .._equity.by_class import equity_by_class
from .._equity.result import ComboEquity, method_note
from .._errors import shortened
from .._ranges.hits import Hits, hits
from .._ranges.range import Range
from .options import add_board, add_dead, add_method, add_variant, method_options
from .players import add_dialect, read_range
from .terminal import progress_bar, show, show_known_cards, table

if TYPE_CHECKING:
    from rich.table import Table

EIGHTHS = " ▏▎▍▌▋▊▉"


class Side(NamedTuple):
    name: str
    hands: Range
    report: Hits
    made_equity: dict[Made, float]
    draw_equity: dict[Draw, float]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="RANGE", help="a range (QQ+,AKs) or @FILE")
    parser.add_argument("-a", "--against", metavar="RANGE", help="show this beside it, with each class's equity")
    parser.add_argument("-k", "--keep", metavar="FILTER", help='print the range narrowed, as by "top-pair+, draw"')
    add_board(parser)
    add_dead(parser)
    add_variant(parser)
    add_dialect(parser)
    add_method(parser)


def run(arguments: argparse.Namespace) -> None:
    board, dead = _core.parse_cards(arguments.board), _core.parse_cards(arguments.dead)
    ranges = [read_range(arguments.text, arguments)]
    if arguments.against is not None:
        ranges.append(read_range([arguments.against], arguments))
    if arguments.keep is not None:
        ranges[0] = ranges[0].filter(board, arguments.keep).without(dead)
    reports = [hits(hands, board, dead=dead) for hands in ranges]
    names = ["Range", "Against"][: len(ranges)]
    results = _equities(ranges, reports, board, method_options(arguments))
    equities = [equity_by_class(result, board, ranges[0].variant) for result in results] or [({}, {})] * len(ranges)
    sides = [Side(names[side], ranges[side], reports[side], *equities[side]) for side in range(len(ranges))]

    if arguments.json:
        print(json.dumps(_as_json(sides, results)))
        return
    if arguments.keep is None or len(sides) > 1:
        show_known_cards(board, dead)
        if any(report.combos for report in reports):
            show(_table(sides, has_equity=bool(results)))
        show(*_notes(sides, results))
    if arguments.keep is not None:
        print(ranges[0])  # whole and on one line, to be pasted


def _equities(
    ranges: list[Range], reports: list[Hits], board: tuple[int, ...], options: dict[str, Any]
) -> list[ComboEquity]:
    if len(ranges) < 2 or not all(0 < report.combos <= MOST_COMBOS for report in reports):
        return []
    with progress_bar() as progress:
        return [equity_by_combo(ranges, board, player=player, progress=progress, **options) for player in (0, 1)]


def _overall(result: ComboEquity) -> float:
    return float((result.probability * result.equity).sum())


def _as_json(sides: list[Side], results: list[ComboEquity]) -> dict[str, Any]:
    reports = [{"range": str(side.hands), **side.report.to_dict()} for side in sides]
    for report, side, result in zip(reports, sides, results, strict=False):
        report |= {"equity": _overall(result), "exact": result.exact, "trials": result.trials}
        report["made_equity"] = {made.name: equity for made, equity in side.made_equity.items()}
        report["draw_equity"] = {draw.name: equity for draw, equity in side.draw_equity.items()}
    return reports[0] | ({"against": reports[1]} if reports[1:] else {})


def _bar(share: float, width: int) -> str:
    full, part = divmod(round(8 * width * share), 8)
    return ("█" * full + EIGHTHS[part]).rstrip()


def _table(sides: list[Side], has_equity: bool) -> "Table":
    is_alone = len(sides) == 1
    headings = [[side.name, "", *["Equity"] * has_equity] for side in sides]
    drawn = table(["Class"], ["Combos", "Share", ""] if is_alone else [name for some in headings for name in some])
    for column in drawn.columns:
        column.justify = column.justify if column.header else "left"  # the bars
    if is_alone:
        drawn.add_column("With draws")

    def add_row(name: str, figures: list[tuple[float, float, float | None]], *more: str) -> None:
        cells = [f"{figures[0][0]:,.6g}"] * is_alone
        for count, share, equity in figures:
            cells += [f"{share:.1%}" * bool(count), _bar(share, 12 if is_alone else 8)]
            cells += ["" if equity is None else f"{equity:.1%}"] * has_equity
        if any(count for count, _, _ in figures):
            drawn.add_row(name, *cells, *more)

    for made in reversed(Made):
        figures = [
            (side.report.made_combos[made], side.report.made[made], side.made_equity.get(made)) for side in sides
        ]
        add_row(str(made), figures, *[sides[0].report.draws_within(made)] * is_alone)
    drawn.add_section()
    for draw in Draw:
        add_row(
            str(draw), [(it.report.draw_combos[draw], it.report.draws[draw], it.draw_equity.get(draw)) for it in sides]
        )
    return drawn


def _notes(sides: list[Side], results: list[ComboEquity]) -> list[str]:
    if len(sides) == 1:
        return [sides[0].report.summary()]
    notes = [f"{shortened(side.name, 40)}: {side.report.summary()}" for side in sides]
    if results:
        shares = " against ".join(f"{_overall(result):.2%}" for result in results)
        notes.append(f"Equity {shares}. {method_note(max(result.trials for result in results))}")
    elif all(side.report.combos for side in sides):
        notes.append(f"Equity by class is limited to {MOST_COMBOS:,} combos a range.")
    return notes
