"""`Lanes`: one whole number for each kind of card, or each slot of a layout, held in vector registers.

It lets a strategy weigh every possible draw at once. Lanes add, subtract, multiply, mask and shift, with each
other and with integers.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import models, register_model

from golfstat.engine.jit.compiler import Record, implement, inlined, primitive
from golfstat.engine.rulebook import KINDS, LAYOUT_SIZE

Lanes = Any

_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, KINDS)
_BITS = ir.IntType(KINDS)
_CARDS = ir.VectorType(ir.IntType(8), LAYOUT_SIZE)


class _LanesType(numba.types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, _VECTOR))


def _vector(context: Any, builder: Any, value: Any, of_type: Any) -> Any:
    """A value as a vector. An integer is repeated in every lane."""
    if of_type == _LANES:
        return value
    zeros = ir.Constant(_VECTOR, None)
    first = builder.insert_element(zeros, context.cast(builder, value, of_type, numba.int32), _LANE(0))
    return builder.shuffle_vector(first, zeros, zeros)


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Callable[..., Lanes]:
    def typed(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(arguments, signature.args, strict=True)
            return operation(builder, *(_vector(context, builder, *pair) for pair in pairs))

        return _LANES(left, right), build

    return primitive(typed)


def _define(python_operator: Any, operation: Callable[[Any, Any, Any], Any]) -> None:
    lanewise = _lanewise(operation)

    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return lanewise(left, right)

        return implementation if _LANES in (left, right) else None

    implement(python_operator, choose)


for _add, _subtract in ((operator.add, operator.sub), (operator.iadd, operator.isub)):
    _define(_add, lambda builder, left, right: builder.add(left, right))
    _define(_subtract, lambda builder, left, right: builder.sub(left, right))
_define(operator.mul, lambda builder, left, right: builder.mul(left, right))
_define(operator.and_, lambda builder, left, right: builder.and_(left, right))
_define(operator.rshift, lambda builder, left, right: builder.ashr(left, right))

greater = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
ones_where_less = _lanewise(lambda builder, a, b: builder.zext(builder.icmp_signed("<", a, b), _VECTOR))


@_lanewise
def quotient(builder: Any, dividend: Any, divisor: Any) -> Any:
    """`dividend // divisor`, where neither is below 0. Vectors divide only floats, and doubles are exact."""
    doubles = (builder.sitofp(each, ir.VectorType(ir.DoubleType(), KINDS)) for each in (dividend, divisor))
    return builder.fptosi(builder.fdiv(*doubles), _VECTOR)


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, vector: Any) -> Any:
    return builder.bitcast(context.make_array(array_type)(context, builder, array).data, vector.as_pointer())


def _loader(dtype: Any, vector: Any) -> Callable[..., Lanes]:
    def typed(_: Any, array: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            loaded = builder.load(_pointer(context, builder, array, arguments[0], vector), align=1, typ=vector)
            return builder.zext(loaded, _VECTOR)

        return (_LANES(array), build) if array.dtype == dtype and array.layout == "C" else None

    return primitive(typed)


def _storer(dtype: Any, vector: Any) -> Callable[..., None]:
    def typed(_: Any, array: Any, lanes: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            builder.store(
                builder.trunc(arguments[1], vector), _pointer(context, builder, array, arguments[0], vector), align=1
            )
            return context.get_dummy_value()

        return (numba.void(array, lanes), build) if array.dtype == dtype and array.layout == "C" else None

    return primitive(typed)


# From and to a contiguous array of 16: int32 numbers, or the cards of a layout.
lanes_of, store = _loader(numba.int32, _VECTOR), _storer(numba.int32, _VECTOR)
cards_of, store_cards = _loader(numba.uint8, _CARDS), _storer(numba.uint8, _CARDS)


@primitive
def total(_: Any, lanes: Any) -> Any:
    """The sum of all the lanes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = f"llvm.vector.reduce.add.v{KINDS}i32"
        add = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_LANE, [_VECTOR]), name)
        return builder.sext(builder.call(add, arguments), ir.IntType(64))

    return numba.int64(lanes), build


@primitive
def dot(_: Any, left: Any, right: Any) -> Any:
    """The sum of the lanes' products, which may be too large for a lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = ir.VectorType(ir.IntType(64), KINDS)
        name = f"llvm.vector.reduce.add.v{KINDS}i64"
        add = cgutils.get_or_insert_function(builder.module, ir.FunctionType(wide.element, [wide]), name)
        return builder.call(add, [builder.mul(*(builder.sext(lanes, wide) for lanes in arguments))])

    return numba.int64(left, right), build


@primitive
def same(_: Any, left: Any, right: Any) -> Any:
    """A bit for each lane in which they are equal."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vectors = (_vector(context, builder, *pair) for pair in zip(arguments, signature.args, strict=True))
        return builder.zext(builder.bitcast(builder.icmp_unsigned("==", *vectors), _BITS), ir.IntType(64))

    return numba.int64(left, right), build


@primitive
def only(_: Any, lanes: Any, bits: Any) -> Any:
    """The lanes that these bits name, and 0 in the rest."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wanted = builder.bitcast(builder.trunc(arguments[1], _BITS), ir.VectorType(ir.IntType(1), KINDS))
        return builder.select(wanted, arguments[0], ir.Constant(_VECTOR, None))

    return _LANES(lanes, numba.int64), build


@primitive
def picked(_: Any, table: Any, places: Any) -> Any:
    """`table[place]` for each of the lanes `places`. The table is a contiguous array of 16 bytes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found = entries = builder.load(_pointer(context, builder, table, arguments[0], _CARDS), align=1, typ=_CARDS)
        wanted = builder.trunc(arguments[1], _CARDS)
        for lane in map(_LANE, range(KINDS)):  # LLVM makes one shuffle of this
            entry = builder.extract_element(entries, builder.extract_element(wanted, lane))
            found = builder.insert_element(found, entry, lane)
        return (builder.sext if table.dtype.signed else builder.zext)(found, _VECTOR)

    return (_LANES(table, places), build) if table.dtype.bitwidth == 8 and table.layout == "C" else None


@inlined
def matches(cards: Record, card: int) -> int:
    """A bit for each place in a layout, which must have LAYOUT_SIZE of them, that holds this card."""
    return same(cards_of(cards), np.uint8(card))


@inlined
def repeated(number: int) -> Lanes:
    return greater(number, number)
