"""What the equity functions return."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .. import _html
from .._errors import int_between
from .spot import Player, label


def method_note(trials: int, errors: Iterable[float] = ()) -> str:
    worst = max(errors, default=0)
    return f"Sampled {trials:,} deals{f'; standard error {worst:.3%}' if worst else ''}." if trials else "Exact."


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
    _players: tuple[Player, ...] = field(default=(), repr=False)

    def _columns(self, has_low: bool) -> dict[str, list[str]]:
        columns = {"Equity": self.equity, "Win": self.win, "Tie": self.tie}
        if has_low:
            columns = {"Equity": self.equity, "High": self.high, "Low": self.low, "Scoop": self.win}
        return {heading: [f"{share:.2%}" for share in shares] for heading, shares in columns.items()}

    def _repr_html_(self) -> str:
        columns = self._columns(has_low=bool(self.low.any()))
        rows = zip((label(player, 60) for player in self._players), *columns.values(), strict=False)
        return _html.table(["Player", *columns], rows, method_note(self.trials, self.stderr))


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
