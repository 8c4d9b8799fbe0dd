import os

import pytest

from pokereval import _core
from support import HAS_AVX2

os.environ |= {"COLUMNS": "80", "PYTHONUTF8": "1"}  # the same printed output in any terminal


@pytest.fixture(params=["portable", "avx2"])
def kernel(request):
    """Run a test once on each set of kernels."""
    before = _core.active_kernel()
    if request.param == "avx2" and not HAS_AVX2:
        pytest.skip("this CPU has no AVX2")
    _core.use_kernel(request.param)
    yield request.param
    _core.use_kernel(before)
