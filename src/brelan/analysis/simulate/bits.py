"""What the compiled kernels share: single machine instructions, and a stream of random words."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from brelan.analysis.compiling import compiled

_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic
_WORD, _DOUBLE_WORD = ir.IntType(64), ir.IntType(128)
_UNARY = numba.int64(numba.int64)

_GAMMA, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


@_intrinsic
def lowest_bit(_context: Any, word: Any) -> Any:
    """The place of the lowest bit that is set, in a word that has one."""
    return _UNARY, lambda _c, code, _s, args: code.cttz(args[0], ir.IntType(1)(1))


@_intrinsic
def highest_bit(_context: Any, word: Any) -> Any:
    """The place of the highest bit that is set, in a word that has one."""

    def emit(_c: Any, code: Any, _s: Any, args: Any) -> Any:
        return code.xor(code.ctlz(args[0], ir.IntType(1)(1)), _WORD(63))

    return _UNARY, emit


@_intrinsic
def bits_set(_context: Any, word: Any) -> Any:
    return _UNARY, lambda _c, code, _s, args: code.ctpop(args[0])


@_intrinsic
def draw(_context: Any, word: Any, sides: Any) -> Any:
    """Multiply-shift: a number below `sides`, and the low word, for further draws."""
    pair = numba.types.UniTuple(numba.int64, 2)  # type: ignore[no-untyped-call]

    def emit(context: Any, code: Any, _s: Any, args: Any) -> Any:
        product = code.mul(*(code.zext(arg, _DOUBLE_WORD) for arg in args))
        halves = code.lshr(product, _DOUBLE_WORD(64)), product
        return context.make_tuple(code, pair, [code.trunc(half, _WORD) for half in halves])

    return pair(numba.int64, numba.int64), emit


@compiled
def random_word(key: int, place: int) -> int:
    """SplitMix64 with random access: word `place`, from 0, of the stream that `key` seeds.

    The arithmetic is unsigned, since the compiler may assume that signed words never overflow.
    """
    word = numba.uint64(key) + numba.uint64(place + 1) * numba.uint64(_GAMMA)
    word = (word ^ word >> numba.uint64(30)) * numba.uint64(_FIRST)
    word = (word ^ word >> numba.uint64(27)) * numba.uint64(_SECOND)
    return int(numba.int64(word ^ word >> numba.uint64(31)))
