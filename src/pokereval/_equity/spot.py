"""Reading and checking the players and cards of an equity question."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .. import _core
from .._errors import CardError
from .._types import Cards

MOST_PLAYERS = 10


class Spot(NamedTuple):
    holes: list[tuple[int, ...]]
    board: tuple[int, ...]
    dead: tuple[int, ...]


def check_table(players: int, hole_size: int, board_size: int, dead_count: int) -> None:
    """Refuse a table that can't be dealt to the river."""
    if not 2 <= players <= MOST_PLAYERS:
        raise CardError(f"a table has 2 to {MOST_PLAYERS} players, got {players if players < 2 else 'more'}")
    if board_size > 5:
        raise CardError(f"a board has at most 5 cards, got {board_size}")
    needed = players * hole_size + 5 + dead_count
    if needed > 52:
        dead = f", {dead_count} dead cards" if dead_count else ""
        raise CardError(f"{players} holes of {hole_size}{dead} and a board need {needed} cards; the deck has 52")


def read_spot(players: Iterable[Cards], board: Cards | None, dead: Cards | None) -> Spot:
    if isinstance(players, str | set | frozenset):
        raise TypeError('players must be a list with an entry for each player, such as ["AhKh", "QsQc"]')
    holes = [_core.parse_cards(hole) for hole in islice(players, MOST_PLAYERS + 1)]
    board, dead = (_core.parse_cards(() if cards is None else cards) for cards in (board, dead))
    check_table(len(holes), 2, len(board), len(dead))
    for hole in holes:
        if len(hole) != 2:
            raise CardError(f"a hole has 2 cards, got {len(hole)}: {_core.format_cards(hole)!r}")
    return Spot(holes, board, dead)
