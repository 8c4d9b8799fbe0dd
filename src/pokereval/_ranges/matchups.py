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
from .packing import Floats

BOARDS = comb(48, 5)


class _Table(NamedTuple):
    masks: Masks
    wins: NDArray[np.uint32]
    rows: NDArray[np.intp]  # by combo
    examples: NDArray[np.intp]  # by row: one of its combos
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
    examples = np.empty(169, np.intp)
    examples[rows] = np.arange(1326)
    return _Table(masks, wins, rows, examples, renaming, high * (high - 1) // 2 + low)


def boards_won(mine: Masks, theirs: Masks) -> NDArray[np.uint32]:
    """The boards on which each of `mine` beats each of `theirs`; 0 where they share a card."""
    table = _table()
    rows, columns = table.masks.searchsorted(mine), table.masks.searchsorted(theirs)
    return table.wins.take(table.renamed[:, columns][table.renaming[rows]] + 1326 * table.rows[rows, None])


def against_combos(mine: Masks, theirs: Masks, weights: Floats) -> Floats:
    """The weighted boards that each of `mine` wins, loses and ties against `theirs`, in three rows."""
    won, lost = boards_won(mine, theirs), boards_won(theirs, mine).T
    boards = (mine[:, None] & theirs == 0) * np.uint32(BOARDS)
    return np.array([np.einsum("ij,j", counts, weights) for counts in (won, lost, boards - won - lost)])


def by_starting_hand(weights: Floats) -> Floats | None:
    """From a weight for each combo, that of each row's starting hand; None unless all its combos have the same."""
    table = _table()
    by_hand = weights.take(table.examples)
    return by_hand if np.array_equal(by_hand.take(table.rows), weights) else None


def against_starting_hands(mine: Masks, weights: Floats) -> Floats:
    """`against_combos` for the weights of `by_starting_hand`."""
    outcomes: Floats = np.einsum("oij,j->oi", _hand_against_hand(), weights)
    return outcomes.take(_table().rows.take(_table().masks.searchsorted(mine)), axis=1)


def against_every_combo(weights: Floats) -> Floats:
    """Two rows: each combo's share of the weight that it can face, and that weight."""
    by_hand = by_starting_hand(weights)
    if by_hand is None:
        shares: Floats = np.einsum("oij,j->oi", _combo_against_combo(), weights)
        return shares
    shares = np.einsum("oij,j->oi", _shares_by_hand(), by_hand)
    return np.asarray(shares.take(_table().rows, axis=1))


@cache
def _shares_by_hand() -> Floats:
    won, lost, tied = _hand_against_hand()
    return np.array([(won + tied / 2) / BOARDS, (won + lost + tied) / BOARDS])


@cache
def _combo_against_combo() -> Floats:
    """Each combo's equity against each, and whether the two can meet."""
    masks = _table().masks
    won, can_meet = boards_won(masks, masks).astype(float), masks[:, None] & masks == 0
    return np.array([(can_meet + (won - won.T) / BOARDS) / 2, can_meet])


@cache
def _hand_against_hand() -> Floats:
    """The boards that one combo of a starting hand wins, loses and ties against all those of another."""
    table = _table()
    mine = table.masks[table.examples]
    won, lost = boards_won(mine, table.masks), boards_won(table.masks, mine).T
    tied = (mine[:, None] & table.masks == 0) * np.uint32(BOARDS) - won - lost
    order = np.argsort(table.rows)
    starts = table.rows[order].searchsorted(np.arange(169))
    return np.add.reduceat(np.array([won, lost, tied], float)[..., order], starts, axis=-1)


def equity_against_random() -> Floats:
    """By combo index."""
    won, lost, _ = _hand_against_hand().sum(axis=-1)
    equity: Floats = 0.5 + (won - lost)[_table().rows] / (2 * BOARDS * comb(50, 2))
    return equity
