"""Many hands at once, as NumPy arrays.

Cards run along the last axis and the leading axes broadcast. Any integer dtype and any strides work, no array is
copied, and every row is checked. `workers=-1` uses every core. After an error the contents of `out` are unspecified.
"""

from ._batch.cards import deal, parse_cards
from ._batch.naming import combo_index, combos, format_cards, starting_hand
from ._batch.ranking import category, evaluate, evaluate_low, evaluate_omaha, evaluate_omaha_low
from ._batch.showdowns import equity, showdown
from ._batch.strength import strength

__all__ = [
    "category",
    "combo_index",
    "combos",
    "deal",
    "equity",
    "evaluate",
    "evaluate_low",
    "evaluate_omaha",
    "evaluate_omaha_low",
    "format_cards",
    "parse_cards",
    "showdown",
    "starting_hand",
    "strength",
]
