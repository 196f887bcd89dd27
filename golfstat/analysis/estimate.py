"""`Estimate`: a value with its 95% interval, the rules for which interval it gets, and the tests of it.

Student's t is worked out here, which spares every run the import of SciPy.
"""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean, stdev
from typing import TypeVar

Name = TypeVar("Name")

LEVEL = 0.05  # intervals are 95%
FEW_EVENTS = 30

_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(1 - LEVEL / 2)


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None
    high: float | None
    n: int
    error: float | None = None
    groups: int = 0
    trials: float | None = None  # for a rate: how many independent trials its sample is worth

    def __neg__(self) -> "Estimate":
        return replace(self, low=self.high, high=self.low).scaled(-1)

    def shifted(self, by: float) -> "Estimate":
        return self._with_each_end(lambda end: end + by)

    def scaled(self, factor: float) -> "Estimate":
        return self._with_each_end(lambda end: end * factor)

    def _with_each_end(self, change: Callable[[float], float]) -> "Estimate":
        value, low, high = (None if end is None else change(end) for end in (self.value, self.low, self.high))
        return replace(self, value=value, low=low, high=high)

    @property
    def fields(self) -> dict[str, float | None]:
        """The columns that it has in a frame, and its fields in JSON."""
        return {"value": self.value, "low": self.low, "high": self.high, "n": self.n}

    @property
    def is_rare(self) -> bool:
        """Whether this is a rate with too few events, or too few misses, for an interval from its error."""
        if self.trials is None or self.value is None:
            return False
        return min(self.value, 1 - self.value) * self.n < FEW_EVENTS

    @property
    def reach(self) -> float | None:
        """The distance from the value to the further end of its interval."""
        if self.value is None or self.low is None or self.high is None:
            return None
        return max(self.value - self.low, self.high - self.value)

    def excludes(self, reference: float) -> bool:
        """Whether there is an interval, and `reference` lies outside it."""
        return self.low is not None and self.high is not None and not self.low <= reference <= self.high

    def p_against(self, reference: float) -> float | None:
        """The chance of a value this far from `reference`, if that were the truth."""
        if self.value is None or self.error is None:
            return None
        gap = self.value - reference
        p = _t_test(gap, self.error, self.groups)
        if self.is_rare and self.trials:
            return max(p, _z_test(gap, reference * (1 - reference) / self.trials))
        return p


def wilson(rate: float, trials: float) -> tuple[float, float]:
    pull = _Z**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - reach), (1.0 if rate == 1 else centre + reach)


def of_mean(value: float | None, n: int, error: float | None, groups: int) -> Estimate:
    if value is None or error is None:
        return Estimate(value, None, None, n)
    reach = critical_t(groups - 1) * error
    return Estimate(value, value - reach, value + reach, n, error, groups)


def of_sample(sample: Sequence[float]) -> Estimate:
    """The mean of independent observations."""
    count = len(sample)
    error = stdev(sample) / math.sqrt(count) if count > 1 else None
    return of_mean(fmean(sample) if count else None, count, error, count)


def of_rate(value: float | None, n: int, error: float | None, groups: int, repeats: int = 1) -> Estimate:
    """A rate with its interval. A deal that was played `repeats` times counts once where there were no events."""
    plain = of_mean(value, n, error, groups)
    if value is None or error is None or plain.low is None or plain.high is None:
        return plain
    spread = value * (1 - value)
    trials = min(n, spread / error**2) if spread and error else n / repeats
    rate = Estimate(value, max(plain.low, 0.0), min(plain.high, 1.0), n, error, groups, trials)
    if rate.is_rare or not error:
        return Estimate(value, *wilson(value, trials), n, error, groups, trials)
    return rate


def of_difference(arm: Estimate, baseline: Estimate, error: float | None, games: int) -> tuple[Estimate, float | None]:
    """Arm minus baseline, given the paired error, and the p-value of its being 0."""
    if arm.value is None or baseline.value is None:
        return Estimate(None, None, None, arm.n), None
    paired = of_mean(arm.value - baseline.value, arm.n, error, arm.groups)
    gap, p = arm.value - baseline.value, paired.p_against(0)
    if p is None:
        return paired, p
    if arm.trials and baseline.trials and (arm.is_rare or baseline.is_rare):
        below, above = _newcombe(arm.value, arm.trials, baseline.value, baseline.trials)
        pooled = (arm.value * arm.trials + baseline.value * baseline.trials) / (arm.trials + baseline.trials)
        p = max(p, _z_test(gap, pooled * (1 - pooled) * (1 / arm.trials + 1 / baseline.trials)))
    elif not error:
        below = above = reach_if_never_parted(arm, baseline, games)
    else:
        return paired, p
    return Estimate(gap, gap - below, gap + above, arm.n, error, arm.groups), p


def of_contrast(
    change: Estimate, first_change: Estimate, error: float | None, is_rare: bool
) -> tuple[Estimate, float | None]:
    """One difference minus another, given the paired error, and the p-value of its being 0.

    Where events are rare or nothing varied, that error cannot be trusted. The two intervals are then combined as if
    they were independent, which is Newcombe's method again.
    """
    if change.value is None or first_change.value is None:
        return Estimate(None, None, None, change.n), None
    gap, groups = change.value - first_change.value, min(change.groups, first_change.groups)
    paired = of_mean(gap, change.n, error, groups)
    p = paired.p_against(0)
    if p is None or (error and not is_rare):
        return paired, p
    below = math.hypot(change.value - (change.low or 0), (first_change.high or 0) - first_change.value)
    above = math.hypot((change.high or 0) - change.value, first_change.value - (first_change.low or 0))
    p = max(p, _z_test(gap, ((below if gap > 0 else above) / _Z) ** 2))
    return Estimate(gap, gap - below, gap + above, change.n, error, groups), p


def reach_if_never_parted(first: Estimate, second: Estimate, games: int) -> float:
    """How wide an interval to give a gap that never varied.

    A gap that was the same in every game may still vary in a few, by as much as two unrelated games do.
    """
    return wilson(0, games)[1] * math.hypot(first.error or 0, second.error or 0) * math.sqrt(games)


def _newcombe(first: float, first_trials: float, second: float, second_trials: float) -> tuple[float, float]:
    """How far the interval for a difference of rates reaches down and up, from their Wilson intervals."""
    first_low, first_high = wilson(first, first_trials)
    second_low, second_high = wilson(second, second_trials)
    return math.hypot(first - first_low, second_high - second), math.hypot(first_high - first, second - second_low)


def _t_test(gap: float, error: float, groups: int) -> float:
    if error:
        return two_sided_p(gap / error, groups - 1)
    # Every group gave the same gap. The chance of that is at most that of as many coins all falling alike.
    return 0.5 ** (groups - 1) if gap else 1.0


def _z_test(gap: float, variance: float) -> float:
    return 2 * _NORMAL.cdf(-abs(gap) / math.sqrt(variance)) if variance else 1.0


def clear_of(reference: float, estimates: Mapping[Name, Estimate], looks: int = 0) -> dict[Name, bool]:
    """Which estimates stand apart from `reference`, allowing for how many were looked at.

    `looks` is how many there were to choose from, if these were picked after seeing the data.
    """
    p_values = [estimate.p_against(reference) for estimate in estimates.values()]
    return dict(zip(estimates, holm(p_values + [1.0] * (looks - len(p_values))), strict=False))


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
