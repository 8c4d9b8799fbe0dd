"""Inputs that several test files use."""

import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parent / "cases" / name).read_text("utf-8").splitlines()]


def shared(name):
    """A path in the folder of public test files. The test is skipped where that isn't at hand."""
    if not os.environ.get("POKEREVAL_SHARED"):
        pytest.skip("POKEREVAL_SHARED is not set")
    return Path(os.environ["POKEREVAL_SHARED"], name)


def random_rows(rows, width, seed=0, deck=range(52)):
    """Rows of distinct cards, dealt by NumPy."""
    decks = np.tile(np.array(deck, np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(seed).permuted(decks, axis=1)[:, :width])


DECKS = {
    "full": range(52),
    "two suits": [card for card in range(52) if card % 4 in (1, 2)],
    "mostly spades": [card for card in range(52) if card % 4 == 3 or card % 5 == 0],
    "low ranks": [card for card in range(52) if card // 4 in (12, 0, 1, 2, 3, 4, 6)],
}


EMULATOR = os.environ.get("POKEREVAL_EMULATOR")  # "qemu" or "wine", from .ci/python-on
SLOWDOWN = 20 if EMULATOR == "qemu" else 1  # for limits on time
if EMULATOR:
    settings.register_profile("emulated", deadline=None, suppress_health_check=[HealthCheck.too_slow])
    settings.load_profile("emulated")


def run_python(*arguments, **environment):
    command, timeout = [sys.executable, *map(str, arguments)], 120 * SLOWDOWN
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=timeout)


def run_and_measure(code):
    """What the code prints in a new interpreter, and that process's peak resident bytes."""
    if sys.platform != "linux":
        pytest.skip("peak memory is read from /proc")
    if EMULATOR:
        pytest.skip("peak memory would be the emulator's")
    done = run_python("-c", f"{code}\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])")
    assert done.returncode == 0, done.stderr
    printed, _, kilobytes = done.stdout.rstrip().rpartition("\n")
    return printed, 1024 * int(kilobytes)


def peak_memory(function):
    """The lesser of two calls' peaks: tracemalloc also counts other threads, such as that of pytest-xdist."""
    return min(_traced_peak(function) for _ in range(2))


def _traced_peak(function):
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def force(monkeypatch, method):
    """Have every exact question about ranges answered by this method."""
    monkeypatch.setattr("pokereval._core.totals_if_small", lambda *_: None)
    monkeypatch.setattr("pokereval._equity.choice.cheapest_method", method)
