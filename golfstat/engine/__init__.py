"""The compiled game. This file and `kernel_cache` load no numba, so anything may import them."""

# Raise it whenever a seed would deal or score differently: saved runs then refuse to replay.
VERSION = 1

# Wins are counted in 27,720ths, which any tie of up to 12 players divides evenly.
WHOLE_WIN = 27_720

# Why a hole stopped, in the order of the engine's codes.
ENDS = ("out", "stock", "limit")

LUCK_UNIT = 256  # the rows count luck in this part of a stroke
