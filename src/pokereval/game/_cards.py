"""A hand's cards: those that the caller fixes, those that are unknown, and those dealt from a shuffled deck."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeAlias

from .. import _core
from .._errors import CardError
from .._random import as_generator
from .._types import Rng
from .._variants import Variant, check_board, check_hole
from ._lists import by_seat, iterates_by_label

Hole: TypeAlias = tuple[int | None, ...]  # None is an unknown card
Board: TypeAlias = tuple[int | Any, ...]  # likewise, but only in a replayed hand, so callers need not check

_TO_DEAL = -1


def _read(cards: Any) -> list[Any]:
    """The cards in order, with None for `??` and _TO_DEAL for an entry of None."""
    if isinstance(cards, str):
        if "??" not in cards:
            return list(_core.parse_cards(cards))
        return [card for piece in cards.split("??", 53) for card in (*_core.parse_cards(piece), None)][:-1]
    if not isinstance(cards, Iterable) or iterates_by_label(cards) or getattr(cards, "ndim", 1) > 1:
        raise TypeError(f"cards are text or an iterable of cards, not {type(cards).__name__}")
    found: list[Any] = []
    for item in islice(cards, 53):
        found += [_TO_DEAL] if item is None else _read(item) if isinstance(item, str) else _core.parse_cards([item])
    return found


def read_cards(cards: Any) -> Hole:
    """Cards of which some may be unknown, as `??` or None."""
    return tuple([None if card == _TO_DEAL else card for card in _read(cards)])


def read_hole(cards: Any, variant: Variant) -> Hole:
    hole = read_cards(cards)
    check_hole(variant, len(hole), known(hole))
    return hole


def known(*groups: Iterable[int | None]) -> tuple[int, ...]:
    """The known cards among these. Raises `CardError` if one appears twice."""
    return _core.parse_cards([card for cards in groups for card in cards if card is not None])


def hole_text(hole: Iterable[int | None], gap: str = " ") -> str:
    return gap.join("??" if card is None else _core.format_cards([card]) for card in hole)


def deal_cards(
    variant: Variant, order: Sequence[int], holes: Any, board: Any, rng: Rng, deals_board: bool
) -> tuple[list[Hole], tuple[int | None, ...]]:
    """The holes, and the five board cards to come. Those that the caller is to deal are None."""
    size, given = variant.hole_size, [None] * len(order) if holes is None else by_seat(holes, "holes", len(order))
    holes = [[_TO_DEAL] * size if hole is None else _read(hole) for hole in given]
    board = [] if board is None else _read(board)
    for hole in holes:
        if len(hole) != size:
            check_hole(variant, len(hole), [card for card in hole if card not in (None, _TO_DEAL)])
    check_board(len(board))
    if None in board:
        raise CardError("a board card can't be unknown; with auto_deal=False, deal it once it is known")
    board += [_TO_DEAL] * (5 - len(board))
    fixed = known([card for cards in (*holes, board) for card in cards if card != _TO_DEAL])

    wanting = [holes[seat] for seat in order if _TO_DEAL in holes[seat]]
    places = [(hole, turn) for turn in range(size) for hole in wanting if hole[turn] == _TO_DEAL]
    places += [(board, turn) for turn in range(5) if deals_board and board[turn] == _TO_DEAL]
    if places:
        deck = (card for card in as_generator(rng).permutation(52).tolist() if card not in fixed)
        for cards, turn in places:
            cards[turn] = next(deck)
    return [tuple(hole) for hole in holes], tuple([None if card == _TO_DEAL else card for card in board])
