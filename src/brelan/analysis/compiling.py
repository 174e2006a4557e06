"""Numba compilation, with a disk cache that is invalidated when any imported source changes."""

import hashlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# A regex, since parsing each file would add half a second to start-up. Extra matches are harmless.
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.+)", re.MULTILINE)


def compiled(function: F) -> F:
    """`numba.njit`, releasing the GIL so that a worker or a server can still answer."""
    try:
        kernel: Any = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # No folder for the cache can be written.
        return cast(F, numba.njit(nogil=True)(function))
    # Numba watches only the function's own file, yet inlines callees and constants from others.
    index = kernel._cache._cache_file
    digest = _digest(Path(inspect.getfile(function)), function.__module__)
    index._source_stamp = index._source_stamp, digest
    return cast(F, kernel)


@cache
def _digest(file: Path, module: str) -> str:
    """A hash of a module, and of all in its package that it imports, however indirectly."""
    package = module.partition(".")[0]
    root = file.parents[module.count(".") + (file.stem == "__init__")]
    sources: dict[Path, bytes] = {}
    waiting = [file]
    while waiting:
        path = waiting.pop()
        if path in sources or not path.is_file():
            continue
        sources[path] = path.read_bytes()
        for origin, names in _IMPORT.findall(sources[path].decode()):
            parts = origin.lstrip(".").split(".")
            dots = len(origin) - len(origin.lstrip("."))
            for name in ["", *re.findall(r"[\w.]+", names)]:
                if dots or (origin or name).partition(".")[0] == package:
                    found = (path.parents[dots - 1] if dots else root).joinpath(
                        *parts, *name.split(".")
                    )
                    waiting += [found.with_suffix(".py"), found / "__init__.py"]
    return hashlib.sha256(b"\0".join(sources[path] for path in sorted(sources))).hexdigest()
