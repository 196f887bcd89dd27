"""The charts that can be made of a result."""

from collections.abc import Sequence

import polars as pl

from golfstat.analysis.distributions import TAIL
from golfstat.analysis.estimate import FEW_EVENTS, Estimate
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import numbers
from golfstat.report.chart import Chart, Panel, Point
from golfstat.report.measures import Measure
from golfstat.report.words import say

_WHISKERS = "Whiskers are 95% intervals, and may be too short to see."
_BANDS = "Bands are 95% intervals, and may be thinner than the lines."
_LUCK = "Among so many, a whisker may just miss the line by luck: the tables star those that are clear."
_MOST_CURVES = 4
_MOST_BARS = 12
_ARMS_SIDE_BY_SIDE = 3
_SHARE = METRICS["seat_win_share"]


def by_table(result: RunAnalysis, measure: Measure, name: str, title: str) -> Chart:
    """One figure at every table: a few arms side by side, or many down a panel for each size."""
    plan, metric, measure = result.plan, measure.metric, measure.spoken(result.plan)

    def point(arm: str, players: int, at: str) -> Point:
        estimate = result.estimates[measure.key(arm, players)]
        return Point(arm, at, estimate, numbers.figure(estimate, metric), numbers.bare(estimate, metric))

    axis, scale = _axis(measure.title, metric), _scale(metric)
    if len(plan.arms) <= _ARMS_SIDE_BY_SIDE and len(plan.players) > 1:
        points = [point(table.arm.name, table.players, str(table.players)) for table in plan.tables]
        panels = [Panel("", points, "Players", axis, scale=scale)]
    else:
        panels = [
            Panel(_size(size), [point(arm.name, size, arm.name) for arm in plan.arms], "", axis, "rows", scale)
            for size in plan.players
        ]
    return Chart(
        name, say(plan, title), f"{say(plan, metric.meaning)} {_WHISKERS}", panels, _rows_of(result.figures, [measure])
    )


def labelled(
    result: RunAnalysis,
    name: str,
    title: str,
    keys: dict[str, FigureKey],
    reference: float | None = None,
    axis: str = "",
) -> Chart:
    """Figures of one unit, each on a row with its own label."""
    metric = METRICS[next(iter(keys.values())).metric]
    write = numbers.change if reference == 0 else numbers.figure
    found = {label: result.estimates[key] for label, key in keys.items()}
    points = [Point("", label, each, write(each, metric), write(each, metric)) for label, each in found.items()]
    panel = Panel(
        "", points, "", say(result.plan, _axis(axis or metric.title, metric)), "rows", _scale(metric), reference
    )
    line = "" if reference is None else f"The dashed line is {'no difference' if reference == 0 else 'an even share'}. "
    rows = [(label, each.value, each.low, each.high, each.n) for label, each in found.items()]
    data = pl.DataFrame(rows, schema=["label", "value", "low", "high", "n"], orient="row")
    return Chart(name, say(result.plan, title), line + _WHISKERS, [panel], data, series_are_arms=False)


def seats(result: RunAnalysis) -> Chart:
    panels = []
    for size in result.plan.players:
        points = [
            Point(key.arm, str(key.seat), estimate, numbers.figure(estimate, _SHARE))
            for key, estimate in result.estimates.items()
            if (key.metric, key.players) == (_SHARE.name, size)
        ]
        panels.append(Panel(_size(size), points, "Seat", "Holes won (%)", scale=100, reference=1 / size))
    caption = f"{_SHARE.meaning} The dashed line is an even share. {_WHISKERS}"
    data = result.figures.filter(metric=_SHARE.name)
    return Chart("seat-advantage", "Holes won from each seat", caption, panels, data, shared_scale=False)


def players(result: RunAnalysis) -> Chart:
    """At a mixed table, each player's share of the games."""
    metric, table = METRICS["game_win_share"], result.plan.tables[0]
    names = [f"{player}: {spec.label}" for player, spec in enumerate(table.lineup, start=1)]
    points = [
        Point(key.arm, names[key.player - 1], estimate, numbers.figure(estimate, metric))
        for key, estimate in result.estimates.items()
        if key.metric == metric.name and key.player
    ]
    panel = Panel("", points, "Player", "Games won (%)", "rows", 100, reference=1 / table.players)
    caption = f"{metric.meaning} The dashed line is an even share. {_WHISKERS}"
    return Chart("games-won", "Games won by each player", caption, [panel], result.figures.filter(metric=metric.name))


