"""Fast poker hand evaluation and equity."""

from . import batch
from ._core import active_kernel, evaluate, evaluate_low, evaluate_omaha, evaluate_omaha_low, format_cards, parse_cards
from ._equity import equity
from ._equity.result import EquityResult
from ._errors import CardError, PokerError
from ._hands import Category, best_five, category, describe, describe_low
from ._variants import Variant

__version__ = "0.1.0"

__all__ = [
    "CardError",
    "Category",
    "EquityResult",
    "PokerError",
    "Variant",
    "active_kernel",
    "batch",
    "best_five",
    "category",
    "describe",
    "describe_low",
    "equity",
    "evaluate",
    "evaluate_low",
    "evaluate_omaha",
    "evaluate_omaha_low",
    "format_cards",
    "parse_cards",
]
