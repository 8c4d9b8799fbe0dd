# The choice among the sets of batch kernels.

from pokereval._native.common.c_kernels cimport pe_avx2_kernels, pe_kernels, pe_portable_kernels, pe_ranker

import os


cdef const pe_kernels *kernels = &pe_portable_kernels


cdef inline pe_ranker ranker(bint is_omaha, bint low) noexcept nogil:
    if is_omaha:
        return kernels.omaha_low if low else kernels.omaha
    return kernels.low if low else kernels.high


def use_kernel(str name):
    """Switch to the "portable" or "avx2" kernels, or with "auto" to the fastest that this CPU runs."""
    global kernels
    if name not in ("auto", "avx2", "portable"):
        raise ValueError(f"POKEREVAL_KERNEL is {name!r}; use auto, avx2 or portable")
    if name == "avx2" and pe_avx2_kernels() == NULL:
        raise ValueError("POKEREVAL_KERNEL is 'avx2', which this CPU lacks; use auto or portable")
    kernels = &pe_portable_kernels if name == "portable" or pe_avx2_kernels() == NULL else pe_avx2_kernels()


def active_kernel():
    """The batch kernels in use: "avx2" or "portable". The variable POKEREVAL_KERNEL chooses at import."""
    return kernels.name.decode("ascii")


use_kernel(os.environ.get("POKEREVAL_KERNEL", "").strip().lower() or "auto")
