"""The compiled game. This file and `kernel_cache` load no numba, so anything may import them."""

from typing import Any

# Raise it whenever a seed would deal or score differently: saved runs then refuse to replay.
VERSION = 1

# Wins are counted in 27,720ths, which any tie of up to 12 players divides evenly.
WHOLE_WIN = 27_720

# Why a hole stopped, in the order of the engine's codes.
ENDS = ("out", "stock", "limit")

LUCK_UNIT = 256  # the rows count luck in this part of a stroke

# Games fall into groups by their number. The count is prime, so the rotating dealer cannot line up with it.
GROUPS = 251

MAX_PANEL = 31  # the most experts among whom a table's games can be dealt


def expert_of(game: Any, panel: int) -> Any:
    """Which expert of a panel plays a game, counting from 0. Each has whole groups, so a group's number does as well.

    It takes a number, an array or a polars expression.
    """
    return (game % GROUPS + (panel - 1)) % panel
