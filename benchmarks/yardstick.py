"""Time pokereval.batch.evaluate beside the classic scalar C loop, on the same million random rows.

The loop's tables have real sizes and random contents: it measures time and ranks nothing.
Usage: python benchmarks/yardstick.py
"""

import ctypes
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

ROWS = 1_000_000


def random_rows(rows, width, seed=1):
    decks = np.tile(np.arange(52, dtype=np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(seed).permuted(decks, axis=1)[:, :width])


def scalar_loop(cards):
    """A function that runs the C loop once over `cards`."""
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".c"), f"{folder}/yardstick.so"
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", library], check=True)
        loop = ctypes.CDLL(library).yardstick
    rng = np.random.default_rng(0)
    rank, suit = np.divmod(np.arange(52, dtype=np.uint64), np.uint64(4))
    keys = rng.integers(2**32, size=13, dtype=np.uint64)[rank] + (1 << (48 + 4 * suit))
    tables = [rng.integers(2**16, size=size, dtype=np.uint16) for size in (8192, 65536, 8192)]
    arrays = [np.empty(len(cards), np.uint16), keys, 1 << (16 * suit + rank), *tables]
    pointers = [array.ctypes.data_as(ctypes.c_void_p) for array in (cards, *arrays)]
    return lambda: loop(pointers[0], ctypes.c_size_t(len(cards)), *pointers[1:])


def best_times(*jobs, rounds=30):
    """Each job's shortest time, taken in turns so that a noisy machine treats them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


if __name__ == "__main__":
    import pokereval

    cards, out = random_rows(ROWS, 7), np.empty(ROWS, np.uint16)
    ours, theirs = best_times(lambda: pokereval.batch.evaluate(cards, out=out), scalar_loop(cards))
    print(f"pokereval {ROWS / ours / 1e6:.0f} M/s, yardstick {ROWS / theirs / 1e6:.0f} M/s: {theirs / ours:.2f}x")
