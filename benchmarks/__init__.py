"""Speed beside the peers. `python -m benchmarks` prints the report; `pytest benchmarks` runs the same jobs."""
