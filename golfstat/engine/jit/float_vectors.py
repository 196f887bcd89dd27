"""Vectors of floats that are held in registers. `layer_ops` and `reals` each declare one kind.

They add, subtract and multiply, with each other and with numbers. Sums are taken in a fixed order, and nothing is
fused, so every processor gets the same answer.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import models, register_model

from golfstat.engine.jit.compiler import implement, primitive

Operation = Callable[[Any, Any, Any], Any]  # of a builder and two vectors

_FIRST = ir.IntType(32)(0)


class FloatVector(numba.types.Type):  # type: ignore[misc]
    """The type of one kind of vector. Its methods make the primitives that kernels call."""

    def __init__(self, name: str, element: Any, count: int) -> None:
        super().__init__(name=name)
        self.element, self.count = element, count

    @property
    def in_llvm(self) -> Any:
        return ir.VectorType(ir.FloatType() if self.element == numba.float32 else ir.DoubleType(), self.count)

    def define_arithmetic(self) -> None:
        self._define(lambda builder, left, right: builder.fadd(left, right), operator.add, operator.iadd)
        self._define(lambda builder, left, right: builder.fsub(left, right), operator.sub, operator.isub)
        self._define(lambda builder, left, right: builder.fmul(left, right), operator.mul, operator.imul)

    def elementwise(self, operation: Operation) -> Callable[..., Any]:
        def typed(_: Any, left: Any, right: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                pairs = zip(arguments, signature.args, strict=True)
                return operation(builder, *(self._vector(context, builder, *pair) for pair in pairs))

            return self(left, right), build

        return primitive(typed)

    def loader(self) -> Callable[..., Any]:
        """A primitive that reads a vector from a contiguous array."""

        def typed(_: Any, array: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                return builder.load(self._pointer(context, builder, array, arguments[0]), align=1, typ=self.in_llvm)

            return (self(array), build) if array.dtype == self.element and array.layout == "C" else None

        return primitive(typed)

    def storer(self) -> Callable[..., None]:
        """A primitive that writes a vector into a contiguous array."""

        def typed(_: Any, array: Any, vector: Any) -> Any:
            def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                builder.store(arguments[1], self._pointer(context, builder, array, arguments[0]), align=1)
                return context.get_dummy_value()

            return (numba.void(array, self), build) if array.dtype == self.element and array.layout == "C" else None

        return primitive(typed)

    def _define(self, operation: Operation, *python_operators: Any) -> None:
        elementwise = self.elementwise(operation)

        def choose(left: Any, right: Any) -> Any:
            return (lambda left, right: elementwise(left, right)) if self in (left, right) else None

        for python_operator in python_operators:
            implement(python_operator, choose)

    def _vector(self, context: Any, builder: Any, value: Any, of_type: Any) -> Any:
        """A value as a vector. A number is repeated throughout."""
        if of_type == self:
            return value
        zeros = ir.Constant(self.in_llvm, None)
        first = builder.insert_element(zeros, context.cast(builder, value, of_type, self.element), _FIRST)
        return builder.shuffle_vector(first, zeros, _indexes([0] * self.count))

    def _pointer(self, context: Any, builder: Any, array_type: Any, array: Any) -> Any:
        return builder.bitcast(context.make_array(array_type)(context, builder, array).data, self.in_llvm.as_pointer())


register_model(FloatVector)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.in_llvm))


def _indexes(indexes: Iterable[int]) -> Any:
    listed = list(indexes)
    return ir.Constant(ir.VectorType(ir.IntType(32), len(listed)), listed)


def folded(builder: Any, vector: Any, count: int) -> Any:
    """A vector's halves, added together until `count` elements are left."""
    while (half := vector.type.count // 2) >= count:
        vector = builder.fadd(
            *(builder.shuffle_vector(vector, vector, _indexes(range(at, at + half))) for at in (0, half))
        )
    return vector


@primitive
def summed(_: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total = builder.extract_element(folded(builder, arguments[0], 1), _FIRST)
        return context.cast(builder, total, vector.element, numba.float64)

    return numba.float64(vector), build
