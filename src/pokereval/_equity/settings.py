"""The settings that say how an equity question is to be answered."""

from collections.abc import Callable, Iterable
from contextlib import closing
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from .._errors import PokerError, quote, trial_count
from .._random import checked_rng
from .._types import Rng
from .._workers import Chunk, Result, in_order, in_order_on, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

METHODS = ("auto", "exact", "monte-carlo")
MOST_TRIALS = 10**12
LEAST_STDERR = 1e-6
LEAST_IN_FLIGHT, MOST_IN_FLIGHT = 6, 4096  # tasks on an executor; those past the stopping point are wasted

Progress: TypeAlias = Callable[[float], object]


class Settings:
    span = 0.0, 1.0  # the part of the whole job that the work in hand is
    _reported = 0.0

    def __init__(
        self,
        method: str,
        trials: int | None,
        stderr: float | None,
        rng: Rng,
        workers: int,
        executor: "Executor | None",
        progress: Progress | None,
    ) -> None:
        if not isinstance(method, str):
            raise TypeError(f"method must be text, not {type(method).__name__}")
        if method not in METHODS:
            raise PokerError(f"unknown method {quote(method)}; use one of {', '.join(METHODS)}")
        if stderr is not None and (isinstance(stderr, bool) or not isinstance(stderr, Real)):
            raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
        if stderr is not None and not LEAST_STDERR <= stderr <= 1:
            raise PokerError(f"stderr must be from {LEAST_STDERR:f} to 1, got {quote(stderr)}")
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be callable, not {type(progress).__name__}")
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise TypeError(f"executor must be a concurrent.futures executor, not {type(executor).__name__}")
        self.method, self.rng, self.threads = method, checked_rng(rng), thread_count(workers)
        self.trials = None if trials is None else trial_count(trials, MOST_TRIALS)
        self.stderr = None if stderr is None else float(stderr)
        self.executor, self._workers, self._progress = executor, workers, progress

    def results(self, run: Callable[[Chunk], Result], chunks: Iterable[Chunk], chunk_seconds: float) -> "closing[Any]":
        """Each chunk's result in order, from wherever the caller wants the work done."""
        if self.executor is None:
            return closing(in_order(run, chunks, self.threads))
        in_flight = min(max(LEAST_IN_FLIGHT, 2 * int(self._workers)), MOST_IN_FLIGHT)
        return closing(in_order_on(self.executor, run, chunks, chunk_seconds, in_flight))

    def report(self, fraction: float) -> None:
        """Pass on progress within `span`. What the caller hears only ever grows."""
        whole = float(self.span[0] + (self.span[1] - self.span[0]) * fraction)
        if self._progress is not None and self._reported < whole < 1:
            self._reported = whole
            self._progress(whole)

    def finish(self) -> None:
        if self._progress is not None:
            self._progress(1.0)
