"""What the commands share for printing. rich is imported only when something is drawn."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from .. import _core

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table
    from rich.text import Text

SUIT_STYLES = ("green", "bright_blue", "red", "default")


def plain(text: str) -> str:
    """The text with its control characters spelled out, so that none takes effect."""
    return "".join(symbol if symbol.isprintable() else ascii(symbol)[1:-1] for symbol in text)


def report_error(error: Exception) -> None:
    print(f"pokereval: {plain(str(error))}", file=sys.stderr)


def show(*renderables: "RenderableType") -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    for renderable in renderables:
        console.print(renderable)


def card_text(cards: Iterable[int], label: str = "") -> "Text":
    """The cards, coloured as in a four-colour deck."""
    from rich.text import Text

    names = (Text(_core.format_cards([card]), style=SUIT_STYLES[card % 4]) for card in cards)
    return Text(label) + Text(" ").join(names)


def table(text_columns: Sequence[str], number_columns: Sequence[str] = ()) -> "Table":
    from rich import box
    from rich.table import Table

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in text_columns:
        drawn.add_column(heading, overflow="fold")
    for heading in number_columns:
        drawn.add_column(heading, justify="right", no_wrap=True)
    return drawn


def show_known_cards(board: Sequence[int], dead: Sequence[int] = ()) -> None:
    show(*(card_text(cards, label) for label, cards in (("Board: ", board), ("Dead: ", dead)) if cards))
