"""Choosing between an exact method and sampling, by the size of the job, and running the former."""

from contextlib import closing
from functools import partial
from typing import Any

from .. import _core
from .._errors import PokerError
from .._ranges.weights import Floats
from .exact import CHUNK_SECONDS, Method, cheapest_method
from .sampling import Sampler
from .settings import Settings
from .spot import NO_JOINT_DEAL, NoDealError, Spot

AUTO_SECONDS = 1.0
MOST_SECONDS = 3600.0
UNITS = {"years": 3.156e7, "days": 86400, "hours": 3600, "minutes": 60}


def choose(
    spot: Spot, settings: Settings, grouping: int = _core.BY_PLAYER, player: int = 0, jobs: int = 1
) -> Method | Sampler:
    """How to answer this spot, which is one of `jobs` like it."""
    if settings.method == "monte-carlo":
        return _unless_endless(Sampler(spot), settings)
    exact = cheapest_method(spot, grouping, player)
    seconds = exact.seconds * jobs
    sampler = None if exact.surely_deals else Sampler(spot)  # it finds out sooner if there is no deal
    if settings.method == "exact" and seconds > MOST_SECONDS:
        raise PokerError(f"an exact answer would take about {_in_words(seconds)}; use the method monte-carlo")
    if settings.method == "exact" or seconds <= AUTO_SECONDS:
        return exact
    sampler = sampler or Sampler(spot)
    if exact.seconds < min(sampler.seconds(settings), MOST_SECONDS / jobs):
        return exact
    return _unless_endless(sampler, settings)


def _unless_endless(sampler: Sampler, settings: Settings) -> Sampler:
    if settings.trials is None and settings.stderr is None and sampler.seconds(settings) > MOST_SECONDS:
        raise PokerError(
            f"these ranges seldom fit together, so sampling would take about {_in_words(sampler.seconds(settings))}; "
            "say when to stop with trials or stderr"
        )
    return sampler


def _run(method: Method, chunk: tuple[Any, float]) -> tuple[Floats, float]:
    return method.run(chunk[0]), chunk[1]


def exact_totals(method: Method, settings: Settings) -> Floats:
    totals = method.blank_totals()
    if method.seconds < 2 * CHUNK_SECONDS:  # not worth sharing out
        results = closing(_run(method, chunk) for chunk in method.chunks())
    else:
        results = settings.results(partial(_run, method), method.chunks(), CHUNK_SECONDS)
    with results as parts:
        for more, done in parts:
            totals += more
            settings.report(done)
    if not totals.max() > 0:
        raise NoDealError(NO_JOINT_DEAL)
    return totals.clip(min=0)


def _in_words(seconds: float) -> str:
    name, size = next((name, size) for name, size in UNITS.items() if seconds > 2 * size)
    return f"{seconds / size:,.0f} {name}" if seconds < 1e13 else f"{seconds / size:.0e} {name}"
