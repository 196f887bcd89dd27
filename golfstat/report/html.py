"""A report as one HTML file that needs no network, and its charts as files of their own."""

from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup

import golfstat
from golfstat.analysis.estimate import FEW_EVENTS
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.tally import HISTOGRAM_GROUPS
from golfstat.engine import GROUPS
from golfstat.report import names
from golfstat.report.charts.drawing import looks_for
from golfstat.report.charts.model import Chart
from golfstat.report.charts.panels import arm_labels
from golfstat.report.charts.pictures import inline_svg, picture
from golfstat.report.export import as_csv
from golfstat.report.parts import Report, TextTable
from golfstat.report.templates import rendered

WHISKERS = "Thin lines on bars, and bands round curves, are 95% intervals."
_MOST_COLUMNS = 6  # more would not fit a printed page


def render(template: str, report: Report, arms: Sequence[str] = (), **values: object) -> str:
    """Each of the `arms` keeps its colour in every chart."""
    return rendered(
        template, report=report, whiskers=WHISKERS, drawn=partial(_drawn, arms), printable=_printable, **values
    )


def render_run(result: RunAnalysis, report: Report, template: str = "report.html.j2") -> str:
    plan, measured = result.plan, {key.metric for key in result.estimates}
    summaries = {
        spec.name: names.summary(spec, plan.form) or "A strategy written in Python." for spec in plan.strategies
    }
    return render(
        template,
        report,
        list(arm_labels(plan).values()),
        result=result,
        summaries=summaries,
        metrics=[metric for metric in METRICS.values() if metric.name in measured],
        groups=min(GROUPS, result.games),
        histogram_groups=min(HISTOGRAM_GROUPS, result.games),
        few_events=FEW_EVENTS,
        with_its_release=_with_its_release(result),
    )


def chart_files(result: RunAnalysis, report: Report, chart_format: str) -> Iterator[tuple[str, bytes]]:
    """Each chart's picture, caption and data, by file name."""
    arms, source = list(arm_labels(result.plan).values()), f"Source: golfstat, for {report.setting}. {report.sample}"
    repeat = f"To repeat the run{_with_its_release(result)}: {result.plan.command_line(result.games)}"
    cautions = [f"Warning: {text}" for text in report.warnings]
    for name, chart in report.page.charts.items():
        about = " ".join(filter(None, [f"{chart.subtitle}.", chart.caption, report.scope, WHISKERS]))
        yield f"{name}.{chart_format}", picture(chart, looks_for(chart, arms), source, chart_format)
        yield f"{name}.txt", ("\n\n".join([chart.title, about, *cautions, source, repeat]) + "\n").encode()
        yield f"{name}.csv", as_csv(chart.all_data() if chart.all_data else chart.data).encode()


def _with_its_release(result: RunAnalysis) -> str:
    """Words for the release in which the run's command repeats it, unless it is this one."""
    release = result.run.manifest.release
    return "" if release == golfstat.__version__ else f" with golfstat {release}"


def _drawn(arms: Sequence[str], chart: Chart) -> dict[str, object]:
    looks = looks_for(chart, arms)
    svgs = [inline_svg(chart, panel, looks, f"{chart.name}-{index}") for index, panel in enumerate(chart.panels)]
    return {"legend": looks if chart.needs_legend else {}, "panels": zip(chart.panels, map(Markup, svgs), strict=True)}


def _printable(table: TextTable) -> list[TextTable]:
    return list(table.split(lambda part: len(part.header) <= _MOST_COLUMNS))
