"""Asking a command's function for its answer, and showing that in the format that was asked for."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rich.console import Console

import golfstat
from golfstat.cli.options import FORMATS
from golfstat.cli.terminal import TerminalProgress, draw, warn
from golfstat.common.errors import InputError, Interrupted
from golfstat.common.text import command_line, pick
from golfstat.report.parts import Output, Paragraph, Pointer

if TYPE_CHECKING:
    from golfstat.commands.answer import Answer
    from golfstat.commands.result import Result


def read_format(typed: str, formats: Sequence[str] = FORMATS) -> str:
    return pick(typed, formats, "format", {"md": "markdown"} if "markdown" in formats else {})


def ask_and_show(
    function: Callable[..., "Answer"],
    *arguments: str,
    format: str = "table",
    formats: Sequence[str] = FORMATS[:2],
    **options: Any,
) -> "Answer":
    chosen = read_format(format, formats)
    answer = function(*arguments, progress=TerminalProgress(), **options)
    show(answer.output, chosen)
    return answer


def play_and_show(function: Callable[..., "Result"], *arguments: str, format: str = "table", **options: Any) -> None:
    """For a command that saves a run. If Ctrl-C stops it, the figures so far are shown."""
    from golfstat.commands.compare import among_kinds_of_player
    from golfstat.commands.run import old_run_stays
    from golfstat.runs.folder import REPLACEMENT, REPORT

    chosen = read_format(format)
    try:
        result = function(*arguments, progress=TerminalProgress(), **options)
    except Interrupted as stop:
        with suppress(InputError, KeyboardInterrupt):  # there may be no figures yet, or Ctrl-C may come again
            show_result(golfstat.load(stop.folder), chosen)
        if stop.folder.name == REPLACEMENT:
            warn(old_run_stays(stop.folder))
        raise
    folder, among = result.run.folder, among_kinds_of_player(result.plan)
    show_result(
        result,
        chosen,
        Pointer("Does it depend on who plays?", command_line(among) if among and chosen == "table" else None),
        Pointer("Saved in", folder),
        Pointer("Report:", folder / REPORT if options.get("report") else None),
        Pointer("Next:", command_line(["report", folder, "--open"])),
    )


def show_result(result: "Result", chosen: str, *pointers: Pointer) -> None:
    from golfstat.report.export import output_of

    show(replace(output_of(result.report), pointers=[each for each in pointers if each.target is not None]), chosen)


def show(output: Output, chosen: str = "table") -> None:
    """With a data format, standard output holds the data alone, and all else goes to standard error."""
    console = Console(stderr=chosen != "table")
    if output.preface and chosen != "json":
        draw(console, Paragraph(output.preface + ("\n" if chosen == "table" else ""), "dim"))
    if chosen == "table":
        for part in output.terminal():
            draw(console, part)
    elif output.formats:
        print_data(output.formats[chosen]())
    draw(console, *output.after)
    warn(*output.warnings)
    draw(console, *output.pointers)


def print_data(text: str) -> None:
    """Print JSON or CSV in UTF-8, whatever the console's own encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()
