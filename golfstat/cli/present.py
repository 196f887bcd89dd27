"""Run an experiment for a command, and show its result in the format asked for."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.cli.output import console_for, print_data, read_format, tell
from golfstat.cli.progress import TerminalProgress
from golfstat.errors import InputError, Interrupted
from golfstat.experiments.conduct import load
from golfstat.report import export
from golfstat.report.account import Account
from golfstat.report.stories import story_of
from golfstat.report.terminal import show_grid, show_text
from golfstat.rules.text import command_line

_EXPORTS = {"json": export.story_json, "csv": export.story_csv, "markdown": export.story_markdown}


def run_and_show(
    experiment: Callable[..., RunAnalysis], *arguments: str, format: str, report: bool, **options: Any
) -> None:
    chosen, progress = read_format(format), TerminalProgress()
    try:
        result = experiment(*arguments, progress=progress, **options)
    except Interrupted as stop:
        with suppress(InputError):  # there may be no figures yet
            show(load(stop.folder), chosen)
        raise
    page = write_with_spinner(result) if report else None  # first, in case nobody reads to the end
    show(result, chosen)
    console = console_for(chosen)
    tell(console, "Saved in", result.run.folder)
    if page:
        tell(console, "Report:", page)
    tell(console, "Next:", command_line(["report", str(result.run.folder), "--open"]))


def show(result: RunAnalysis, chosen: str) -> None:
    show_story(story_of(result), chosen)


def show_story(story: Account, chosen: str) -> None:
    if chosen == "table":
        _show_tables(Console(), story)
    else:
        print_data(_EXPORTS[chosen](story))
    for afterword in story.afterwords():
        show_text(console_for(chosen), afterword)
    for warning in story.warnings():
        show_text(Console(stderr=True), f"Warning: {warning}", "yellow")


def write_with_spinner(result: RunAnalysis, **options: Any) -> Path:
    with TerminalProgress().busy("Drawing the report"):
        from golfstat.report.html import write_report

        return write_report(result, **options)


def _show_tables(console: Console, story: Account) -> None:
    show_text(console, story.answer, "bold")
    console.print()
    for grid in story.rules_to_point_out() + story.summary():
        show_grid(console, grid)
    show_text(console, story.footnote, "dim")
