"""`Layer`: one float32 for each of a small network's UNITS hidden units, held in vector registers.

Layers add, subtract and multiply, with each other and with numbers. Sums are taken in a fixed order, and nothing is
fused, so every processor gets the same answer.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import models, register_model

from golfstat.engine.jit.compiler import implement, inlined, primitive

UNITS = 64

Layer = Any

_VECTOR = ir.VectorType(ir.FloatType(), UNITS)
_ZEROS = ir.Constant(_VECTOR, None)
_FIRST = ir.IntType(32)(0)


class _LayerType(numba.types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Layer")


_LAYER = _LayerType()
register_model(_LayerType)(lambda manager, layer: models.PrimitiveModel(manager, layer, _VECTOR))


def _lanes(indexes: range | list[int]) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(indexes)), list(indexes))


def _vector(context: Any, builder: Any, value: Any, of_type: Any) -> Any:
    """A value as a vector. A number is repeated for every unit."""
    if of_type == _LAYER:
        return value
    first = builder.insert_element(_ZEROS, context.cast(builder, value, of_type, numba.float32), _FIRST)
    return builder.shuffle_vector(first, _ZEROS, _lanes([0] * UNITS))


def _unitwise(operation: Callable[[Any, Any, Any], Any]) -> Callable[..., Layer]:
    def typed(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(arguments, signature.args, strict=True)
            return operation(builder, *(_vector(context, builder, *pair) for pair in pairs))

        return _LAYER(left, right), build

    return primitive(typed)


def _define(operation: Callable[[Any, Any, Any], Any], *python_operators: Any) -> None:
    unitwise = _unitwise(operation)

    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return unitwise(left, right)

        return implementation if _LAYER in (left, right) else None

    for python_operator in python_operators:
        implement(python_operator, choose)


_define(lambda builder, left, right: builder.fadd(left, right), operator.add, operator.iadd)
_define(lambda builder, left, right: builder.fsub(left, right), operator.sub, operator.isub)
_define(lambda builder, left, right: builder.fmul(left, right), operator.mul)

# where_active(sums, layer) is the layer for the units whose sum is above 0, and 0 for the rest.
where_active = _unitwise(
    lambda builder, sums, layer: builder.select(builder.fcmp_ordered(">", sums, _ZEROS), layer, _ZEROS)
)


def _pointer(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return builder.bitcast(context.make_array(array_type)(context, builder, array).data, _VECTOR.as_pointer())


@primitive
def layer_of(_: Any, array: Any) -> Any:
    """The layer in a contiguous array of UNITS float32s."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, array, arguments[0]), align=1, typ=_VECTOR)

    return (_LAYER(array), build) if array.dtype == numba.float32 and array.layout == "C" else None


@primitive
def store_layer(_: Any, array: Any, layer: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], _pointer(context, builder, array, arguments[0]), align=1)
        return context.get_dummy_value()

    return (numba.void(array, layer), build) if array.dtype == numba.float32 and array.layout == "C" else None


@primitive
def _summed(_: Any, layer: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (units,) = arguments
        while (half := units.type.count // 2) >= 1:
            halves = (builder.shuffle_vector(units, units, _lanes(range(at, at + half))) for at in (0, half))
            units = builder.fadd(*halves)
        return builder.fpext(builder.extract_element(units, _FIRST), ir.DoubleType())

    return numba.float64(layer), build


@inlined
def zeros() -> Layer:
    return where_active(0.0, 0.0)


@inlined
def read_out(sums: Layer, weights: Any) -> float:
    """The rectified sums, weighted by an array and added up."""
    return _summed(where_active(sums, sums) * layer_of(weights))
