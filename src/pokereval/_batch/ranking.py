"""Values and categories for arrays of hands."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._errors import PokerError, quote
from .._hands import BEST_HIGH, CATEGORY_FLOORS
from .arrays import card_array, common_shape, has_no_rows, integer_array, prepare_out, readable, row_name, run_batch

CHUNK_ROWS = 1 << 20
_CATEGORY_OF = np.repeat(np.arange(10, dtype=np.uint8), np.diff([0, *CATEGORY_FLOORS[1:], BEST_HIGH + 1]))


def evaluate(
    cards: ArrayLike, board: ArrayLike | None = None, *, out: NDArray[np.uint16] | None = None, workers: int = 1
) -> NDArray[np.uint16]:
    """The high value of each row of 5 to 7 cards, given together or as holes and boards."""
    if cards is None:
        raise TypeError("cards must be an array of cards, not None")
    arrays = card_array(cards, "cards"), card_array(board, "board")
    shape = common_shape(arrays[0].shape[:-1], arrays[1].shape[:-1])
    if has_no_rows(arrays[0]) and not isinstance(cards, str):
        shape = arrays[0].shape[:-1] or (0,)
    else:
        _core.check_hand_size(arrays[0].shape[-1] + arrays[1].shape[-1])
    values = prepare_out(out, shape, np.uint16, arrays)
    run_batch(_core.HighRanking(readable(arrays), shape), arrays, shape, values, workers, CHUNK_ROWS)
    return values[()] if out is None and not shape else values


def category(values: ArrayLike) -> NDArray[np.uint8]:
    """The `Category` number of each high value."""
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
