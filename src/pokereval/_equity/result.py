"""What the equity functions return."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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
