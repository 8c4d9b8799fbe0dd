"""What the equity functions return."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._errors import int_between


@dataclass(frozen=True, eq=False)
class EquityResult:
    """The outcome of `equity`. Each array has an entry for each player."""

    equity: NDArray[np.float64]
    """The mean share of the pot; sums to 1."""
    win: NDArray[np.float64]
    """The chance of taking the whole pot: a scoop in hi-lo."""
    tie: NDArray[np.float64]
    """The chance of taking a part of the pot."""
    high: NDArray[np.float64]
    """The part of `equity` won by the high hand."""
    low: NDArray[np.float64]
    """The part of `equity` won by the low hand."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`; zeros when exact."""
    exact: bool
    """Whether every deal was counted."""
    trials: int
    """The number of deals sampled; 0 when exact."""


@dataclass(frozen=True, eq=False)
class ComboEquity:
    """The outcome of `equity_by_combo`. Each array has an entry for each of the player's combos that can be dealt."""

    combos: NDArray[np.uint8]
    """The cards, the highest first."""
    probability: NDArray[np.float64]
    """The chance that the player holds the combo, given the other players' ranges; sums to 1."""
    equity: NDArray[np.float64]
    """The player's mean share of the pot when holding it."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`; zeros when exact."""
    exact: bool
    trials: int


@dataclass(frozen=True, eq=False)
class CategoryOdds:
    """The outcome of `category_odds`. Each array has an entry for each `Category`."""

    probability: NDArray[np.float64]
    """The chance that the player's high hand ends in the category; sums to 1."""
    stderr: NDArray[np.float64]
    """The standard error of `probability`; zeros when exact."""
    exact: bool
    trials: int


@dataclass(frozen=True, eq=False)
class NextCardEquity:
    """The outcome of `equity_by_next_card`. Each array has an entry for each card that can come."""

    cards: NDArray[np.uint8]
    equity: NDArray[np.float64]
    """By card and player: the mean share of the pot once that card has come."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`; zeros when exact."""
    exact: bool
    trials: int

    def outs(self, player: int = 0) -> tuple[int, ...]:
        """The cards after which no other player has more equity than this one."""
        mine = self.equity[:, int_between(player, "player", 0, self.equity.shape[1] - 1)]
        return tuple(self.cards[mine >= self.equity.max(axis=1) - 1e-12].tolist())
