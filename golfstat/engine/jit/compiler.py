"""How kernels are compiled, and how the game calls a strategy that it was not compiled with."""

import mmap
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.ccallback import CFunc
from numba.extending import intrinsic, overload

from golfstat.engine.jit.checked_cache import cache_for, compiling
from golfstat.engine.jit.pipeline import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])

# A NumPy structured record. Kernels take these, since a tuple of arrays counts references on every call.
Record = Any

# Widens a card or a count in a kernel. A byte wraps below 0, and a function compiles again for each type it is given.
int64 = cast(Callable[[Any], int], np.int64)

_CACHE_LINE = 64


# Without numba's runtime a kernel can neither allocate nor count references. No fastmath: a run must
# replay on any processor.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "pipeline_class": Compiler}
_INTERNAL = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def record_type(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


def in_whole_cache_lines(dtype: np.dtype[np.void]) -> np.dtype[np.void]:
    """A record type with padding, so that in an array of them each starts on a cache line."""
    fields = {name: dtype[name] for name in dtype.names or ()}
    return record_type(**fields, padding=(np.uint8, -dtype.itemsize % _CACHE_LINE or _CACHE_LINE))


def new_record(dtype: np.dtype[np.void]) -> Record:
    """A zeroed record. It starts on a cache line, so that a vector load from its tables touches only one."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.frombuffer(memory.data, dtype, count=1, offset=-memory.ctypes.data % _CACHE_LINE)[0]


def sparse_record(dtype: np.dtype[np.void]) -> Record:
    """A zeroed record of which little will be used. Only the pages that are touched cost time or memory."""
    return np.frombuffer(mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY), dtype)[0]


def copy_of(record: Record) -> Record:
    """Most of a large record is room for the largest table, so only the pages that hold something are copied."""
    copy, size = sparse_record(record.dtype), record.dtype.itemsize
    (old, old_rest), (new, new_rest) = (
        np.split(each.base.view(np.uint8), [size - size % mmap.PAGESIZE]) for each in (record, copy)
    )
    pages = old.view(np.uint64).reshape(-1, mmap.PAGESIZE // 8)
    is_used = pages.max(axis=1) > 0
    new.view(np.uint64).reshape(pages.shape)[is_used], new_rest[:] = pages[is_used], old_rest
    return copy


def address_of(record: Record) -> int:
    """Where a record from `new_record` or `copy_of` lives. The caller must keep the record alive."""
    return int(record.base.ctypes.data)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    dispatcher._cache, usual = cache_for(function), dispatcher.compile

    def compile_alone(signature: Any) -> Any:
        with compiling(function):
            return usual(signature)

    dispatcher.compile = compile_alone
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile a step of the hot path into its callers. Only kernels may call it."""
    return cast(Function, _without_literals(numba.njit(forceinline=True, **_INTERNAL)(function)))


def compiled(function: Function) -> Function:
    """Compile a step that is too large or too rare to inline. Only kernels may call it."""
    return cast(Function, _without_literals(numba.njit(**_INTERNAL)(function)))


def _without_literals(dispatcher: Any) -> Any:
    """Stop a function from compiling again for each constant that it is called with."""
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda arguments, named: template(
        tuple(map(numba.types.unliteral, arguments)), named
    )
    return dispatcher


def callback(*records: np.dtype[np.void]) -> Callable[[Callable[..., int]], Any]:
    """Compile a function of these records that kernels reach by its `address`."""

    def compile_now(function: Callable[..., int]) -> Any:
        signature = (tuple(map(numba.from_dtype, records)), numba.int64)
        options = {name: value for name, value in _OPTIONS.items() if name != "pipeline_class"}
        options["forceinline"] = True  # into its C wrapper
        c_function: Any = CFunc(function, signature, locals={}, options=options, pipeline_class=Compiler)
        c_function._cache = cache_for(function)
        with compiling(function):
            c_function.compile()
        return c_function

    return compile_now


def by_record_type(versions: dict[np.dtype[np.void], Function]) -> Function:
    """A function for kernels to call, which runs the version that fits the type of its first argument."""
    by_type = {numba.from_dtype(dtype): version for dtype, version in versions.items()}

    def any_version(record: Any, *rest: Any) -> Any:
        raise TypeError("Only kernels may call this.")

    def pick(record: Any, *rest: Any) -> Any:
        version = by_type[record]
        return lambda record, *rest: version(record, *rest)

    implement(any_version, pick)
    return cast(Function, any_version)


def implement(function: Callable[..., Any], pick: Callable[..., Any]) -> None:
    """Let kernels call a function or an operator. `pick` is given the arguments' types, and returns code or None."""
    overload(function, jit_options=_INTERNAL | {"forceinline": True}, strict=False)(pick)


def primitive(function: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written in LLVM: `function` takes the argument types and returns a signature and a builder."""
    return cast(Callable[..., Any], intrinsic(function))


@primitive
def call_at(_: Any, address: Any, records: Any) -> Any:
    """Call the `callback` at an address on a tuple of records, any of which may be given by its address.

    So a caller is compiled once, whatever it calls, and the callee is not compiled into every caller.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointers = [
            builder.inttoptr(record, cgutils.voidptr_t) if isinstance(record.type, ir.IntType) else record
            for record in cgutils.unpack_tuple(builder, arguments[1])
        ]
        function = ir.FunctionType(ir.IntType(64), [pointer.type for pointer in pointers])
        return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), pointers)

    return numba.int64(address, records), build


@primitive
def overwrite(_: Any, record: Any, original: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(record.size), 1)
        return context.get_dummy_value()

    return (numba.void(record, original), build) if record == original else None


@primitive
def copy_bytes(_: Any, array: Any, original: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        starts = (context.make_array(array)(context, builder, each).data for each in arguments[:2])
        cgutils.raw_memcpy(builder, *starts, arguments[2], 1)
        return context.get_dummy_value()

    return numba.void(array, array, numba.intp), build


@primitive
def bits_in(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


@inlined
def first_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return bits_in((bits & -bits) - 1)
