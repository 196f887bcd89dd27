"""Where output goes. With a data format, standard output holds the data alone."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from golfstat.cli.options import FORMATS
from golfstat.common.text import WIDTH, pick, printable
from golfstat.rules.model import Rules
from golfstat.rules.unused_rules import surprises_in


def read_format(typed: str, formats: Sequence[str] = FORMATS) -> str:
    return pick(typed, formats, "format", {"md": "markdown"} if "markdown" in formats else {})


def console_for(chosen_format: str) -> Console:
    """The console for words that are not the data."""
    return Console(stderr=chosen_format != "table")


def print_data(text: str) -> None:
    """Print JSON or CSV in UTF-8, whatever the console's own encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()


def tell(console: Console, label: str, value: object) -> None:
    """Print a path or a command on one line, so that it can be copied."""
    console.print(Text.assemble(f"{label} ", (printable(str(value)), "cyan")), soft_wrap=True)


def warn(text: str) -> None:
    """Print a warning. In a log it stays on one line, so that it can be searched for."""
    console = Console(stderr=True)
    if console.is_terminal:
        console.print(Text(f"Warning: {text}", style="yellow"), width=min(console.width, WIDTH))
    else:
        console.out(f"Warning: {text}", highlight=False)


def warn_of_surprises(rules: Rules) -> None:
    for text in surprises_in(rules):
        warn(text)


def print_records(name: str, records: list[dict[str, object]], chosen_format: str) -> None:
    """Print a listing as data. Outside JSON, nested fields become text."""
    import polars as pl

    from golfstat.common.json_output import as_json
    from golfstat.report import export
    from golfstat.report.text_table import TextTable

    if chosen_format == "json":
        return print_data(as_json({name: records}))
    rows = [{field: _flat(value) for field, value in record.items()} for record in records]
    if not rows:
        return None
    if chosen_format == "csv":
        return print_data(export.as_csv(pl.DataFrame(rows, infer_schema_length=None)))
    cells = [["" if value is None else str(value) for value in row.values()] for row in rows]
    return print_data(export.as_markdown(TextTable(list(rows[0]), [cells], labels=len(rows[0]))) + "\n")


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return ", ".join(f"{key}={each}" for key, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else value
