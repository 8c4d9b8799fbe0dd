"""Reading and checking the players and cards of an equity question."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .. import _core
from .._types import Cards
from .._variants import MOST_PLAYERS, Variant, check_hole, check_table


class Spot(NamedTuple):
    holes: list[tuple[int, ...]]
    board: tuple[int, ...]
    dead: tuple[int, ...]


def read_spot(players: Iterable[Cards], board: Cards | None, dead: Cards | None, variant: Variant) -> Spot:
    if isinstance(players, str | set | frozenset):
        raise TypeError('players must be a list with an entry for each player, such as ["AhKh", "QsQc"]')
    holes = [_core.parse_cards(hole) for hole in islice(players, MOST_PLAYERS + 1)]
    board, dead = (_core.parse_cards(() if cards is None else cards) for cards in (board, dead))
    for hole in holes:
        check_hole(variant, len(hole))
    check_table(variant, len(holes), len(board), len(dead))
    return Spot(holes, board, dead)
