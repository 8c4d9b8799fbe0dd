"""What charts and commands both say about a breakdown."""

import numpy as np

from .._ranges import grid
from .._ranges.weights import Floats
from .result import ComboEquity, NextCardEquity, method_note

LEAST_FULL_TINT = 0.05  # so that tiny changes, and noise, stay pale


def changes(result: NextCardEquity, player: int) -> tuple[float, Floats, Floats]:
    """The player's present equity, each card's change to it, and that change on a scale from -1 to 1."""
    now = float(result.probability @ result.equity[:, player])
    change = result.equity[:, player] - now
    return now, change, change / max(np.abs(change).max(), LEAST_FULL_TINT)


def next_card_note(result: NextCardEquity) -> str:
    if result.exact:
        return method_note(0)
    return f"Sampled {result.trials:,} deals; a card's standard error is up to {result.stderr.max():.2%}."


def starting_hands_note(result: ComboEquity) -> str:
    """How the equities of a Hold'em range and of its starting hands were found."""
    note = method_note(result.trials, [result._overall_stderr])
    if result.exact:
        return note
    worst = np.nanmax(grid.error_grid(result.combos, result.probability, result.stderr))
    return f"{note} A starting hand's is up to {worst:.2%}."
