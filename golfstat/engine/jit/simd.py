"""`Lanes`: one whole number for each kind of card, or each slot of a layout, held in vector registers.

It lets a strategy weigh every possible draw at once. Lanes add, subtract, multiply, mask and shift, with each
other and with integers.
"""

import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from golfstat.engine.jit.compiler import Record, inlined, primitive
from golfstat.engine.jit.vectors import VectorType, pointer_to
from golfstat.engine.rulebook import KINDS, LAYOUT_SIZE

Lanes = Any

EVERY_LANE = -1  # as the bits that `only` takes

_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, KINDS)
_BITS = ir.IntType(KINDS)
_CARDS = ir.VectorType(ir.IntType(8), LAYOUT_SIZE)


_LANES = VectorType("Lanes", numba.int32, KINDS)
_LANES.define_arithmetic()
_LANES.define(ir.IRBuilder.and_, operator.and_)
_LANES.define(ir.IRBuilder.ashr, operator.rshift)

lanes_of, store = _LANES.loader(), _LANES.storer()

greater = _LANES.elementwise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
ones_where_less = _LANES.elementwise(lambda builder, a, b: builder.zext(builder.icmp_signed("<", a, b), _VECTOR))


@_LANES.elementwise
def quotient(builder: Any, dividend: Any, divisor: Any) -> Any:
    """`dividend // divisor`, where neither is below 0. Vectors divide only floats, and doubles are exact."""
    doubles = (builder.sitofp(each, ir.VectorType(ir.DoubleType(), KINDS)) for each in (dividend, divisor))
    return builder.fptosi(builder.fdiv(*doubles), _VECTOR)


def _holds_bytes(array: Any) -> bool:
    return bool(array.dtype == numba.uint8 and array.layout == "C")


@primitive
def cards_of(_: Any, layout: Any) -> Any:
    """The lanes in a contiguous array of 16 bytes, such as the cards of a layout."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = builder.load(pointer_to(context, builder, layout, arguments[0], _CARDS), align=1, typ=_CARDS)
        return builder.zext(loaded, _VECTOR)

    return (_LANES(layout), build) if _holds_bytes(layout) else None


@primitive
def store_cards(_: Any, layout: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cards = builder.trunc(arguments[1], _CARDS)
        builder.store(cards, pointer_to(context, builder, layout, arguments[0], _CARDS), align=1)
        return context.get_dummy_value()

    return (numba.void(layout, lanes), build) if _holds_bytes(layout) else None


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
        vectors = (_LANES.as_vector(context, builder, *pair) for pair in zip(arguments, signature.args, strict=True))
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
        found = entries = builder.load(pointer_to(context, builder, table, arguments[0], _CARDS), align=1, typ=_CARDS)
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
