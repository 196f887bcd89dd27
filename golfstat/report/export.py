"""A result as data: JSON, CSV and Markdown."""

import re
from collections.abc import Sequence
from typing import Any

import polars as pl

from golfstat.common.json_output import as_json
from golfstat.common.text import FORMULA_START
from golfstat.report.summary import Summary
from golfstat.report.text_table import TextTable
from golfstat.runs.plan import Arm, Plan


def arm_fields(arm: Arm) -> dict[str, Any]:
    return {
        "name": arm.name,
        "rules": arm.rules.model_dump(),
        "strategies": [spec.label for spec in arm.strategies],
    }


def plan_fields(plan: Plan) -> dict[str, Any]:
    """The `arms`, and in a run with kinds of player, `among`. Each kind then counts among every arm's strategies."""
    if not plan.among:
        return {"arms": list(map(arm_fields, plan.arms))}
    played = {"strategies": [kind.strategy.label for kind in plan.among]}
    return {"arms": [arm_fields(arm) | played for arm in plan.arms], "among": plan.kinds}


def summary_json(summary: Summary) -> str:
    return as_json(summary.json_fields())


def summary_csv(summary: Summary) -> str:
    return as_csv(summary.records())


def as_csv(frame: pl.DataFrame, header: bool = True) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    return frame.with_columns(pl.selectors.string().str.replace(FORMULA_START, "'$1")).write_csv(include_header=header)


def summary_markdown(summary: Summary) -> str:
    """The page without its charts: the answer and its table, each finding, and the full tables."""
    notes = [summary.footnote, *summary.afterwords(), *(f"Warning: {warning}" for warning in summary.warnings())]
    blocks = [_escaped(summary.answer), as_markdown(summary.main_table()), *map(_escaped, notes)]
    for finding in summary.findings():
        blocks += [f"## {_escaped(finding.topic)}", _escaped(finding.text), *map(as_markdown, finding.tables)]
    if tables := summary.tables():
        blocks += ["## Full tables", *map(as_markdown, tables)]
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
