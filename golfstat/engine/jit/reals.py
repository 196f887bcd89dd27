"""`Reals`: one float64 for each kind of card, held in vector registers. `Lanes` are their whole-number counterpart."""

from typing import Any

import numba

from golfstat.engine.jit.compiler import primitive
from golfstat.engine.jit.vectors import VectorType
from golfstat.engine.rulebook import KINDS

Reals = Any

_REALS = VectorType("Reals", numba.float64, KINDS)
_REALS.define_arithmetic()

reals_of, store_reals = _REALS.loader(), _REALS.storer()


@primitive
def as_reals(_: Any, lanes: Any) -> Any:
    return _REALS(lanes), lambda context, builder, signature, arguments: builder.sitofp(*arguments, _REALS.in_llvm)
