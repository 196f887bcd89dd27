"""Figures as text.

In a table each keeps its interval, with enough digits that the interval shows. In a sentence it is rounded.
"""

from collections.abc import Sequence
from decimal import ROUND_CEILING, Context
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import Metric

UNKNOWN = "–"
CLEAR = "*"

_MOST_DIGITS = 9
_TOTALS = ("game_score", "winner_score")


class Cell(NamedTuple):
    """A figure in a table, before its column's number of decimals is known."""

    estimate: Estimate
    metric: Metric
    is_change: bool = False  # it then has a sign, and a rate's is in percentage points
    clear: bool = False


def figure(estimate: Estimate, metric: Metric) -> str:
    """A figure with its interval: `73.4% ±0.3`, or `0.00% [0.00, 0.04]` where the interval is lopsided."""
    return _alone(Cell(estimate, metric))


def change(estimate: Estimate, metric: Metric) -> str:
    """A change with its interval, such as `−17.8 ±0.3`. A change in a rate is in percentage points."""
    return _alone(Cell(estimate, metric, is_change=True))


def size(estimate: Estimate, metric: Metric) -> str:
    """A change without its sign, and with its unit: `17.8 ±0.3 strokes`."""
    unsigned = -estimate if (estimate.value or 0) < 0 else estimate
    return f"{change(unsigned, metric).replace('+', '')} {unit_of_change(metric)}"


def bare(estimate: Estimate, metric: Metric, is_change: bool = False, digits: int | None = None) -> str:
    """A figure alone, such as `73.4%`, for a chart whose whiskers show the interval."""
    cell = Cell(estimate, metric, is_change)
    return _parts(cell, digits_for([cell]) if digits is None else digits)[0]


def column(cells: Sequence[Cell], digits: int) -> list[str]:
    """Figures with one number of decimals, padded so that their points and their intervals line up."""
    parts = [_parts(cell, digits) for cell in cells]
    has_percent, has_clear = any(value.endswith("%") for value, _ in parts), any(cell.clear for cell in cells)
    width = max((len(interval) for _, interval in parts if interval.startswith("±")), default=0)
    texts = []
    for cell, (value, interval) in zip(cells, parts, strict=True):
        padded = f"{value} " if has_percent and not value.endswith("%") else value
        mark = CLEAR if cell.clear else " " if has_clear else ""
        texts.append(f"{padded} {(interval + mark).ljust(width + len(mark))}" if width or interval else padded)
    return texts


def digits_for(cells: Sequence[Cell]) -> int:
    """The decimals that these figures share: as many as their kinds usually get, or enough for the widest interval."""
    digits = max((1 if cell.metric.is_rate or cell.metric.name in _TOTALS else 2 for cell in cells), default=0)
    # A figure that was the same in every game has an interval only as a caution.
    varying = [cell for cell in cells if cell.estimate.error != 0 or cell.metric.is_rate]
    half_widths = (((each.high or 0) - (each.low or 0)) / 2 * scale_of(metric) for each, metric, *_ in varying)
    widest = max(half_widths, default=0)
    while 0 < widest < 0.95 * 10**-digits and digits < _MOST_DIGITS:
        digits += 1
    return digits


def scale_of(metric: Metric) -> int:
    """What a value is multiplied by to be shown."""
    return 100 if metric.is_rate else 1


def unit_of_change(metric: Metric) -> str:
    return "percentage points" if metric.is_rate else metric.unit


def at_most(amount: float, digits: int = 2) -> str:
    """Rounded up to this many significant digits."""
    return f"{Context(prec=digits, rounding=ROUND_CEILING).create_decimal(amount):f}"


def percent(rate: float) -> str:
    return f"{100 * rate:.1f}".removesuffix(".0") + "%"


def decimal(value: float, digits: int, signed: bool = False) -> str:
    """A number as text, with a true minus sign and no sign on 0."""
    shown = round(value, digits)
    return f"{shown or 0.0:{'+' if signed and shown else ''},.{digits}f}".replace("-", "−")


def _alone(cell: Cell) -> str:
    return " ".join(_parts(cell, digits_for([cell]))).strip()


def _parts(cell: Cell, digits: int) -> tuple[str, str]:
    """The value, and its interval. An interval narrower than the last digit is rounded up to that."""
    (estimate, metric, is_change, _), scale = cell, scale_of(cell.metric)
    if estimate.value is None:
        return UNKNOWN, ""
    value = decimal(estimate.value * scale, digits, is_change) + ("%" if metric.is_rate and not is_change else "")
    if estimate.low is None or estimate.high is None:
        return value, ""
    below, above = estimate.value - estimate.low, estimate.high - estimate.value
    reach, last_digit = max(above, below) * scale, 10**-digits
    if abs(above - below) > 0.05 * max(above, below) and reach > last_digit:
        low, high = (decimal(end * scale, digits, is_change) for end in (estimate.low, estimate.high))
        return value, f"[{low}, {high}]"
    return value, f"±{decimal(max(reach, last_digit), digits) if reach else 0}"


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
