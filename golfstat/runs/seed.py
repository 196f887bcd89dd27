"""Reading a seed, or drawing one when none is given."""

from secrets import randbelow

from golfstat.common.text import read_count
from golfstat.runs.plan import MAX_SEED

_DRAWN_SEEDS = 10**9  # short enough to type again


def read_seed(typed: int | str | None, option: str = "--seed") -> int:
    return randbelow(_DRAWN_SEEDS) if typed is None else read_count(typed, 0, MAX_SEED, option)
