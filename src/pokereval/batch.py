"""Many hands at once, as NumPy arrays.

Cards run along the last axis and the leading axes broadcast. Any integer dtype and any strides work, no array is
copied, and every row is checked. `workers=-1` uses every core. After an error the contents of `out` are unspecified.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._batch.cards import deal, parse_cards
from ._batch.classes import classify
from ._batch.naming import combo_index, combos, format_cards, starting_hand
from ._batch.ranking import category, evaluate, evaluate_low, evaluate_lowball, evaluate_omaha, evaluate_omaha_low
from ._batch.showdowns import equity, showdown
from ._batch.suit_index import SuitIndex
from ._late import late_import as _late_import

__all__ = [
    "SuitIndex",
    "against_range",
    "category",
    "classify",
    "combo_index",
    "combos",
    "deal",
    "deal_holes",
    "equity",
    "evaluate",
    "evaluate_low",
    "evaluate_lowball",
    "evaluate_omaha",
    "evaluate_omaha_low",
    "format_cards",
    "parse_cards",
    "showdown",
    "starting_hand",
    "strength",
    "strength_histogram",
]

# These need ranges, which are imported when they are first used.
_LATE = {
    "against_range": "solver_tables",
    "deal_holes": "deal_holes",
    "strength": "strength",
    "strength_histogram": "solver_tables",
}

if _TYPE_CHECKING:
    from ._equity.deal_holes import deal_holes
    from ._equity.solver_tables import against_range, strength_histogram
    from ._equity.strength import strength
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(_late_import(f"{__package__}._equity.{_LATE[name]}"), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE})
