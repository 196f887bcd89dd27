"""numba's compiler, changed so that kernels compile sooner and run faster."""

from graphlib import TopologicalSorter
from typing import Any

import numba
from llvmlite import binding, ir
from numba import _dynfunc
from numba.core import codegen, compiler, compiler_machinery, lowering, typed_passes, untyped_passes

# Our loops run a handful of times, so unrolling or vectorising them slows both compiling and play. These attributes
# stop LLVM from doing either.
_PLAIN_LOOPS = ("optsize", "noimplicitfloat")

# These serve what kernels do not use: closures, `with`, array expressions, literal types and parallel loops.
_NEEDLESS_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.DumpParforDiagnostics,
)


class _Lower(lowering.Lower):  # type: ignore[misc]
    """Lowers a function to LLVM's code."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.update(_PLAIN_LOOPS)

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, expression, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _with_unsigned_index(signature))


def _with_unsigned_index(signature: Any) -> Any:
    """Kernels never index an array from its end. An unsigned index spares each access the test for that."""
    array, index, *value = signature.args
    if not isinstance(array, numba.types.Array):
        return signature
    if isinstance(index, numba.types.BaseTuple):
        unsigned = numba.types.BaseTuple.from_types([_unsigned(each) for each in index])
    else:
        unsigned = _unsigned(index)
    return signature.replace(args=(array, unsigned, *value))


def _unsigned(index: Any) -> Any:
    return numba.uintp if isinstance(index, numba.types.Integer) else index


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of a kernel. It is optimised once, where numba would do so twice to prune reference counts."""

    def add_ir_module(self, module: Any) -> None:
        callbacks = _inline_into_wrapper(module) if module.name == "cfunc_wrapper" else []
        super().add_ir_module(module)
        for name in callbacks:
            self._final_module.get_function(name).linkage = binding.Linkage.internal  # or it is compiled twice

    def finalize(self) -> None:
        self._linking_libraries = _callers_first(self)
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:  # what was linked in
                function.linkage = binding.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _inline_into_wrapper(module: Any) -> list[str]:
    """Let a callback be inlined into its C wrapper, which saves a call for each move. Returns the callback's name."""
    (wrapper,) = (function for function in module.functions if not function.is_declaration)
    wrapper.attributes.update(_PLAIN_LOOPS)
    calls = [each for each in wrapper.entry_basic_block.instructions if isinstance(each, ir.CallInstr)]
    for call in calls:
        call.attributes.discard("noinline")
    return [call.callee.name for call in calls]


class _LinkedLibrary(_Library):
    """The code of a function that only kernels call. It is optimised and made machine code only as part of them."""

    def finalize(self) -> None:
        self._finalized = True


def _callers_first(kernel: _Library) -> list[Any]:
    """All the code that a kernel calls, however indirectly. The linker drops a function that nothing has yet called."""
    callees: dict[Any, list[Any]] = {}
    waiting = list(kernel._linking_libraries)
    while waiting:
        if (library := waiting.pop()) not in callees:
            callees[library] = library._linking_libraries if isinstance(library, _LinkedLibrary) else []
            waiting += callees[library]
    return list(TopologicalSorter(callees).static_order())[::-1]


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "golfstat_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> bool:
        is_linked = state.flags.no_cpython_wrapper and state.flags.no_cfunc_wrapper
        library = _LinkedLibrary if is_linked else _Library
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        if not is_linked:
            return bool(super().run_pass(state))
        state.flags.no_compile = True
        super().run_pass(state)
        # numba finds a function for its callers by a Python entry point. This one leads nowhere, and is never called.
        key = _dynfunc.make_function(numba, state.cr.fndesc.qualname, "", 0, state.cr.env, ())
        state.targetctx.insert_user_function(key, state.cr.fndesc, [state.library])
        state.cr = state.cr._replace(cfunc=key)
        return True


class Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in pipeline.passes
            if step not in _NEEDLESS_PASSES
        ]
        pipeline.finalize()
        return [pipeline]
