"""Arithmetic on one layer of a small network: rows of UNITS float32s, each step a single vector operation.

Sums are taken in a fixed order, and nothing is fused, so every processor gets the same answer.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

from golfstat.engine.jit import primitive

UNITS = 64

_ROW = ir.VectorType(ir.FloatType(), UNITS)
_ZEROS = ir.Constant(_ROW, None)


def _lanes(indexes: range | list[int]) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(indexes)), list(indexes))


def _operation(compute: Callable[..., Any]) -> Callable[..., Any]:
    """Make a primitive that takes rows and numbers. It returns a number, or overwrites its first row."""

    def typed(_: Any, *arguments: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            pairs = zip(cgutils.unpack_tuple(builder, packed[0]), signature.args[0], strict=True)
            places, rows = zip(*(_as_row(context, builder, *pair) for pair in pairs), strict=True)
            result = compute(builder, *rows)
            if result.type != _ROW:
                return builder.fpext(result, ir.DoubleType())
            builder.store(result, places[0], align=1)
            return ir.DoubleType()(0)

        return numba.float64(numba.types.StarArgTuple.from_types(arguments)), build

    return primitive(typed)


def _as_row(context: Any, builder: Any, value: Any, of_type: Any) -> tuple[Any, Any]:
    if isinstance(of_type, numba.types.Array):
        place = builder.bitcast(context.make_array(of_type)(context, builder, value).data, _ROW.as_pointer())
        return place, builder.load(place, align=1, typ=_ROW)
    first = builder.insert_element(_ZEROS, context.cast(builder, value, of_type, numba.float32), ir.IntType(32)(0))
    return None, builder.shuffle_vector(first, _ZEROS, _lanes([0] * UNITS))


def _where_active(builder: Any, sums: Any, row: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", sums, _ZEROS), row, _ZEROS)


def _read_out(builder: Any, sums: Any, more: Any, yet_more: Any, weights: Any) -> Any:
    sums = builder.fadd(builder.fadd(sums, more), yet_more)
    row = builder.fmul(_where_active(builder, sums, sums), weights)
    while (half := row.type.count // 2) >= 1:
        row = builder.fadd(*(builder.shuffle_vector(row, row, _lanes(range(at, at + half))) for at in (0, half)))
    return builder.extract_element(row, ir.IntType(32)(0))


# assign(row, other); add(row, other, scale); add_where_active(row, sums, other, scale).
assign = _operation(lambda builder, row, other: other)
add = _operation(lambda builder, row, other, scale: builder.fadd(row, builder.fmul(other, scale)))
add_where_active = _operation(
    lambda builder, row, sums, other, scale: builder.fadd(row, builder.fmul(_where_active(builder, sums, other), scale))
)
# read_out(a, b, c, weights): the rectified sum of three rows, weighted and added up.
read_out = _operation(_read_out)
