"""Charts, drawn with matplotlib, which the `plot` extra installs.

Each function draws on `ax`, or on a new figure, and returns the axes. `options` go to the equity function behind it.
"""

from collections.abc import Mapping, Sequence, Set
from inspect import signature
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._equity.breakdowns import MOST_COMBOS, equity_by_combo
from ._equity.next_card import equity_by_next_card
from ._equity.result import ComboEquity
from ._equity.spot import Player, Spot, label
from ._errors import RangeError
from ._extras import require
from ._hands import optional_cards
from ._ranges import grid
from ._ranges.range import Range
from ._ranges.weights import Floats
from ._types import Cards

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["equity_distribution", "heat_map", "next_card"]

_MOST_STEPS = 1326  # in a curve: a step for every Hold'em combo, and finer than a pixel


def heat_map(
    hands: Range | str,
    against: Sequence[Player] | Player = (),
    board: Cards = "",
    *,
    ax: "Axes | None" = None,
    **options: Any,
) -> "Axes":
    """A Hold'em range on the 13 by 13 grid, coloured by weight, or by equity against a player or a list of them."""
    require("matplotlib", "plot")
    opponents: list[Any] = [against] if isinstance(against, str | Range) else list(_by_position(against))
    if opponents and all(isinstance(item, int | np.integer) for item in opponents):
        opponents = [opponents]  # one hand, as cards
    if unknown := options.keys() - signature(equity_by_combo).parameters.keys() | options.keys() & {"player"}:
        raise TypeError(f"heat_map takes no option {min(unknown)!r}")
    hands = Range(hands, options.get("variant"))
    _check_fits_grid(hands)
    if opponents:
        result = equity_by_combo([hands, *opponents], board, **options)
        cells = grid.mean_grid(result.combos, result.probability, result.equity)
    else:
        live = hands.without(optional_cards(board) + optional_cards(options.get("dead")))
        cells = grid.weight_grid(live.combos, live.weights)
    return _draw_grid(cells, hands, opponents, board, ax)


def _by_position(players: Any) -> Any:
    """The players in a form that isn't read by label, as a frame or a series is. A frame has a player in each row."""
    if isinstance(players, Mapping):
        raise TypeError(f"players can't be a mapping such as {type(players).__name__}; give a list of its values")
    if len(getattr(players, "shape", ())) > 1:
        players = np.asarray(players)
    return players if isinstance(players, Sequence | Set | Range) else list(islice(players, 1000))


def _check_fits_grid(hands: Range) -> None:
    if hands.variant.is_omaha:
        raise RangeError("the heat map is for Hold'em ranges")


def _draw_grid(cells: Floats, hands: Range, opponents: Sequence[Player], board: Cards, ax: "Axes | None") -> "Axes":
    ax = _axes(ax, 6.6, 7)
    for (row, column), cell in np.ndenumerate(cells):
        name, is_in = grid.NAMES[row][column], not np.isnan(cell)
        colour = grid.shade(cell, bool(opponents)) if is_in else "#f3f3f3"
        ax.fill_between([column, column + 1], row, row + 1, facecolor=colour, edgecolor="white", linewidth=1.5)
        words = f"{name}\n{cell:.0%}" if is_in and (opponents or cell < 1) else name
        ax.text(column + 0.5, row + 0.53, words, ha="center", va="center", size=8, color="black" if is_in else "#aaa")
    ax.set(xlim=(0, 13), ylim=(13, 0), aspect="equal")
    ax.set_axis_off()
    versus = " and ".join(label(player, 36 // len(opponents)) for player in opponents)
    ax.set_title(_title(f"{label(hands, 60)}\nEquity against {versus}" if opponents else label(hands, 60), board))
    return ax


def equity_distribution(
    players: Sequence[Player], board: Cards = "", *, ax: "Axes | None" = None, **options: Any
) -> "Axes":
    """For each player, the equity of the combos in their range, from the weakest to the strongest."""
    require("matplotlib", "plot")
    players = _by_position(players)
    _check_fits_distribution(Spot.read(players, board, options.get("dead"), options.get("variant", "holdem")))
    results = [equity_by_combo(players, board, player=player, **options) for player in range(len(players))]
    ax = _axes(ax, 7, 4.5)
    for player, result in zip(players, results, strict=True):
        heights, edges = _steps(result)
        legend = f"{label(player, 40)}: {result.probability @ result.equity:.1%}"
        ax.stairs(100 * heights, 100 * edges, baseline=None, linewidth=2, label=legend)
    ax.set(xlim=(0, 100), ylim=(0, 100), xlabel="Percentile of the range", ylabel="Equity (%)")
    ax.set_title(_title("Equity distribution", board))
    ax.grid(alpha=0.3)
    ax.legend(loc="best")
    return ax


def _check_fits_distribution(spot: Spot) -> None:
    for player, holding in zip(spot.given, spot.holdings, strict=True):
        if holding.count > MOST_COMBOS:
            raise RangeError(
                f"the distribution chart is limited to {MOST_COMBOS:,} combos a player; "
                f"{label(player, 40)} has {holding.count:,}"
            )


def _steps(result: ComboEquity) -> tuple[Floats, Floats]:
    """A curve's heights and edges. In a wide range, combos of nearly equal equity share a step, at their mean."""
    order = np.argsort(result.equity)
    heights, widths = result.equity[order], result.probability[order]
    if len(heights) > _MOST_STEPS:
        starts = np.unique(np.round(heights * (_MOST_STEPS - 1)), return_index=True)[1]
        areas, widths = np.add.reduceat(heights * widths, starts), np.add.reduceat(widths, starts)
        heights = areas / widths
    return heights, np.append(0, widths.cumsum())


def next_card(
    players: Sequence[Player], board: Cards, *, player: int = 0, ax: "Axes | None" = None, **options: Any
) -> "Axes":
    """One player's equity after each card that can come next, with the outs in bold."""
    require("matplotlib", "plot")
    players = _by_position(players)
    result = equity_by_next_card(players, board, **options)
    outs, shares = result.outs(player), dict(zip(result.cards.tolist(), result.equity[:, player], strict=True))
    ax = _axes(ax, 8.5, 3.4)
    for card in range(52):
        rank, suit = divmod(card, 4)
        colour = grid.shade(shares[card], of_equity=True) if card in shares else "#f3f3f3"
        ax.fill_between(
            [rank - 0.5, rank + 0.5], suit - 0.5, suit + 0.5, facecolor=colour, edgecolor="white", linewidth=2
        )
        if card in shares:
            ax.text(
                rank,
                suit,
                f"{shares[card]:.0%}",
                ha="center",
                va="center",
                size=9,
                weight="bold" if card in outs else "normal",
            )
    ax.set(xlim=(12.5, -0.5), ylim=(-0.5, 3.5), aspect="equal", frame_on=False)
    ax.set_xticks(range(13), list(_core.RANK_LETTERS))
    ax.set_yticks(range(4), list("♣♦♥♠"), size=14)
    ax.tick_params(length=0)
    others = " and ".join(label(other, 24) for place, other in enumerate(players) if place != player)
    ax.set_title(_title(f"Equity by next card: {label(players[player], 24)} against {others}", board))
    return ax


def _axes(ax: "Axes | None", width: float, height: float) -> "Axes":
    return ax or require("matplotlib.pyplot", "plot").subplots(figsize=(width, height), layout="constrained")[1]


def _title(words: str, board: Cards) -> str:
    cards = _core.format_cards(optional_cards(board))
    return f"{words} on {cards}" if cards else words
