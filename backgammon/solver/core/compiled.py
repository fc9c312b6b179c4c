"""Decorators that compile plain loops to machine code, which is cached between starts."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from ..cache import cache_folder

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., object])

# These options let sums be reordered and so vectorised. Infinities keep their meaning.
_OPTIONS: dict[str, Any] = {
    "fastmath": {"reassoc", "contract", "nsz", "nnan"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
_CONFIG: Any = numba.config  # The type checker cannot see its attributes, which are made at run time.


def kernel(function: Function) -> Function:
    """Compiles a function when it is first called, unless an earlier start has cached its code."""
    folder, hosts_folder = cache_folder(), _CONFIG.CACHE_DIR
    compile_ = numba.njit(**_OPTIONS, nogil=True, cache=folder is not None)
    _CONFIG.CACHE_DIR = str(folder)  # Numba reads this once for each function, and a host may have its own.
    try:
        return cast(Function, compile_(function))
    finally:
        _CONFIG.CACHE_DIR = hosts_folder


def maker(function: Function) -> Function:
    """Lets kernels call a function that makes arrays."""
    return register_jitable(**_OPTIONS)(function)


def helper(function: Function) -> Function:
    """Lets kernels call a function that makes no array. It counts no references, which makes it far quicker."""
    return register_jitable(**_OPTIONS, _nrt=False)(function)


@helper
def larger(a: np.float32, b: np.float32) -> np.float32:
    """Replaces Numba's `max`, which like its `min` checks for NaN and so stops a loop from being vectorised."""
    return a if a > b else b  # noqa: FURB136


@helper
def smaller(a: np.float32, b: np.float32) -> np.float32:
    return a if a < b else b  # noqa: FURB136
