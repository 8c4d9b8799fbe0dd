"""A hand's steps as a chain that never changes, so that a copy or a view costs the same however many there are."""

from collections.abc import Iterable
from typing import TypeAlias

from ._cards import Hole

Step: TypeAlias = tuple[str, int | None, int | None, Hole]  # an event, in chips
Log: TypeAlias = "tuple[Log, Step] | None"  # the earlier steps, and the last


def listed(log: Log) -> list[Step]:
    steps = []
    while log:
        log, step = log
        steps.append(step)
    return steps[::-1]


def chained(steps: Iterable[Step]) -> Log:
    log: Log = None
    for step in steps:
        log = log, step
    return log
