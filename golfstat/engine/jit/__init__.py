"""The only folder that touches the internals of numba and LLVM. Kernels are written with `compiler`'s decorators."""
