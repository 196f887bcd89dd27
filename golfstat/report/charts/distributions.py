"""Charts of how a figure is spread: over its values, over the seats, or against the hand that the closer held."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from golfstat.analysis.distributions import TAIL
from golfstat.analysis.estimate import FEW_EVENTS, Estimate
from golfstat.analysis.measures import CLOSER, FIRST_SEAT, Measure, measures_of
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import even_share
from golfstat.common.text import sentence
from golfstat.report import names, numbers
from golfstat.report.charts import figures
from golfstat.report.charts.figures import NOT_ALL_DRAWN, with_players
from golfstat.report.charts.model import PERCENT, Chart, Panel, Point
from golfstat.report.charts.panels import MOST_LINES, MOST_PANELS, arm_labels, few, label_digits, value_axis
from golfstat.report.statements import level_clause
from golfstat.runs.plan import FigureKey, Plan, Table

# By metric: the chart's file name, and its axis.
_DISTRIBUTIONS = {
    "face_down_others": ("face-down-spread", "Cards left face down"),
    "hole_score": ("hole-scores", "Hole score"),
    "game_score": ("game-totals", "Game total"),
    "turns": ("hole-length", "Turns in a hole"),
}
_ALWAYS_BY_TABLE = (CLOSER.name, "face_down_others", "knock_turn", "holes_per_game")

_SHARE = METRICS["seat_win_share"]  # any rate would do: they are all written alike
_MOST_BARS = 12


def spread_of(result: RunAnalysis, measure: Measure, title: str) -> list[Chart]:
    """The chart of a measure's values or seats, if it has one."""
    if measure.wording.seat:
        return [_seats(result, title, measure.name)]
    return [_distribution(result, measure.name, title)] if measure.name in _DISTRIBUTIONS else []


def standard_charts(result: RunAnalysis, title_of: Callable[[Measure], str]) -> Iterator[Chart]:
    """The charts that `simulate` and `compare` always offer. `title_of` states what was found about a measure."""
    if result.plan.is_mixed:
        yield figures.players(result)
    for measure in measures_of(result):
        if measure.name in _ALWAYS_BY_TABLE:
            yield figures.by_table(result, measure, title_of(measure))
        if measure.name in _DISTRIBUTIONS or measure.wording.seat == FIRST_SEAT.wording.seat:
            yield from spread_of(result, measure, title_of(measure))
    if result.has("knock_turn"):
        yield from _success(result, "knock_hand", "success-by-hand", "the hand held", "Strokes really held")
        yield from _success(result, "knock_turn", "success-by-turn", "the turn", "Turns taken")


def _distribution(result: RunAnalysis, metric: str, title: str) -> Chart:
    """The share at each value of a metric: as bars if there is room for them, and otherwise as lines."""
    (name, axis), plan, by_panel = _DISTRIBUTIONS[metric], result.plan, _tables_by_panel(result.plan).values()
    data = result.distribution(metric, [table for tables in by_panel for table in tables.values()])
    series_count = max(map(len, by_panel))
    as_bars = data["from"].n_unique() * series_count <= _MOST_BARS

    def points(series: str, table: Table) -> Iterator[Point]:
        for row, share in _bins_at(data, table):
            span = f"{row['from']} to {row['to']}" if row["to"] > row["from"] else str(row["from"])
            text = numbers.figure(share, _SHARE)
            if as_bars:
                yield Point(series, span, share, text, numbers.bare(share, _SHARE, digits=0))
            else:
                yield Point(series, (row["from"] + row["to"]) / 2, share, f"{span}, with {text}")

    panel = Panel("", [], axis, PERCENT, "columns" if as_bars else "curve", 100)
    width = data["to"][0] - data["from"][0] + 1
    bins = f"Values are in bins of {width:,}. " if width > 1 else ""
    chart = _chart(plan, name, title, f"{axis}: how often each value comes up", panel, points, data)
    caption = f"{bins}Up to {100 * TAIL:g}% at each end is left off. {chart.caption}".strip()
    return replace(chart, caption=caption, all_data=partial(result.distribution, metric))


