"""Print the aarch64 instructions that each kernel runs for a row, counted under qemu, which says nothing about time.

Usage: python -m benchmarks.instructions. It needs what .ci/python-on needs, and heeds COMPILER.
"""

import ctypes
import gc
import os
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON_ON_ARM = [HERE.parent / ".ci/python-on", "arm"]
SIZES = (1 << 16, 1 << 18)  # the difference between their counts leaves out a call's set-up

SEVEN_CARDS, YARDSTICK = "`batch.evaluate`, 7 cards", "The yardstick loop, 7 cards"
# NEON should run at most one in so many of the portable kernel's instructions.
TARGETS = {
    SEVEN_CARDS: 3,
    "`batch.evaluate_omaha`": 2,
    "`batch.evaluate_omaha_low`": 2,
    "`batch.deal`, 7 cards": None,
    "`equity`, sampled Hold'em ranges": 2,
    "`equity`, sampled `AA**` v `KK**`": 2,
}


def calls(rows, library):
    """The calls of TARGETS, in its order, and then the yardstick."""
    import numpy as np

    import pokereval as pe

    cards = pe.batch.deal(rows, 9, rng=1)
    seven, hole, board = cards[:, :7].copy(), cards[:, :4].copy(), cards[:, 4:].copy()
    sample = partial(pe.equity, method="monte-carlo", trials=rows, rng=1)

    # Only the suit counters steer the yardstick, so its other tables may be empty.
    keys = np.array([1 << 48 + 4 * (card % 4) for card in range(52)], np.uint64)
    tables = [np.zeros(52, np.uint64), *(np.zeros(size, np.uint16) for size in (8192, 65536, 8192))]
    first, *rest = (array.ctypes for array in (seven, np.empty(rows, np.uint16), keys, *tables))
    return [
        partial(pe.batch.evaluate, seven),
        partial(pe.batch.evaluate_omaha, hole, board),
        partial(pe.batch.evaluate_omaha_low, hole, board),
        partial(pe.batch.deal, rows, 7, rng=1),
        partial(sample, ["QQ+,AKs", "22+,A2s+,KTs+,AJo+"]),
        partial(sample, ["AA**", "KK**"], variant="omaha"),
        partial(ctypes.CDLL(library).yardstick, first, ctypes.c_size_t(rows), *rest),
    ]


def run_in_guest(library):
    """Each getppid makes the plugin print its count."""
    gc.disable()
    for small, large in zip(*(calls(rows, library) for rows in SIZES), strict=True):
        small()  # for late imports and caches
        os.getppid()
        small()
        os.getppid()
        large()
        os.getppid()


def output(*command, **environment):
    return subprocess.check_output(command, env=os.environ | environment, cwd=HERE.parent, text=True)


def build(folder):
    """The plugin for the host, and the yardstick for the guest by the compiler that builds the package."""
    plugin, library = f"{folder}/plugin.so", f"{folder}/yardstick.so"
    major = re.search(r"version (\d+)", output("qemu-aarch64", "--version"))[1]
    clang = os.environ.get("COMPILER") == "clang"
    compiler = ["clang", "--target=aarch64-linux-gnu"] if clang else ["aarch64-linux-gnu-gcc"]
    flags = ["-O3", "-shared", "-fPIC"]
    output("cc", *flags, f"-DQEMU_MAJOR={major}", HERE / "instructions.c", "-o", plugin)
    output(*compiler, *flags, HERE / "yardstick.c", "-o", library)
    return plugin, library


def count(kernel, plugin, library):
    """Instructions for a row, by call."""
    code = f"from benchmarks.instructions import run_in_guest; run_in_guest({library!r})"
    steady = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    printed = output(*PYTHON_ON_ARM, "-c", code, POKEREVAL_KERNEL=kernel, QEMU_PLUGIN=plugin, **steady)
    totals = list(map(int, printed.split()))
    return {
        name: ((end - middle) - (middle - start)) / (SIZES[1] - SIZES[0])
        for name, start, middle, end in zip([*TARGETS, YARDSTICK], totals[::3], totals[1::3], totals[2::3], strict=True)
    }


def table(neon, portable):
    def row(name, ours, theirs, target, met):
        verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
        return f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} | {verdict} |"

    yield "| Instructions for a row | NEON | Portable | Ratio | Target |"
    yield "|---|--:|--:|--:|---|"
    for name, parts in TARGETS.items():
        ours, theirs = neon[name], portable[name]
        yield row(name, ours, theirs, parts and f"at most 1/{parts}", parts and ours * parts <= theirs)
    ours, theirs = neon[SEVEN_CARDS], portable[YARDSTICK]
    yield row("7 cards, with the yardstick loop in place of portable", ours, theirs, "below 1", ours < theirs)


def main():
    output(*PYTHON_ON_ARM, "-c", "")  # installs qemu and the compilers
    with tempfile.TemporaryDirectory() as folder:
        built = build(folder)
        print(*table(count("neon", *built), count("portable", *built)), sep="\n")


if __name__ == "__main__":
    main()
