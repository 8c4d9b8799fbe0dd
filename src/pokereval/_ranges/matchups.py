"""The table of heads-up Hold'em matchups before the flop, which tables/preflop.py generates.

It has a row for one combo of each of the 169 starting hands, with the boards that it wins against each of the 1,326
combos. Any other combo uses its starting hand's row, with the suits renamed.
"""

from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .combos import Masks, cards_of, combo_masks

BOARDS = comb(48, 5)


class _Table(NamedTuple):
    masks: Masks
    wins: NDArray[np.uint32]
    rows: NDArray[np.intp]  # by combo
    renaming: NDArray[np.intp]  # by combo: the renaming of suits that makes it its row's combo
    renamed: NDArray[np.intp]  # by renaming and combo


@cache
def _table() -> _Table:
    masks = combo_masks(2, 0, 1326)
    ranks, suits = np.divmod(cards_of(masks, 2).astype(np.intp), 4)
    new_suits = np.array(list(permutations(range(4))))[:, suits]
    low, high = np.sort(4 * ranks + new_suits).transpose(2, 0, 1)
    suited = suits[:, 0] == suits[:, 1]
    rows = np.where(suited, 13 * ranks[:, 0] + ranks[:, 1], 13 * ranks[:, 1] + ranks[:, 0])
    renaming = np.argmax((new_suits[..., 0] == ~suited) & (new_suits[..., 1] == 0), axis=0)
    wins = np.load(Path(__file__).with_name("matchups.npy"))
    return _Table(masks, wins, rows, renaming, high * (high - 1) // 2 + low)


def boards_won(mine: Masks, theirs: Masks) -> NDArray[np.uint32]:
    """The boards on which each of `mine` beats each of `theirs`; 0 where they share a card."""
    table = _table()
    rows, columns = table.masks.searchsorted(mine), table.masks.searchsorted(theirs)
    return table.wins.take(table.renamed[:, columns][table.renaming[rows]] + 1326 * table.rows[rows, None])


def equity_against_random() -> NDArray[np.float64]:
    """By combo index."""
    table = _table()
    hands = np.empty(169, np.uint64)
    hands[table.rows] = table.masks
    lead = table.wins.sum(axis=1, dtype=np.int64) - boards_won(table.masks, hands).sum(axis=0, dtype=np.int64)
    equity: NDArray[np.float64] = 0.5 + lead[table.rows] / (2 * BOARDS * comb(50, 2))
    return equity