def _success(result: RunAnalysis, metric: str, name: str, against: str, axis: str) -> list[Chart]:
    """The closer's win rate against `knock_hand` or `knock_turn`. There is no chart if there were too few knocks."""
    plan, data = result.plan, result.success(metric)

    def points(series: str, table: Table) -> Iterator[Point]:
        for row, rate in _bins_at(data, table):
            yield Point(series, (row["from"] + row["to"]) / 2, rate, numbers.figure(rate, _SHARE))

    if data.is_empty():
        return []
    rates = level_clause(plan, CLOSER).of_levels([Estimate(value, None, None, 1) for value in data["value"]])
    title = sentence(f"depending on {against}, {rates}")
    subtitle = plan.form.say("The {closer}'s success against {against}", against=against)
    chart = _chart(plan, name, title, subtitle, Panel("", [], axis, PERCENT, "steps", 100), points, data)
    caption = f"Only values met at least {FEW_EVENTS} times are drawn. {chart.caption}".strip()
    return [replace(chart, caption=caption)] if chart.panels else []


def _seats(result: RunAnalysis, title: str, metric_name: str) -> Chart:
    """A metric in each seat: `seat_win_share` or `seat_strokes`."""
    metric, data = METRICS[metric_name], result.figures.filter(metric=metric_name)
    digits = label_digits([each for key, each in result.estimates.items() if key.metric == metric_name], metric)

    def points(series: str, table: Table) -> Iterator[Point]:
        for key in (FigureKey.at(table, metric_name, seat) for seat in range(1, table.players + 1)):
            figure, even = result.estimates[key], even_share(key) if metric.has_even_share else None
            label = numbers.bare(figure, metric, metric.against_table, 0 if metric.is_rate else digits)
            yield Point(series, str(key.seat), figure, numbers.figure(figure, metric), label, even_share=even)

    panel = Panel("", [], "Seat, in order of play", value_axis(metric, False), "columns", numbers.scale_of(metric))
    if metric.is_rate:
        return _chart(result.plan, "seat-advantage", title, "Share of holes won from each seat", panel, points, data)
    subtitle = "Strokes a hole from each seat, less the table's mean; lower is better"
    return _chart(result.plan, "seat-strokes", title, subtitle, panel, points, data)


def _chart(
    plan: Plan,
    name: str,
    title: str,
    subtitle: str,
    blank: Panel,
    points: Callable[[str, Table], Iterator[Point]],
    data: pl.DataFrame,
) -> Chart:
    by_panel = _tables_by_panel(plan)
    panels = [
        replace(blank, title=heading, points=[point for named in tables.items() for point in points(*named)])
        for heading, tables in by_panel.items()
    ]
    caption = NOT_ALL_DRAWN if sum(map(len, by_panel.values())) < len(plan.tables) else ""
    shown = [panel for panel in panels if panel.points]
    return Chart(name, title, caption, shown, data, subtitle=with_players(plan, subtitle))


def _tables_by_panel(plan: Plan) -> dict[str, dict[str, Table]]:
    """The tables to draw, by their panel's title and the name of their series.

    Arms are the series of a comparison. If it also has several kinds of player, those take the panels, at the largest
    table size.
    """
    labels = arm_labels(plan)
    kinds_take_panels = bool(labels) and len(plan.kinds) > 1
    sizes = plan.players[-1:] if kinds_take_panels else few(plan.players, MOST_PANELS)
    arms, kinds = few([arm.name for arm in plan.arms], MOST_LINES), few(plan.kinds, MOST_PANELS)
    by_panel: dict[str, dict[str, Table]] = {}
    for table in plan.tables:
        if table.players in sizes and table.arm.name in arms and table.among in kinds:
            kind = names.kind_label(plan, table.among) if len(plan.kinds) > 1 else ""
            size = names.size_label(table.players) if len(plan.players) > 1 else ""
            title = ", ".join(filter(None, [kind if kinds_take_panels else "", size]))
            by_panel.setdefault(title, {})[labels.get(table.arm.name, kind)] = table
    return by_panel


def _bins_at(data: pl.DataFrame, table: Table) -> Iterator[tuple[dict[str, Any], Estimate]]:
    among = {"among": table.among} if table.among else {}
    for row in data.filter(arm=table.arm.name, players=table.players, **among).iter_rows(named=True):
        yield row, Estimate(row["value"], row["low"], row["high"], row["n"])
