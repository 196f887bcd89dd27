"""The report: one HTML file that needs no network, and its charts as files of their own."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from golfstat.analysis.estimate import FEW_EVENTS
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.tally import GROUPS, HISTOGRAM_GROUPS
from golfstat.errors import InputError
from golfstat.files import is_sealed, sealed, typed_path, write_new
from golfstat.report.chart import Chart
from golfstat.report.drawing import looks_for, needs_legend
from golfstat.report.export import as_csv
from golfstat.report.grid import Grid
from golfstat.report.night import NightStory
from golfstat.report.pictures import inline_svg, picture
from golfstat.report.stories import story_of
from golfstat.report.story import Story
from golfstat.report.templates import rendered
from golfstat.rules.text import pick
from golfstat.runs.shelf import REPORT
from golfstat.strategies.catalog import STRATEGIES

CHART_FORMATS = ("svg", "png", "pdf")

_NOT_HTML = (".pdf", ".png", ".svg", ".docx", ".xlsx", ".md", ".csv", ".json")
_MOST_COLUMNS = 7  # that fit a printed page


def write_report(
    result: RunAnalysis,
    out: str | Path | None = None,
    *,
    charts: str | Path | None = None,
    chart_format: str = "svg",
    force: bool = False,
) -> Path:
    """Write the report, by default in the run's folder. `charts` names a folder for each chart and its data."""
    story, chart_format = story_of(result), pick(chart_format, CHART_FORMATS, "chart format")
    path = result.run.folder / REPORT if out is None else typed_path(out, "--out")
    if path.suffix.lower() in _NOT_HTML:
        raise InputError(
            f"The report is HTML, so {path.name} would not open. Name it .html; a browser can print it as PDF."
        )
    if result.run.holds(path):
        raise InputError(f"{path} is part of the run. Give the report another name.")
    files = {path: sealed(render(story).encode())}
    if charts is not None:
        files |= _chart_files(story, typed_path(charts, "--charts"), chart_format)
    ours = [path] if out is None and is_sealed(path) else []
    write_new(files, replaceable=list(files) if force else ours)
    return path


def render(story: Story) -> str:
    plan = story.plan
    hidden = all(arm.rules.form.hidden for arm in plan.arms)
    measured = {key.metric for key in story.result.estimates}
    return rendered(
        "report.html.j2",
        story=story,
        drawn=partial(_drawn, [arm.name for arm in plan.arms]),
        printable=_printable,
        strategies={spec.label: spec for arm in plan.arms for spec in arm.strategies}.values(),
        summaries={name: (hidden and each.with_hidden_cards) or each.summary for name, each in STRATEGIES.items()},
        metrics=[metric for metric in METRICS.values() if metric.name in measured],
        manifest=story.result.run.manifest,
        groups=min(GROUPS, story.result.games),
        histogram_groups=min(HISTOGRAM_GROUPS, story.result.games),
        few_events=FEW_EVENTS,
    )


def render_night(story: NightStory) -> str:
    return rendered("night.html.j2", story=story, drawn=partial(_drawn, []), printable=_printable)


def _drawn(arms: list[str], chart: Chart) -> dict[str, object]:
    looks = looks_for(chart, arms)
    svgs = [inline_svg(chart, panel, looks, f"{chart.name}-{index}") for index, panel in enumerate(chart.panels)]
    return {
        "legend": looks if needs_legend(chart) else {},
        "panels": zip(chart.panels, map(Markup, svgs), strict=True),
    }


def _printable(grid: Grid) -> list[Grid]:
    return list(grid.split(lambda part: len(part.header) <= _MOST_COLUMNS))


def _chart_files(story: Story, folder: Path, chart_format: str) -> dict[Path, bytes]:
    arms = [arm.name for arm in story.plan.arms]
    files = {}
    for chart in (chart for section in story.sections() for chart in section.charts):
        files[folder / f"{chart.name}.{chart_format}"] = picture(
            chart, looks_for(chart, arms), story.source, chart_format
        )
        files[folder / f"{chart.name}.csv"] = as_csv(chart.data).encode()
    return files
