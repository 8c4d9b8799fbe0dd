# The choice among the sets of batch kernels.

from pokereval._native.common.c_kernels cimport pe_kernels, pe_portable_kernels, pe_ranker, pe_vector_kernels

import os


cdef const pe_kernels *kernels = &pe_portable_kernels


cdef inline pe_ranker ranker(bint is_omaha, bint low) noexcept nogil:
    if is_omaha:
        return kernels.omaha_low if low else kernels.omaha
    return kernels.low if low else kernels.high


def available_kernels():
    """The names of the kernels that this build can run on this machine, the fastest first."""
    cdef const pe_kernels *vector = pe_vector_kernels()
    return ("portable",) if vector == NULL else (vector.name.decode("ascii"), "portable")


def use_kernel(str name):
    """Switch to the named kernels, or with "auto" to the fastest that this machine runs."""
    global kernels
    names = available_kernels()
    if name != "auto" and name not in names:
        fault = ", which this build can't run here" if name in ("avx2", "neon") else ""
        raise ValueError(f"POKEREVAL_KERNEL is {name!r}{fault}; use {', '.join(['auto', *names[:len(names) - 1]])} "
                         "or portable")
    kernels = &pe_portable_kernels if "portable" in (name, names[0]) else pe_vector_kernels()


def active_kernel():
    """The batch kernels in use: "avx2", "neon" or "portable". The variable POKEREVAL_KERNEL chooses at import."""
    return kernels.name.decode("ascii")


use_kernel(os.environ.get("POKEREVAL_KERNEL", "").strip().lower() or "auto")
