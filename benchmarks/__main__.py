"""Time pokereval beside its peers on the same input, and check that the answers agree."""

import argparse
import platform
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pokereval as pe

from .jobs import JOBS
from .startup import STARTUP, added_seconds


def duration(seconds):
    unit, size = next((unit for unit in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)] if seconds >= unit[1]), ("ns", 1e-9))
    return f"{seconds / size:.3g} {unit}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def times(ratio):
    return f"1/{1 / ratio:,.0f}" if ratio < 0.1 else f"{ratio:,.{2 if ratio < 10 else 0}f}x"


def print_setting():
    groups = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["dependency-groups"]
    packages = ["numpy", *(name for name in groups["bench"] if isinstance(name, str) and "pytest" not in name), "numba"]
    print(f"{platform.machine()}, Python {platform.python_version()}, {pe.active_kernel()} kernel")
    print(", ".join(f"{name} {version(name)}" for name in packages), end="\n\n")


def compare(name, seconds):
    """Print a job's rows. Return the targets that it missed, and whether every answer agreed."""
    comparison = JOBS[name]()
    first_seconds, agreements = comparison.first_runs()
    ours, *theirs = comparison.seconds_per_item(first_seconds, seconds)
    heading, missed = (name, duration(ours)), []
    if not theirs:
        row(*heading, *[""] * 4)
    for peer, taken, agreed in zip(comparison.peers, theirs, agreements, strict=True):
        ratio = taken / ours
        if peer.target and ratio < peer.target:
            missed.append(f"{name}: {times(ratio)} beside {peer.name}, short of {times(peer.target)}")
        answers = {True: "agree", False: "DIFFER", None: ""}[agreed]
        row(*heading, peer.name, duration(taken), times(ratio), answers)
        heading = "", ""
    return missed, False not in agreements


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the jobs whose names hold one of these")
    parser.add_argument("--seconds", type=float, default=3, help="the least time to spend on a job")
    arguments = parser.parse_args()

    def chosen(names):
        return [name for name in names if any(word.lower() in name.lower() for word in arguments.words or [""])]

    print_setting()
    row("Job", "pokereval", "Peer", "Peer's time", "Ratio", "Answers")
    row("---", "--:", "---", "--:", "--:", "---")
    outcomes = [compare(name, arguments.seconds) for name in chosen(JOBS)]
    missed = [target for targets, _ in outcomes for target in targets]
    for name in chosen(STARTUP):
        setup, statement, limit = STARTUP[name]
        taken = added_seconds(setup, statement)
        row(name, duration(taken), "", "", "", "")
        if taken > limit:
            missed.append(f"{name}: {duration(taken)}, over {duration(limit)}")
    print("", *(f"Missed a target. {target}" for target in missed), sep="\n")
    sys.exit(0 if all(agreed for _, agreed in outcomes) else "Some answers differ.")


if __name__ == "__main__":
    main()
