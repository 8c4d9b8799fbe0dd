"""What importing costs."""

import subprocess
import sys


def added_seconds(setup, statement, rounds=15):
    """The best time of `statement` in a new interpreter that has run `setup`."""
    code = f"import time; {setup}; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(rounds))


# By name: the setup, the statement, and the most seconds that it may take.
STARTUP = {
    "Import, beyond NumPy": ("import numpy", "import pokereval", 0.025),
    "First Omaha call": ("import pokereval as pe", "pe.evaluate_omaha('AsKsQdJd', '2h7hJh')", 0.05),
}
