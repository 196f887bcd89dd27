"""A report or a listing in each of the formats that `--format` names."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from golfstat.common.files import as_json
from golfstat.common.text import FORMULA_START
from golfstat.report.parts import Output, Paragraph, Part, Report, TextTable

if TYPE_CHECKING:
    import polars as pl


def output_of(report: Report) -> Output:
    def terminal() -> list[Part]:
        return [Paragraph(f"{report.answer}\n", "bold"), *report.summary, Paragraph(report.footnote, "dim")]

    formats = {
        "json": lambda: as_json(report.fields()),
        "csv": lambda: as_csv(report.records()),
        "markdown": lambda: _page_as_markdown(report),
    }
    return Output(terminal, formats, report.preface, list(map(Paragraph, report.afterwords)), report.warnings)


def formats_of(records: Sequence[Mapping[str, object]]) -> dict[str, Callable[[], str]]:
    """A listing as CSV and as Markdown, in which nested fields become text."""
    rows = [{name: _flat(value) for name, value in record.items()} for record in records]
    if not rows:
        return {"csv": str, "markdown": str}
    cells = [["" if value is None else str(value) for value in row.values()] for row in rows]
    return {
        "csv": lambda: _rows_as_csv(rows),
        "markdown": lambda: as_markdown(TextTable(list(rows[0]), [cells], labels=len(rows[0]))) + "\n",
    }


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return ", ".join(f"{key}={each}" for key, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def _rows_as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    import polars as pl  # it is slow to load, and a listing seldom needs it

    return as_csv(pl.DataFrame(rows, infer_schema_length=None))


def as_csv(frame: "pl.DataFrame", header: bool = True, users_text: "pl.Expr | None" = None) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe: by default, in every column."""
    import polars as pl

    columns = pl.selectors.string() if users_text is None else users_text
    return frame.with_columns(columns.str.replace(FORMULA_START, "'$1")).write_csv(include_header=header)


def _page_as_markdown(report: Report) -> str:
    """The page without its charts: the answer and its table, each finding, and the full tables."""
    notes = [report.footnote, *report.afterwords, *(f"Warning: {warning}" for warning in report.warnings)]
    blocks = [_escaped(report.answer), as_markdown(report.summary[0]), *map(_escaped, notes)]
    for finding in report.page.findings:
        blocks += [f"## {_escaped(finding.topic)}", _escaped(finding.text), *map(as_markdown, finding.tables)]
    if report.page.tables:
        blocks += ["## Full tables", *map(as_markdown, report.page.tables)]
    return "\n\n".join(blocks) + "\n"


def as_markdown(table: TextTable) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def escaped(row: Sequence[str]) -> list[str]:
        return [_escaped(" ".join(cell.split())) for cell in row]

    lines = [line(escaped(table.header))]
    lines.append(line(["---" if column < table.labels else "--:" for column in range(len(table.header))]))
    for heading, group in table.headed_groups:
        if heading:
            lines.append(line([f"**{_escaped(heading)}**", *[""] * (len(table.header) - 1)]))
        lines += [line(escaped(row)) for row in group]
    title = f"**{_escaped(table.title)}**" if table.title else ""
    return "\n\n".join(filter(None, [title, "\n".join(lines), _escaped(table.note)]))


def _escaped(text: str) -> str:
    entities = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*|\[\]$~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", entities)
