"""Has the C library hand the solver's large arrays back to the system."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From glibc's malloc.h.
_LARGE = 4 * 2**20  # Bytes.


def return_freed_memory() -> None:
    """Left alone, glibc raises its thresholds to the largest array yet freed, and each thread then keeps 50 MB."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)
