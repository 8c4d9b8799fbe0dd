"""A hand's events, kept so that a copy costs the same however many there are."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from ._cards import Hole

Step: TypeAlias = tuple[str, int | None, int | None, Hole]  # an event, in chips


class Log:
    """A list that only grows. A copy reads the start of the original's list until it has a step of its own to add."""

    __slots__ = ("_borrowed", "_steps")

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._steps = list(steps)
        self._borrowed: int | None = None  # how many steps are this log's, while the list is another's

    def append(self, step: Step) -> None:
        if self._borrowed is not None:
            self._steps, self._borrowed = self._steps[: self._borrowed], None
        self._steps.append(step)

    def extend(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.append(step)

    def copy(self) -> "Log":
        twin = Log()
        twin._steps, twin._borrowed = self._steps, len(self._steps) if self._borrowed is None else self._borrowed
        return twin

    def __iter__(self) -> Iterator[Step]:
        return islice(self._steps, self._borrowed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (list(self),)
