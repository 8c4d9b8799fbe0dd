"""The charts made of coloured cells: starting hands, and next cards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._equity.result import NextCardEquity
from .._equity.summaries import changes, next_card_note
from .._ranges import grid
from .._ranges.weights import Floats
from .._types import Cards
from .panel import PLAIN, axes, caption, on_board

if TYPE_CHECKING:
    from matplotlib.axes import Axes

EMPTY = "#f3f3f3"
CELL_WIDTH = 3.3  # in font sizes: room for a bold "100%"


def draw_starting_hands(
    cells: Floats, labels: Sequence[str], board: Cards, note: str, ax: "Axes | None" = None
) -> "Axes":
    """The cells are the first player's weights or, if `labels` names opponents too, equities."""
    ax, of_equity = axes(ax, 6.6, 7.3), len(labels) > 1
    ax.set(xlim=(0, 13), ylim=(13, 0), xticks=[], yticks=[], aspect="equal", frame_on=False)
    title = [labels[0], f"Equity against {' and '.join(labels[1:])}"] if of_equity else [labels[0]]
    title[-1] = on_board(title[-1], board)
    size = min(min(caption(ax, title, [note])) / 13 / CELL_WIDTH, 10)
    for (row, column), cell in np.ndenumerate(cells):
        words = f"{grid.NAMES[row][column]}\n{grid.figure(cell, of_equity)}".strip()
        colour, ink = (EMPTY, "#aaa") if np.isnan(cell) else (grid.shade(cell, of_equity), "black")
        _draw_cell(ax, column + 0.5, row + 0.5, colour, words, size, color=ink)
    return ax


def draw_next_cards(
    result: NextCardEquity, player: int, labels: Sequence[str], board: Cards, ax: "Axes | None" = None
) -> "Axes":
    outs, (now, change, tint) = result.outs(player), changes(result, player)
    ax = axes(ax, 8.5, 4)
    ax.set(xlim=(12.5, -0.5), ylim=(-0.5, 3.5), aspect="equal", frame_on=False)
    ax.set_xticks(range(13), list(_core.RANK_LETTERS))
    ax.set_yticks(range(4), list("♣♦♥♠"))
    others = " and ".join(other for place, other in enumerate(labels) if place != player)
    title = ["Equity by next card", on_board(f"{labels[player]} against {others}", board)]
    key = f"Now {now:.1%}. Blue gains and red loses, by the points shown. Bold: ahead or level after that card."
    width, height = caption(ax, title, [key, "" if result.exact else next_card_note(result)])
    size = min(min(width / 13, height / 4) / CELL_WIDTH, 10)
    ax.tick_params(length=0, labelsize=1.4 * size)
    places = {card: place for place, card in enumerate(result.cards.tolist())}
    for card in range(52):
        rank, suit = divmod(card, 4)
        if (place := places.get(card)) is None:
            _draw_cell(ax, rank, suit, EMPTY, "", size)
        else:
            words = f"{result.equity[place, player]:.0%}\n{100 * change[place]:+z.1f}"
            weight = "bold" if card in outs else "normal"
            _draw_cell(ax, rank, suit, grid.change_shade(tint[place]), words, size, color="black", weight=weight)
    return ax


def _draw_cell(ax: "Axes", x: float, y: float, colour: str, words: str, size: float, **style: Any) -> None:
    ax.fill_between([x - 0.5, x + 0.5], y - 0.5, y + 0.5, facecolor=colour, edgecolor="white", linewidth=size / 6)
    if words:
        ax.text(x, y, words, ha="center", va="center", size=size, in_layout=False, **style, **PLAIN)
