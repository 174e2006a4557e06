"""SIMD intrinsics on whole rows of weights. Numba's own loops take three times as long."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

WIDTH = 32  # Hidden units.

_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic
_ROW = ir.VectorType(ir.FloatType(), WIDTH)


def _rows(context: Any, code: Any, signature: Any, args: Any) -> list[Any]:
    """Pointers to the rows that two pairs of arguments name: a C-ordered array, and an index."""
    arrays = (context.make_array(signature.args[n])(context, code, args[n]) for n in (0, 2))
    return [
        code.gep(code.bitcast(array.data, _ROW.as_pointer()), [index])
        for array, index in zip(arrays, args[1::2], strict=True)
    ]


@_intrinsic
def add_row(_context: Any, sums: Any, to: Any, weights: Any, row: Any) -> Any:
    """`sums[to] += weights[row]`."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> None:
        rows = _rows(context, code, signature, args)
        code.store(code.fadd(*(code.load(each, align=4) for each in rows)), rows[0], align=4)

    return numba.void(sums, numba.int64, weights, numba.int64), emit


@_intrinsic
def relu_dot(_context: Any, sums: Any, of: Any, weights: Any, row: Any) -> Any:
    """`maximum(sums[of], 0) @ weights[row]`, added by halves so that every machine agrees."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        values, by = (code.load(each, align=4) for each in _rows(context, code, signature, args))
        zero = ir.Constant(_ROW, None)
        setup = code.fmul(code.select(code.fcmp_ordered(">", values, zero), values, zero), by)
        while (half := setup.type.count // 2) > 0:
            places = ir.VectorType(ir.IntType(32), half)
            halves = (ir.Constant(places, list(range(n, n + half))) for n in (0, half))
            setup = code.fadd(*(code.shuffle_vector(setup, setup, each) for each in halves))
        return code.extract_element(setup, ir.IntType(32)(0))

    return numba.float32(sums, numba.int64, weights, numba.int64), emit
