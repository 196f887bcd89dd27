"""Read score sheets for the `sheet` command, and show them in the format asked for."""

from pathlib import Path
from typing import Any

from golfstat.cli.output import console_for, read_format, tell
from golfstat.cli.present import show_summary
from golfstat.cli.progress import TerminalProgress
from golfstat.common.errors import InputError
from golfstat.common.files import is_sealed, sealed, typed_path, write_files
from golfstat.experiments.sheet import read_sheets, sheet_paths
from golfstat.report.season.summary import SeasonReport
from golfstat.runs.store import REPORT


def read_and_show(
    files: list[str], format: str, report: bool, out: str | None, force: bool, options: dict[str, Any]
) -> None:
    chosen, progress = read_format(format), TerminalProgress()
    page = _page(files, out) if report or out is not None else None
    summary = SeasonReport(read_sheets(files, progress=progress, **options))
    if page:
        with progress.busy("Drawing the report"):
            from golfstat.report.html import render_season

            write_files({page: sealed(render_season(summary).encode())}, [page] if force or is_sealed(page) else [])
    show_summary(summary, chosen)
    if page:
        tell(console_for(chosen), "Report:", page)


def _page(files: list[str], out: str | None) -> Path:
    if out is None:
        first = sheet_paths(files[:1])[0]
        return first.parent / f"{first.stem}-report.html"
    path = typed_path(out, "--out")
    if path.is_dir() or not path.suffix:
        return path / REPORT
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"With filled sheets --out names the report, which is HTML, so {path.name} would not open.")
    return path
