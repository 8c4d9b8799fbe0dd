"""The report's jobs under pytest-benchmark, for following our own times from one change to the next."""

import pytest

from .jobs import JOBS


@pytest.mark.parametrize("name", [name for name in JOBS if not name.startswith("Cluster")])
def test_speed(benchmark, name):
    comparison = JOBS[name]()
    benchmark.group = name.split(",")[0]
    benchmark.extra_info["items"] = comparison.ours.items
    benchmark(comparison.ours.run)
    assert False not in comparison.first_runs()[1]
