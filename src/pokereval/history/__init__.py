"""Reading, replaying and writing hands in the Poker Hand History format: `.phh` for one, `.phhs` for many."""

from .._errors import HistoryError, HistoryWarning
from ._reading import load, loads
from ._record import Record
from ._writing import dumps

__all__ = ["HistoryError", "HistoryWarning", "Record", "dumps", "load", "loads"]
