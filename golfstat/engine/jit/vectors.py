"""Vectors that are held in registers. `simd` and `floats` declare their kinds.

They do arithmetic with each other and with numbers. Floats are added in a fixed order, and nothing is fused, so every
processor gets the same answer.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import models, register_model

from golfstat.engine.jit.compiler import implement, primitive

Operation = Callable[[Any, Any, Any], Any]  # of a builder and two vectors

_IN_LLVM = {numba.int32: ir.IntType(32), numba.float32: ir.FloatType(), numba.float64: ir.DoubleType()}
_FIRST = ir.IntType(32)(0)


class VectorType(numba.types.Type):  # type: ignore[misc]
    """The type of one kind of vector. Its methods make the primitives that kernels call."""

    def __init__(self, name: str, element: Any, count: int) -> None:
        super().__init__(name=name)
        self.element, self.count = element, count

    @property
    def in_llvm(self) -> Any:
        return ir.VectorType(_IN_LLVM[self.element], self.count)

    def define_arithmetic(self) -> None:
        prefix = "f" if isinstance(self.element, numba.types.Float) else ""
        self.define(getattr(ir.IRBuilder, f"{prefix}add"), operator.add, operator.iadd)
        self.define(getattr(ir.IRBuilder, f"{prefix}sub"), operator.sub, operator.isub)
        self.define(getattr(ir.IRBuilder, f"{prefix}mul"), operator.mul, operator.imul)

    def elementwise(self, operation: Operation) -> Callable[..., Any]:
        def typed(_: Any, left: Any, right: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                pairs = zip(arguments, signature.args, strict=True)
                return operation(builder, *(self.as_vector(context, builder, *pair) for pair in pairs))

            return self(left, right), build

        return primitive(typed)

    def loader(self) -> Callable[..., Any]:
        """A primitive that reads a vector from a contiguous array."""

        def typed(_: Any, array: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                return builder.load(
                    pointer_to(context, builder, array, arguments[0], self.in_llvm), align=1, typ=self.in_llvm
                )

            return (self(array), build) if array.dtype == self.element and array.layout == "C" else None

        return primitive(typed)

    def storer(self) -> Callable[..., None]:
        """A primitive that writes a vector into a contiguous array."""

        def typed(_: Any, array: Any, vector: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                builder.store(arguments[1], pointer_to(context, builder, array, arguments[0], self.in_llvm), align=1)
                return context.get_dummy_value()

            return (numba.void(array, self), build) if array.dtype == self.element and array.layout == "C" else None

        return primitive(typed)

    def define(self, operation: Operation, *python_operators: Any) -> None:
        elementwise = self.elementwise(operation)

        def choose(left: Any, right: Any) -> Any:
            return (lambda left, right: elementwise(left, right)) if self in (left, right) else None

        for python_operator in python_operators:
            implement(python_operator, choose)

    def as_vector(self, context: Any, builder: Any, value: Any, of_type: Any) -> Any:
        """A value as a vector. A number is repeated throughout."""
        if of_type == self:
            return value
        zeros = ir.Constant(self.in_llvm, None)
        first = builder.insert_element(zeros, context.cast(builder, value, of_type, self.element), _FIRST)
        return builder.shuffle_vector(first, zeros, _indexes([0] * self.count))


register_model(VectorType)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.in_llvm))


def pointer_to(context: Any, builder: Any, array_type: Any, array: Any, vector: Any) -> Any:
    return builder.bitcast(context.make_array(array_type)(context, builder, array).data, vector.as_pointer())


def _indexes(indexes: Iterable[int]) -> Any:
    listed = list(indexes)
    return ir.Constant(ir.VectorType(ir.IntType(32), len(listed)), listed)


def folded(builder: Any, vector: Any, count: int, runs: int = 1) -> Any:
    """In each of a vector's equal runs, the halves added together until `count` elements are left."""
    while (half := vector.type.count // runs // 2) >= count:
        halves = ([at for at in range(vector.type.count) if at // half % 2 == side] for side in (0, 1))
        vector = builder.fadd(*(builder.shuffle_vector(vector, vector, _indexes(each)) for each in halves))
    return vector


@primitive
def summed(_: Any, vector: Any) -> Any:
    """The sum of a vector of floats."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total = builder.extract_element(folded(builder, arguments[0], 1), _FIRST)
        return context.cast(builder, total, vector.element, numba.float64)

    return numba.float64(vector), build
