"""Figures as text. Each keeps its interval, with enough digits that the interval shows."""

from dataclasses import replace
from decimal import ROUND_CEILING, Context

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import Metric

UNKNOWN = "–"

_MOST_DIGITS = 9
_TOTALS = ("game_score", "winner_score")


def figure(estimate: Estimate, metric: Metric) -> str:
    """`73.4% ±0.3`, or `0.00% [0.00, 0.04]` where the interval is lopsided."""
    return _with_interval(estimate, metric, "", "%" if metric.is_rate else "")


def bare(estimate: Estimate, metric: Metric) -> str:
    """`73.4%`, for use beside a difference that carries the interval."""
    if estimate.value is None:
        return UNKNOWN
    return _digits(estimate.value, metric, _precision(estimate, metric)) + ("%" if metric.is_rate else "")


def change(estimate: Estimate, metric: Metric) -> str:
    """`−17.8 ±0.3`. A change in a rate is in percentage points."""
    return _with_interval(estimate, metric, "+", "")


def size(estimate: Estimate, metric: Metric) -> str:
    """A change without its sign, and with its unit: `17.8 ±0.3 strokes`."""
    if estimate.value is not None and estimate.value < 0:
        low, high = (None if end is None else -end for end in (estimate.high, estimate.low))
        estimate = replace(estimate, value=-estimate.value, low=low, high=high)
    return f"{_with_interval(estimate, metric, '', '')} {unit_of_change(metric)}"


def unit_of_change(metric: Metric) -> str:
    return "percentage points" if metric.is_rate else metric.unit


def at_most(amount: float) -> str:
    """Rounded up to two significant digits."""
    return f"{Context(prec=2, rounding=ROUND_CEILING).create_decimal(amount):f}"


def percent(rate: float) -> str:
    return f"{100 * rate:.1f}".removesuffix(".0") + "%"


def _with_interval(estimate: Estimate, metric: Metric, sign: str, suffix: str) -> str:
    if estimate.value is None:
        return UNKNOWN
    digits = _precision(estimate, metric)
    value = _digits(estimate.value, metric, digits, sign) + suffix
    if estimate.low is None or estimate.high is None:
        return value
    below, above = estimate.value - estimate.low, estimate.high - estimate.value
    if abs(above - below) > 0.05 * max(above, below):
        low, high = (_digits(end, metric, digits, sign) for end in (estimate.low, estimate.high))
        return f"{value} [{low}, {high}]"
    last_digit = 10**-digits / (100 if metric.is_rate else 1)
    return f"{value} ±{_digits(max(above, below, last_digit), metric, digits) if above else 0}"


def _precision(estimate: Estimate, metric: Metric) -> int:
    digits = 1 if metric.is_rate or metric.name in _TOTALS else 2
    same_in_every_game = estimate.error == 0 and not metric.is_rate  # its interval is only a caution
    if estimate.low is None or estimate.high is None or same_in_every_game:
        return digits
    reach = (estimate.high - estimate.low) / 2 * (100 if metric.is_rate else 1)
    while 0 < reach < 0.95 * 10**-digits and digits < _MOST_DIGITS:
        digits += 1
    return digits


def _digits(value: float, metric: Metric, digits: int, sign: str = "") -> str:
    shown = round(value * (100 if metric.is_rate else 1), digits)
    return f"{shown or 0.0:{sign if shown else ''},.{digits}f}".replace("-", "−")
