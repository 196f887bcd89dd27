"""The report: one HTML file that needs no network, and its charts as files of their own."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from golfstat.analysis.estimate import FEW_EVENTS
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.tally import HISTOGRAM_GROUPS
from golfstat.common.errors import InputError
from golfstat.common.files import is_sealed, sealed, typed_path, write_files
from golfstat.common.text import pick
from golfstat.engine import GROUPS
from golfstat.report.charts.drawing import looks_for
from golfstat.report.charts.model import Chart
from golfstat.report.charts.panels import arm_labels
from golfstat.report.charts.pictures import inline_svg, missing_letters, picture
from golfstat.report.commands import report_of
from golfstat.report.export import as_csv
from golfstat.report.run_report import RunReport
from golfstat.report.season.summary import SeasonReport
from golfstat.report.summary import Summary
from golfstat.report.templates import rendered
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.runs.store import REPORT

CHART_FORMATS = ("svg", "png", "pdf")
WHISKERS = "Thin lines on bars, and bands round curves, are 95% intervals."

_NOT_HTML = (".pdf", ".png", ".svg", ".docx", ".xlsx", ".md", ".csv", ".json")
_MOST_COLUMNS = 6  # more would not fit a printed page


def write_report(
    result: RunAnalysis,
    out: str | Path | None = None,
    *,
    charts: str | Path | None = None,
    chart_format: str = "svg",
    force: bool = False,
    warn: Callable[[str], None] = warnings.warn,
) -> Path:
    """Write the report, by default in the run's folder. `charts` names a folder to export the charts to."""
    report, chart_format = report_of(result), pick(chart_format, CHART_FORMATS, "chart format")
    path = result.run.folder / REPORT if out is None else typed_path(out, "--out")
    if path.suffix.lower() in _NOT_HTML:
        raise InputError(
            f"The report is HTML, so {path.name} would not open. Name it .html; a browser can print it as PDF."
        )
    if result.run.holds(path):
        raise InputError(f"{path} is part of the run. Give the report another name.")
    files = {path: sealed(render(report).encode())}
    if charts is not None:
        files |= _chart_files(report, typed_path(charts, "--charts"), chart_format, warn)
    ours = [path] if out is None and is_sealed(path) else []
    write_files(files, replaceable=list(files) if force else ours)
    return path


def render(report: RunReport) -> str:
    plan, measured = report.plan, {key.metric for key in report.result.estimates}
    return _page(
        "report.html.j2",
        report,
        _arms(report),
        summaries={
            spec.name: names.summary(spec, plan.form) or "A strategy written in Python." for spec in plan.strategies
        },
        metrics=[metric for metric in METRICS.values() if metric.name in measured],
        manifest=report.result.run.manifest,
        groups=min(GROUPS, report.result.games),
        histogram_groups=min(HISTOGRAM_GROUPS, report.result.games),
        few_events=FEW_EVENTS,
    )


def render_season(report: SeasonReport) -> str:
    return _page("season.html.j2", report, [])


def render_for_notebook(report: RunReport) -> str:
    """A fragment with the answer, its table and its chart."""
    return rendered("notebook.html.j2", report=report, drawn=partial(_drawn, _arms(report)), printable=_printable)


def _page(template: str, report: Summary, arms: Sequence[str], **values: object) -> str:
    main_chart, findings = report.main_chart(), report.findings()
    shown = {main_chart.name, *(chart.name for finding in findings for chart in finding.charts)}
    return rendered(
        template,
        report=report,
        main_chart=main_chart,
        findings=findings,
        further_charts=[chart for chart in report.further_charts() if chart.name not in shown],
        whiskers=WHISKERS,
        drawn=partial(_drawn, arms),
        printable=_printable,
        **values,
    )


def _arms(report: RunReport) -> list[str]:
    return list(arm_labels(report.plan).values())


def _drawn(arms: Sequence[str], chart: Chart) -> dict[str, object]:
    looks = looks_for(chart, arms)
    svgs = [inline_svg(chart, panel, looks, f"{chart.name}-{index}") for index, panel in enumerate(chart.panels)]
    return {"legend": looks if chart.needs_legend else {}, "panels": zip(chart.panels, map(Markup, svgs), strict=True)}


def _printable(table: TextTable) -> list[TextTable]:
    return list(table.split(lambda part: len(part.header) <= _MOST_COLUMNS))


def _chart_files(report: RunReport, folder: Path, chart_format: str, warn: Callable[[str], None]) -> dict[Path, bytes]:
    charts: dict[str, Chart] = {}
    for chart in (
        report.main_chart(),
        *(each for found in report.findings() for each in found.charts),
        *report.further_charts(),
    ):
        charts.setdefault(chart.name, chart)
    files = {}
    for name, chart in charts.items():
        files[folder / f"{name}.{chart_format}"] = picture(
            chart, looks_for(chart, _arms(report)), report.source, chart_format
        )
        files[folder / f"{name}.txt"] = _long_caption(report, chart).encode()
        files[folder / f"{name}.csv"] = as_csv(chart.all_data() if chart.all_data else chart.data).encode()
    missing = "".join(dict.fromkeys(letter for chart in charts.values() for letter in missing_letters(chart)))
    if missing and chart_format != "svg":  # an SVG holds text, which its viewer draws
        warn(f"No font here has the letters {missing}, so the charts show boxes for them. Use --chart-format svg.")
    return files


def _long_caption(report: RunReport, chart: Chart) -> str:
    about = " ".join(filter(None, [f"{chart.subtitle}.", chart.caption, report.scope, WHISKERS]))
    cautions = [f"Warning: {text}" for text in report.warnings()]
    repeat = f"To repeat the run{report.with_its_release}: {report.command}"
    return "\n\n".join([chart.title, about, *cautions, report.source, repeat]) + "\n"
