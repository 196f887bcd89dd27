"""Figures rounded for a sentence. The table beside it has the digits and the interval."""

from collections.abc import Sequence

from golfstat.analysis.metrics import Metric
from golfstat.report.numbers import at_most, decimal, scale_of


def amount(values: Sequence[float], metric: Metric, exact: bool = False) -> str:
    """Values in words: `about 0.9`, or `14 to 18` for a range that covers them all. A rate is counted in 100.

    Both ends of a range are rounded alike.
    `exact` says that the values were the same in every game, as the number of holes may be.
    """
    ends = [value * scale_of(metric) for value in (min(values), max(values))]
    is_all_or_none = metric.is_rate and all(end in (0, 100) for end in ends)
    if (exact or is_all_or_none) and all(float(end).is_integer() for end in ends):
        return " to ".join(dict.fromkeys(decimal(end, 0) for end in ends))
    low, high = (rounded(end, metric.is_rate) for end in ends)
    if low != high and (digits := max(len(text.partition(".")[2]) for text in (low, high))):
        low, high = (_with_digits(digits, end, metric.is_rate) for end in ends)
    return f"about {low}" if low == high else f"{low} to {high}"


def rounded(value: float, in_100: bool = False) -> str:
    """A value to about two digits. Only 0 is shown as 0, and no share below 100 is shown as 100."""
    size = abs(value)
    if in_100 and 99.5 <= size < 100:
        return _with_digits(1, value, in_100)
    if size >= (0.95 if in_100 else 9.95) or size == 0:
        return decimal(value, 0)
    digits = 1 if size >= (0.095 if in_100 else 0.145) else 2
    while round(value, digits) == 0:
        digits += 1
    return decimal(value, digits)


def _with_digits(digits: int, value: float, in_100: bool) -> str:
    return decimal(min(value, 100 - 10**-digits) if in_100 and value < 100 else value, digits)


def upper_bound(value: float) -> str:
    """Rounded up: to one digit below a tenth, and otherwise to two."""
    return at_most(value, digits=1 if value < 0.1 else 2)


def plural(amount_text: str) -> str:
    """The ending of the noun that follows an amount."""
    return "" if amount_text.removeprefix("about ") == "1" else "s"