def distribution(result: RunAnalysis, metric: str, name: str, title: str, axis: str) -> Chart:
    """Bars if there is room for them, and otherwise lines."""
    data = result.distribution(metric)
    shown = _few_arms(result, data)
    as_bars = shown.height <= _MOST_BARS * len(result.plan.players)
    panels = []
    for size in result.plan.players:
        points = []
        for arm, _, start, end, *share in shown.filter(players=size).iter_rows():
            estimate, span = Estimate(*share), f"{start} to {end}" if end > start else f"{start}"
            text = numbers.figure(estimate, _SHARE)
            curve_point = Point(arm, (start + end) / 2, estimate, f"{span}, with {text}")
            points.append(Point(arm, span, estimate, text) if as_bars else curve_point)
        panels.append(Panel(_size(size), points, axis, "Share (%)", "columns" if as_bars else "curve", 100))
    width = data["to"][0] - data["from"][0] + 1
    caption = (
        f"The share at each value{f', in bins of {width:,}' if width > 1 else ''}. {_WHISKERS if as_bars else _BANDS} "
        f"Up to {100 * TAIL:g}% at each end is left off."
    ) + _thinned(result)
    return Chart(name, title, caption, panels, data)


def success(result: RunAnalysis, metric: str, name: str, against: str, axis: str) -> list[Chart]:
    """No chart if there were too few knocks."""
    plan, data, panels = result.plan, result.success(metric), []
    for (size,), rows in _few_arms(result, data).partition_by("players", as_dict=True).items():
        points = [
            Point(arm, (start + end) / 2, Estimate(*rate), numbers.figure(Estimate(*rate), _SHARE))
            for arm, _, start, end, *rate in rows.iter_rows()
        ]
        panels.append(Panel(_size(size), points, say(plan, axis), say(plan, "Closer wins (%)"), "steps", 100))
    caption = f"Lowest or tied. Only values met at least {FEW_EVENTS} times are drawn. {_BANDS}{_thinned(result)}"
    return [Chart(name, say(plan, f"The closer's success against {against}"), caption, panels, data)] * bool(panels)


def _few_arms(result: RunAnalysis, data: pl.DataFrame) -> pl.DataFrame:
    names = [arm.name for arm in result.plan.arms]
    return data.filter(pl.col("arm").is_in([names[0], names[len(names) // 2], names[-1]])) if _thinned(result) else data


def _thinned(result: RunAnalysis) -> str:
    return " Only the first, middle and last arms are drawn." * (len(result.plan.arms) > _MOST_CURVES)


def differences(result: RunAnalysis, measures: Sequence[Measure]) -> Chart:
    baseline, *arms = result.plan.arms
    one_arm = len(arms) == 1
    panels = []
    for measure in measures:
        points = []
        for arm in arms:
            for size in arm.players:
                estimate = result.changes[measure.key(arm.name, size)].estimate
                text = numbers.change(estimate, measure.metric)
                series, at = (arm.name, _size(size)) if one_arm else (_size(size), arm.name)
                points.append(Point(series, at, estimate, text, text))
        axis = f"Change ({numbers.unit_of_change(measure.metric)})"
        panels.append(Panel(measure.title, points, "", axis, "rows", _scale(measure.metric), reference=0))
    return Chart(
        "differences",
        f"{arms[0].name if one_arm else 'Each arm'} minus {baseline.name}",
        f"Differences, paired game by game. The dashed line is no change. {_WHISKERS} {_LUCK}",
        panels,
        _rows_of(result.differences, measures),
        shared_scale=False,
        series_are_arms=one_arm,
    )


def _rows_of(frame: pl.DataFrame, measures: Sequence[Measure]) -> pl.DataFrame:
    seat, player = pl.col("seat"), pl.col("player")
    return pl.concat(
        frame.filter(seat.eq_missing(each.seat), player.eq_missing(each.player), metric=each.name) for each in measures
    )


def _size(players: int) -> str:
    return f"{players} players"


def _axis(title: str, metric: Metric) -> str:
    return f"{title} (%)" if metric.is_rate else title


def _scale(metric: Metric) -> int:
    return 100 if metric.is_rate else 1
