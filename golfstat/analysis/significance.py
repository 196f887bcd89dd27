"""Student's t, and Holm's adjustment. Small enough to spare every run the import of SciPy."""

import functools
import math
from collections.abc import Sequence

LEVEL = 0.05  # intervals are 95%


def two_sided_p(t: float, degrees: int) -> float:
    """The chance of a t at least this far from 0, by the finite series for whole degrees of freedom."""
    angle = math.atan(abs(t) / math.sqrt(degrees))
    odd = degrees % 2
    term, series, squared = math.cos(angle) ** odd, 0.0, math.cos(angle) ** 2
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= squared * (power + 1) / (power + 2)
    inside = math.sin(angle) * series
    return max(0.0, 1 - (2 / math.pi * (angle + inside) if odd else inside))


@functools.cache
def critical_t(degrees: int) -> float:
    """How many standard errors a 95% interval reaches each way."""
    low, high = 1.0, 20.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, degrees) > LEVEL else (low, middle)
    return round(high, 9)


def holm(p_values: Sequence[float | None]) -> list[bool]:
    """Which tests are clear, with a 5% chance at most that any one of them is a fluke."""
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    clear = [False] * len(p_values)
    for rank, (p, index) in enumerate(ranked):
        if p > LEVEL / (len(ranked) - rank):
            break
        clear[index] = True
    return clear
