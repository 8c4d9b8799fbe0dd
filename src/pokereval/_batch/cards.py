"""Making arrays of cards, from text or at random."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice
from math import inf, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._errors import CardError, PokerError, as_int, int_between, quote
from .._hands import optional_cards
from .._random import draw_seed
from .._types import Cards, Rng
from .arrays import Shape, is_card_list, row_name
from .frames import from_foreign, is_foreign

CHUNK_ROWS = 1 << 16
MOST_ROWS = 1 << 40
MOST_STREAMED_HANDS = 1 << 24  # from an iterator, which may be endless
_DEEPEST_NESTING = 30


def deal(n: int, k: int, *, dead: Cards | None = "", rng: Rng = None) -> NDArray[np.uint8]:
    """`n` rows of `k` random cards, each from a fresh deck without the dead cards."""
    dead_cards = optional_cards(dead)
    n, k, left = int_between(n, "n", 0, MOST_ROWS), as_int(k, "k"), 52 - len(dead_cards)
    if not 0 <= k <= left:
        raise CardError(f"can't deal {quote(k)} cards from a deck of {left}")
    cards = np.empty((n, k), np.uint8)
    seed = draw_seed(rng)
    for stream, start in enumerate(range(0, n if k else 0, CHUNK_ROWS)):
        _core.deal_rows(cards[start : start + CHUNK_ROWS], dead_cards, seed, stream)
    return cards


def parse_cards(hands: Iterable[Any]) -> NDArray[np.uint8]:
    """Hands of equal length as an array: `["AsKd", "10h 9h"]` gives shape (2, 2). Nested lists add leading axes."""
    if isinstance(hands, str):
        return np.array(_core.parse_cards(hands), np.uint8)
    if isinstance(hands, Mapping):
        raise TypeError(f"hands can't be a mapping such as {type(hands).__name__}; give its keys or its values")
    if is_foreign(hands):
        hands = from_foreign(hands, "hands")
    if isinstance(hands, list | tuple | np.ndarray):
        return _parse_list(hands)
    return _parse_stream(iter(hands), inf if isinstance(hands, Sized) else MOST_STREAMED_HANDS)


def _parse_stream(items: Iterator[Any], most_hands: float) -> NDArray[np.uint8]:
    """A chunk at a time, so that only the cards are kept."""
    pieces = [_parse_list(list(islice(items, 1)))]
    done, *inner, width = pieces[0].shape
    rows_each = prod(inner)
    while chunk := list(islice(items, CHUNK_ROWS // rows_each + 1)):
        if (done + len(chunk)) * rows_each > most_hands:
            raise PokerError(f"an iterator may give at most {most_hands:,} hands; pass a list, or parse it in parts")
        pieces.append(np.empty((len(chunk), *inner, width), np.uint8))
        _fill(pieces[-1], chunk, done * rows_each, (done + len(chunk), *inner))
        done += len(chunk)
    return np.concatenate(pieces)


def _parse_list(hands: Any) -> NDArray[np.uint8]:
    shape, first = [len(hands)], hands[0] if len(hands) else ""
    while _holds_hands(first) and len(shape) < _DEEPEST_NESTING:
        shape.append(len(first))
        first = first[0]
    try:
        first = _core.parse_cards(first)
    except (CardError, TypeError) as error:
        raise _in_row(error, 0, tuple(shape)) from None
    cards = np.empty((*shape, len(first)), np.uint8)
    cards.flat[: len(first)] = first  # it may have been an iterator, so it is read only once
    _fill(cards, hands, 0, tuple(shape))
    return cards


def _holds_hands(item: Any) -> bool:
    """Whether `item` is a list of hands, and not one hand given as a list of cards."""
    if not isinstance(item, list | tuple | np.ndarray) or len(item) == 0:
        return False
    return np.iterable(item[0]) and not is_card_list(item)


def _in_row(error: Exception, row: int, shape: Shape) -> Exception:
    return type(error)(f"{row_name(row, shape)}{error}")


def _fill(cards: NDArray[np.uint8], hands: Any, first_row: int, shape: Shape) -> None:
    if not isinstance(hands, list | tuple | np.ndarray) or len(hands) != len(cards):
        raise CardError(f"{row_name(first_row, shape)}expected a list of {len(cards)} here, got {quote(hands)}")
    if cards.ndim > 2:
        rows_each = int(np.prod(cards.shape[1:-1]))
        for place, inner in enumerate(hands):
            _fill(cards[place], inner, first_row + place * rows_each, shape)
        return
    for start in range(first_row == 0, len(cards), CHUNK_ROWS):
        if fault := _core.parse_rows(hands, cards, start, min(start + CHUNK_ROWS, len(cards))):
            raise _in_row(fault[1], first_row + fault[0], shape)
