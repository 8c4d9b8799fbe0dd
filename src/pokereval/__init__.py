"""Fast poker hand evaluation and equity."""

from . import batch
from ._core import active_kernel, evaluate, format_cards, parse_cards
from ._equity import equity
from ._equity.result import EquityResult
from ._errors import CardError, PokerError
from ._hands import Category, best_five, category, describe

__version__ = "0.1.0"

__all__ = [
    "CardError",
    "Category",
    "EquityResult",
    "PokerError",
    "active_kernel",
    "batch",
    "best_five",
    "category",
    "describe",
    "equity",
    "evaluate",
    "format_cards",
    "parse_cards",
]
