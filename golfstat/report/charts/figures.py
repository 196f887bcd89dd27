"""Charts of a run's figures and of their changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.measures import Measure
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import even_share
from golfstat.common.text import sentence
from golfstat.report import names, numbers
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.charts.panels import label_digits, panels_of, value_axis
from golfstat.report.statements import say
from golfstat.report.tables import titles_of
from golfstat.runs.plan import FigureKey, Plan

NOT_ALL_DRAWN = "Not every table is drawn. The full tables and the chart's data have them all."


def by_table(result: RunAnalysis, measure: Measure, title: str) -> Chart:
    """A chart of one measure at every table."""
    plan = result.plan
    figures = {key: result.estimates[key] for key in measure.keys(plan.tables)}
    panels, subtitle = panels_of(plan, figures), with_players(plan, what_is_measured(plan, measure))
    data = _rows_of(result.figures, [measure])
    return Chart(measure.chart_name, title, _caption(panels, len(figures)), panels, data, subtitle=subtitle)


def changes(result: RunAnalysis, measure: Measure, title: str) -> Chart:
    """What each arm does to one measure, at every table."""
    plan, gaps = result.plan, _changes_in(result, measure, result.plan.players)
    panels = panels_of(plan, gaps, are_changes=True)
    subtitle = with_players(plan, f"{what_is_measured(plan, measure)}: {_what_is_compared(plan)}")
    data = _rows_of(result.differences, [measure])
    return Chart(f"{measure.chart_name}-change", title, _caption(panels, len(gaps)), panels, data, subtitle=subtitle)


def differences(result: RunAnalysis, measures: Sequence[Measure], title: str = "What changes") -> Chart:
    """A panel of changes for each measure. Where one panel cannot hold every table size, it has the largest."""
    plan, panels = result.plan, []
    for measure in measures:
        found = panels_of(plan, _changes_in(result, measure, plan.players), are_changes=True)
        if len(found) > 1:
            found = panels_of(plan, _changes_in(result, measure, plan.players[-1:]), are_changes=True)
        panels.append(replace(found[0], title=titles_of(plan, [measure])[0]))
    expected = sum(len(_changes_in(result, measure, plan.players)) for measure in measures)
    subtitle = with_players(plan, sentence(_what_is_compared(plan)))
    data = _rows_of(result.differences, measures)
    return Chart("differences", title, _caption(panels, expected), panels, data, subtitle=subtitle)


def labelled(
    result: RunAnalysis,
    name: str,
    title: str,
    keys: Mapping[str, FigureKey] | Mapping[tuple[str, str], FigureKey],
    reference: float | None = None,
    axis: str = "",
) -> Chart:
    """Figures of one unit, each on a row with a label, or a group and a label. A `reference` of 0 gives them signs."""
    rows = {label if isinstance(label, tuple) else ("", label): key for label, key in keys.items()}
    metric = METRICS[next(iter(rows.values())).metric]
    evens = {label: even_share(key) for label, key in rows.items() if METRICS[key.metric].has_even_share}
    estimates = {label: result.estimates[key] for label, key in rows.items()}
    return bars(name, title, axis or metric.title_in(result.plan.form), estimates, metric, reference == 0, evens)


def bars(
    name: str,
    title: str,
    subtitle: str,
    estimates: Mapping[tuple[str, str], Estimate],
    metric: Metric,
    signed: bool = False,
    even_shares: Mapping[tuple[str, str], float] | None = None,
) -> Chart:
    """A bar for each estimate, by its group and its label. In groups, rows of one label share a colour."""
    digits, write = label_digits(list(estimates.values()), metric), numbers.change if signed else numbers.figure
    labels = [label for _, label in estimates]
    are_repeated = len(set(labels)) < len(labels)
    points = []
    for (group, label), each in estimates.items():
        value, even = numbers.bare(each, metric, signed, digits), (even_shares or {}).get((group, label))
        points.append(Point(label if are_repeated else "", label, each, write(each, metric), value, group, even))
    panel = Panel("", points, "", value_axis(metric, False), "rows", numbers.scale_of(metric))
    rows = [{"label": ", ".join(filter(None, label))} | each.fields for label, each in estimates.items()]
    return Chart(name, title, "", [panel], pl.DataFrame(rows), series_are_arms=False, subtitle=subtitle)


def players(result: RunAnalysis, title: str = "Games won by each player") -> Chart:
    """A chart of each player's share of the games, for a table of mixed strategies."""
    plan, labels = result.plan, names.arm_names(result.plan) if result.plan.baseline else {}
    keys = {
        (labels[table.arm.name].label if labels else "", f"Player {player}: {names.players(spec, 1)}"): FigureKey.at(
            table, "game_win_share", player=player
        )
        for table in plan.tables
        for player, spec in enumerate(table.lineup, start=1)
    }
    chart = labelled(result, "games-won", title, keys, axis="Share of games won by each player")
    return replace(chart, data=result.figures.filter(metric="game_win_share"))


def what_is_measured(plan: Plan, measure: Measure) -> str:
    return say(plan, measure.wording.axis, measure) or measure.metric.title_in(plan.form)


def with_players(plan: Plan, subtitle: str) -> str:
    """A subtitle that also says who played and how many, where the chart's own labels do not."""
    among = f"among {names.kind(plan, plan.kinds[0])}" if len(plan.kinds) == 1 else ""
    size = names.at_tables(plan.players) if len(plan.players) == 1 else ""
    return ", ".join(filter(None, [subtitle, f"{among} {size}".strip()]))


def _what_is_compared(plan: Plan) -> str:
    baseline, *others = names.arm_names(plan).values()
    return f"the change {others[0].phrase}" if len(others) == 1 else f"the change from the figure {baseline.phrase}"


def _changes_in(result: RunAnalysis, measure: Measure, sizes: Sequence[int]) -> dict[FigureKey, Estimate]:
    keys = measure.keys(table for table in result.plan.tables if table.players in sizes)
    return {key: result.changes[key].estimate for key in keys if key in result.changes}


def _caption(panels: Sequence[Panel], figures: int) -> str:
    return NOT_ALL_DRAWN if sum(len(panel.points) for panel in panels) < figures else ""


def _rows_of(frame: pl.DataFrame, measures: Sequence[Measure]) -> pl.DataFrame:
    seat, player = pl.col("seat"), pl.col("player")
    return pl.concat(
        frame.filter(seat.eq_missing(each.wording.seat), player.eq_missing(each.player), metric=each.name)
        for each in measures
    )
