"""A job, the contenders that run it, and how they are timed."""

import importlib
import operator
import os
import sys
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Contender:
    name: str
    run: Callable[[], Any]
    answer: Callable[[Any], Any] | None = lambda result: result  # the result in comparable form; None if it has none
    items: int = 1  # hands or spots in one run
    target: float | None = None  # the least ratio of our speed to this one's


@dataclass
class Comparison:
    ours: Contender
    peers: list[Contender] = field(default_factory=list)
    agree: Callable[[Any, Any], bool] = operator.eq

    @property
    def contenders(self):
        return [self.ours, *self.peers]

    def agrees_with(self, peer):
        return (
            None
            if peer.answer is None
            else bool(self.agree(self.ours.answer(self.ours.run()), peer.answer(peer.run())))
        )


JOBS: dict[str, Callable[[], Comparison]] = {}


def job(name):
    """Register a function that sets up a comparison."""
    return lambda setup: JOBS.setdefault(name, setup)


def calls(function, hands):
    """Something that calls `function` with each tuple of arguments, with as little around the call as Python allows."""
    names = ", ".join(f"a{place}" for place in range(len(hands[0])))
    items = hands if len(hands[0]) > 1 else [hand[0] for hand in hands]
    return eval(f"lambda f=f: [f({names}) for {names} in items]", {"f": function, "items": items})


def shared_folder():
    """The folder of outside material, or None."""
    return Path(os.environ["POKEREVAL_SHARED"]) if os.environ.get("POKEREVAL_SHARED") else None


def yardstick(cards, target):
    """The scalar C loop on these seven-card rows, in a list that is empty where the loop isn't at hand."""
    if shared_folder() is None:
        return []
    sys.path.append(str(shared_folder() / "yardstick"))
    loop = importlib.import_module("yardstick").scalar_loop(cards)
    return [Contender("yardstick", loop, answer=None, items=len(cards), target=target)]


def seconds_per_item(contenders, budget):
    """Each contender's best time, taken in turns for at least `budget` seconds and three rounds."""
    repeats = [max(1, int(0.01 / timeit.timeit(contender.run, number=1))) for contender in contenders]
    best = [float("inf")] * len(contenders)
    deadline, rounds = time.perf_counter() + budget, 0
    while rounds < 3 or time.perf_counter() < deadline:
        for place, (contender, number) in enumerate(zip(contenders, repeats, strict=True)):
            best[place] = min(best[place], timeit.timeit(contender.run, number=number) / number / contender.items)
        rounds += 1
    return best
