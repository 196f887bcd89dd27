"""The only folder that touches the internals of numba and LLVM. Kernels are written with the names below."""

from golfstat.engine.jit.compiler import (
    Record,
    address_of,
    bits_in,
    by_record_type,
    call_at,
    callback,
    compiled,
    copy_bytes,
    copy_of,
    inlined,
    int64,
    kernel,
    new_record,
    overwrite,
    primitive,
    record_type,
)

__all__ = [
    "Record",
    "address_of",
    "bits_in",
    "by_record_type",
    "call_at",
    "callback",
    "compiled",
    "copy_bytes",
    "copy_of",
    "inlined",
    "int64",
    "kernel",
    "new_record",
    "overwrite",
    "primitive",
    "record_type",
]
