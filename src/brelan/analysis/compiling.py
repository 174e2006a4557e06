"""The one way that a kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Cached on disk, and free of the GIL so that a worker or a server can still answer."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # No folder for the cache can be written.
        return cast(F, numba.njit(nogil=True)(function))
