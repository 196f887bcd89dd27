"""Vectors of floats, held in registers.

`Reals` has a float64 for each kind of card, and `Layer` a float32 for each of a small network's UNITS hidden units.
"""

from typing import Any

import numba
from llvmlite import ir

from golfstat.engine.jit.compiler import inlined, primitive
from golfstat.engine.jit.vectors import VectorType, folded, summed
from golfstat.engine.rulebook import KINDS

Reals = Any

_REALS = VectorType("Reals", numba.float64, KINDS)
_REALS.define_arithmetic()

reals_of, store_reals = _REALS.loader(), _REALS.storer()

UNITS = 64
PARTIAL_SUMS = 16  # as many as the widest register holds

Layer = Any

_LAYER = VectorType("Layer", numba.float32, UNITS)
_LAYER.define_arithmetic()
_ZEROS = ir.Constant(_LAYER.in_llvm, None)

layer_of, store_layer = _LAYER.loader(), _LAYER.storer()

_PARTIAL = VectorType("PartialSums", numba.float32, PARTIAL_SUMS)
_ALL_PARTIAL = VectorType("AllPartialSums", numba.float32, KINDS * PARTIAL_SUMS)
_all_partial_sums_of, _store_partial_sums = _ALL_PARTIAL.loader(), _PARTIAL.storer()

lesser = _REALS.elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))

# where_active(sums, layer) is the layer for the units whose sum is above 0, and 0 for the rest.
where_active = _LAYER.elementwise(
    lambda builder, sums, layer: builder.select(builder.fcmp_ordered(">", sums, _ZEROS), layer, _ZEROS)
)


@primitive
def as_reals(_: Any, lanes: Any) -> Any:
    return _REALS(lanes), lambda context, builder, signature, arguments: builder.sitofp(*arguments, _REALS.in_llvm)


@primitive
def _rectified(_: Any, sums: Any) -> Any:
    """Each unit's sum, or 0 if that is negative. A float's bits have its sign, and whole numbers compare sooner."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = ir.Constant(ir.VectorType(ir.IntType(32), UNITS), None)
        bits = builder.bitcast(arguments[0], zeros.type)
        return builder.bitcast(builder.select(builder.icmp_signed(">", bits, zeros), bits, zeros), _LAYER.in_llvm)

    return _LAYER(sums), build


@primitive
def _partly_summed(_: Any, layer: Any) -> Any:
    return _PARTIAL(layer), lambda context, builder, signature, arguments: folded(builder, arguments[0], PARTIAL_SUMS)


@primitive
def _summed_by_kind(_: Any, partial_sums: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fpext(folded(builder, arguments[0], 1, KINDS), _REALS.in_llvm)

    return _REALS(partial_sums), build


@inlined
def zeros() -> Layer:
    return where_active(0.0, 0.0)


@inlined
def read_out(sums: Layer, weights: Any) -> float:
    """The rectified sums, weighted by an array and added up."""
    return summed(_rectified(sums) * layer_of(weights))


@inlined
def begin_read_out(partial_sums: Any, sums: Layer, weights: Any) -> None:
    """Do most of `read_out` for one kind of card. The last additions are far quicker for all the kinds together."""
    _store_partial_sums(partial_sums, _partly_summed(_rectified(sums) * layer_of(weights)))


@inlined
def finish_read_outs(partial_sums: Any) -> Reals:
    """From an array with a row for each kind of card."""
    return _summed_by_kind(_all_partial_sums_of(partial_sums))
