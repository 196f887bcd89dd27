"""Arrange one metric's figures by kind of player, table size and arm: as labelled bars or, if many, as lines."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.analysis.verdicts.trend import even_share
from golfstat.common.text import sentence
from golfstat.report import names, numbers
from golfstat.report.charts.model import PERCENT, Panel, Point
from golfstat.runs.plan import FigureKey, Plan

Item = TypeVar("Item")

MOST_PANELS = 3
MOST_LINES = 4

_MOST_ROWS = 16
_MOST_COLOURED_ARMS = 4
_MOST_SWEPT_BARS = 6


@dataclass(frozen=True)
class Dimension:
    """A field of `FigureKey` that varies in a chart."""

    name: str
    labels: Mapping[Any, str]  # by value, in order
    title: str = ""  # of its axis, if it has numbers
    numbers: Mapping[Any, int] = field(default_factory=dict)

    def label(self, key: FigureKey) -> str:
        return self.labels[getattr(key, self.name)]

    def thinned(self, most: int) -> "Dimension":
        return replace(self, labels={value: self.labels[value] for value in few(list(self.labels), most)})


def few(items: Sequence[Item], most: int = MOST_PANELS) -> list[Item]:
    """All the items or, if there are too many, the first, the middle and the last."""
    return list(items) if len(items) <= most else [items[0], items[len(items) // 2], items[-1]]


def arm_labels(plan: Plan) -> dict[str, str]:
    """What charts call each arm. Outside a comparison, arms have no name worth showing."""
    return {name: each.label for name, each in names.arm_names(plan).items()} if plan.baseline else {}


def panels_of(plan: Plan, figures: Mapping[FigureKey, Estimate], are_changes: bool = False) -> list[Panel]:
    """Lay figures out in panels. Where there are too many to draw, some kinds, sizes or arms are left out."""
    dimensions = _dimensions(plan, list(figures))
    rows = math.prod(len(each.labels) for each in dimensions[-2:])
    is_long_sweep = any(each.name == "arm" and len(each.numbers) > _MOST_SWEPT_BARS for each in dimensions)
    numeric = [each for each in dimensions if len(each.numbers) > MOST_PANELS]
    across = numeric[-1] if numeric and (rows > _MOST_ROWS or is_long_sweep) else None
    if across and all(each is across or each.name != "arm" or len(each.labels) <= MOST_LINES for each in dimensions):
        return _lines(figures, across, [each for each in dimensions if each is not across], are_changes)
    return _bars(plan, figures, dimensions, are_changes, in_groups=rows <= _MOST_ROWS)


def value_axis(metric: Metric, are_changes: bool) -> str:
    if are_changes:
        return f"Change, in {numbers.unit_of_change(metric)}"
    return PERCENT if metric.is_rate else sentence(metric.unit)


def label_digits(estimates: Sequence[Estimate], metric: Metric) -> int:
    """The decimals in a chart's labels: one, or two if all the values are small."""
    largest = max((abs(each.value or 0) for each in estimates), default=0) * numbers.scale_of(metric)
    return 2 if largest < 2 else 1


def _dimensions(plan: Plan, keys: Sequence[FigureKey]) -> list[Dimension]:
    """The dimensions that vary among these figures, outermost first."""
    swept = names.swept_values(plan) if plan.baseline else {}
    sizes = {size: size for size in plan.players}
    candidates = (
        Dimension("among", {kind: names.kind_label(plan, kind) for kind in plan.kinds}),
        Dimension("players", {size: names.size_label(size) for size in sizes}, "Players", sizes),
        Dimension("arm", arm_labels(plan), sentence(names.varied_rule(plan)) if swept else "", swept),
    )
    varying = []
    for each in candidates:
        present = {getattr(key, each.name) for key in keys}
        if len(present) > 1:
            varying.append(
                replace(each, labels={value: text for value, text in each.labels.items() if value in present})
            )
    return varying


def _bars(
    plan: Plan, figures: Mapping[FigureKey, Estimate], dimensions: list[Dimension], are_changes: bool, in_groups: bool
) -> list[Panel]:
    """The innermost dimension names the rows. The next groups them if there is room, and the rest make panels."""
    *outer, rows = dimensions or [Dimension("players", {size: names.size_label(size) for size in plan.players})]
    groups = outer.pop() if outer and in_groups else None
    colours = arm_labels(plan) if len(plan.arms) <= _MOST_COLOURED_ARMS else {}
    metric = METRICS[next(iter(figures)).metric]
    digits, panels = label_digits(list(figures.values()), metric), []
    for title, keys in _by_panel(list(figures), outer).items():
        ordered = sorted(keys, key=lambda key: list(groups.labels.values()).index(groups.label(key)) if groups else 0)
        points = [
            _point(key, figures[key], are_changes, digits)._replace(
                series=colours.get(key.arm, ""), at=rows.label(key), group=groups.label(key) if groups else ""
            )
            for key in ordered
        ]
        panels.append(Panel(title, points, "", value_axis(metric, are_changes), "rows", numbers.scale_of(metric)))
    return panels


def _lines(
    figures: Mapping[FigureKey, Estimate], across: Dimension, others: list[Dimension], are_changes: bool
) -> list[Panel]:
    """A line for each arm or else each kind or size, with values written at the ends of a lone one."""
    by_preference = sorted(others, key=lambda each: ("arm", "among", "players").index(each.name))
    series, outer = (by_preference[0].thinned(MOST_LINES), by_preference[1:]) if others else (None, [])
    metric = METRICS[next(iter(figures)).metric]
    digits, panels = label_digits(list(figures.values()), metric), []
    for title, keys in _by_panel(list(figures), outer).items():
        points = [
            _point(key, figures[key], are_changes, digits)._replace(
                series=series.label(key) if series else "", at=across.numbers[getattr(key, across.name)]
            )
            for key in keys
            if not series or getattr(key, series.name) in series.labels
        ]
        points.sort(key=lambda point: float(point.at))
        ends = () if series else (points[0].at, points[-1].at)
        points = [point if point.at in ends else point._replace(label="") for point in points]
        axis, scale = value_axis(metric, are_changes), numbers.scale_of(metric)
        panels.append(Panel(title, points, across.title, axis, "steps", scale, 0 if are_changes else None))
    return panels


def _by_panel(keys: Sequence[FigureKey], dimensions: Sequence[Dimension]) -> dict[str, list[FigureKey]]:
    shown = [each.thinned(MOST_PANELS) for each in dimensions]
    panels: dict[str, list[FigureKey]] = {}
    for key in keys:
        if all(getattr(key, each.name) in each.labels for each in shown):
            panels.setdefault(", ".join(each.label(key) for each in shown), []).append(key)
    return panels


def _point(key: FigureKey, estimate: Estimate, is_change: bool, digits: int) -> Point:
    metric = METRICS[key.metric]
    text = (numbers.change if is_change else numbers.figure)(estimate, metric)
    even = even_share(key) if metric.has_even_share and not is_change else None
    return Point("", "", estimate, text, numbers.bare(estimate, metric, is_change, digits), even_share=even)
