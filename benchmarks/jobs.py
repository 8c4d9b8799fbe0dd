"""Every job, in the report's order."""

import importlib

from .comparison import JOBS

for module in (
    "holdem",
    "omaha",
    "equity",
    "ranges",
    "simulations",
    "suit_index",
    "hits",
    "game",
    "open_spiel",
    "callers",
):
    importlib.import_module(f".{module}", __package__)

__all__ = ["JOBS"]
