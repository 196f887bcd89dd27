"""Run an experiment for a command, and show its result in the format asked for."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.cli.output import console_for, print_data, read_format, tell, warn
from golfstat.cli.progress import TerminalProgress
from golfstat.common.errors import InputError, Interrupted
from golfstat.common.text import command_line
from golfstat.experiments.compare import among_kinds_of_player
from golfstat.experiments.run_experiment import load
from golfstat.report import export
from golfstat.report.commands import report_of
from golfstat.report.summary import Summary
from golfstat.report.terminal import show_table, show_text
from golfstat.runs.lock import REPLACEMENT

_EXPORTS = {"json": export.summary_json, "csv": export.summary_csv, "markdown": export.summary_markdown}


def run_and_show(
    experiment: Callable[..., RunAnalysis], *arguments: str, format: str, report: bool, **options: Any
) -> None:
    chosen, progress = read_format(format), TerminalProgress()
    try:
        result = experiment(*arguments, progress=progress, **options)
    except Interrupted as stop:
        with suppress(InputError, KeyboardInterrupt):  # there may be no figures yet, or Ctrl-C may come again
            show(load(stop.folder), chosen)
        if stop.folder.name == REPLACEMENT:
            warn(f"The run in {stop.folder.parent} stays as it was, until this one is finished.")
        raise
    page = write_with_spinner(result) if report else None  # first, so that a closed pipe cannot lose it
    show(result, chosen)
    console = console_for(chosen)
    if chosen == "table" and (suggested := among_kinds_of_player(result.plan)):
        tell(console, "Does it depend on who plays?", command_line(suggested))
    tell(console, "Saved in", result.run.folder)
    if page:
        tell(console, "Report:", page)
    tell(console, "Next:", command_line(["report", result.run.folder, "--open"]))


def show(result: RunAnalysis, chosen: str) -> None:
    show_summary(report_of(result), chosen)


def show_summary(summary: Summary, chosen: str) -> None:
    if summary.preface and chosen != "json":
        show_text(console_for(chosen), summary.preface + ("\n" if chosen == "table" else ""), "dim")
    if chosen == "table":
        _show_answer(Console(), summary)
    else:
        print_data(_EXPORTS[chosen](summary))
    for afterword in summary.afterwords():
        show_text(console_for(chosen), afterword)
    for warning in summary.warnings():
        warn(warning)


def write_with_spinner(result: RunAnalysis, **options: Any) -> Path:
    with TerminalProgress().busy("Drawing the report"):
        from golfstat.report.html import write_report

        return write_report(result, warn=warn, **options)


def _show_answer(console: Console, summary: Summary) -> None:
    show_text(console, summary.answer, "bold")
    console.print()
    for table in summary.summary():
        show_table(console, table)
    show_text(console, summary.footnote, "dim")
