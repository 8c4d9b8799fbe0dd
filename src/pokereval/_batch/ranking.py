"""Values and categories for arrays of hands."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._errors import PokerError, quote
from .._hands import BEST_HIGH, refuse_category
from .arrays import card_array, common_shape, has_no_rows, integer_array, prepare_out, readable, row_name, run_batch

Values = NDArray[np.uint16]

CHUNK_ROWS = 1 << 20
_CATEGORY_OF = np.repeat(np.arange(10, dtype=np.uint8), np.diff([0, *_core.CATEGORY_FLOORS[1:], BEST_HIGH + 1]))


def evaluate(
    cards: ArrayLike, board: ArrayLike | None = None, *, out: Values | None = None, workers: int = 1
) -> Values:
    """The high value of each row of 5 to 7 cards, given together or as holes and boards."""
    return _rank(cards, board, out, workers, is_omaha=False, low=False)


def evaluate_low(
    cards: ArrayLike, board: ArrayLike | None = None, *, out: Values | None = None, workers: int = 1
) -> Values:
    """The eight-or-better value of each row of 5 to 7 cards; 0 for no low."""
    return _rank(cards, board, out, workers, is_omaha=False, low=True)


def evaluate_omaha(hole: ArrayLike, board: ArrayLike, *, out: Values | None = None, workers: int = 1) -> Values:
    """The high value of exactly two of each hole's 4 to 6 cards with three of its board's 3 to 5."""
    return _rank(hole, board, out, workers, is_omaha=True, low=False)


def evaluate_omaha_low(hole: ArrayLike, board: ArrayLike, *, out: Values | None = None, workers: int = 1) -> Values:
    """The eight-or-better value of exactly two hole cards with three of the board's; 0 for no low."""
    return _rank(hole, board, out, workers, is_omaha=True, low=True)


def _rank(
    cards: ArrayLike, board: ArrayLike | None, out: Values | None, workers: int, *, is_omaha: bool, low: bool
) -> Values:
    if (values := _core.rank_if_small(cards, board, out, workers, is_omaha, low)) is not None:
        return values
    if cards is None:
        raise TypeError("cards must be an array of cards, not None")
    arrays = card_array(cards, "hole" if is_omaha else "cards"), card_array(board, "board")
    if isinstance(cards, list | tuple) and not cards and (is_omaha or not arrays[1].size):  # no hands, not no hole
        arrays = np.empty((0, 0), np.uint8), arrays[1]
    shape = common_shape(arrays[0].shape[:-1], arrays[1].shape[:-1])
    if not any(map(has_no_rows, arrays)):
        sizes = arrays[0].shape[-1], arrays[1].shape[-1]
        if is_omaha:
            _core.check_omaha_sizes(*sizes)
        else:
            _core.check_hand_size(sum(sizes))
    values = prepare_out(out, shape, np.uint16, arrays)
    run_batch(_core.Ranking(readable(arrays), shape, is_omaha, low), arrays, shape, values, workers, CHUNK_ROWS)
    return values[()] if out is None and not shape else values


def category(values: ArrayLike) -> NDArray[np.uint8]:
    """The `Category` number of each high value."""
    refuse_category(values[0] if isinstance(values, list | tuple) and values else values)
    array = integer_array(values, "values")
    categories = np.empty(array.shape, np.uint8)
    flat, step = array.reshape(-1) if array.ndim == 1 or array.flags.c_contiguous else array.flat, 1 << 14
    for start in range(0, array.size, step):  # in chunks, since `take` widens its indexes first
        chunk = flat[start : start + step]
        if chunk.min() < 1 or chunk.max() > BEST_HIGH:
            bad = int(np.argmax((chunk < 1) | (chunk > BEST_HIGH)))
            row = row_name(start + bad, array.shape)
            raise PokerError(f"{row}a high value must be from 1 to {BEST_HIGH:,}, got {quote(int(chunk[bad]))}")
        categories.reshape(-1)[start : start + step] = _CATEGORY_OF.take(chunk.astype(np.intp))
    return categories if array.ndim else categories[()]
