import pytest

from pokereval import _core


@pytest.fixture(params=["portable", "avx2"])
def kernel(request):
    """Run a test once on each set of kernels."""
    before = _core.active_kernel()
    try:
        _core.use_kernel(request.param)
    except ValueError:
        pytest.skip("this CPU has no AVX2")
    yield request.param
    _core.use_kernel(before)
