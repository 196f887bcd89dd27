"""A result as data: JSON, CSV and Markdown."""

import json
import re
from typing import Any

import polars as pl

from golfstat.report.account import Account
from golfstat.report.grid import Grid
from golfstat.runs.plan import Arm, Plan

SCHEMA = 1


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"schema": SCHEMA} | fields, indent=1, allow_nan=False) + "\n"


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


def story_json(story: Account) -> str:
    return as_json(story.json_fields())


def story_csv(story: Account) -> str:
    return as_csv(story.records())


def as_csv(frame: pl.DataFrame, header: bool = True) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    return frame.with_columns(pl.selectors.string().str.replace(r"^(\s*[=+\-@])", "'$1")).write_csv(
        include_header=header
    )


def story_markdown(story: Account) -> str:
    grids = [*story.rules_to_point_out(), *story.summary(), *story.tables()]
    notes = [story.answer, *story.warnings(), story.footnote, *story.afterwords()]
    return "\n\n".join([*map(_escaped, notes), *map(as_markdown, grids)]) + "\n"


def as_markdown(grid: Grid) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = ["---" if column < grid.labels else "--:" for column in range(len(grid.header))]
    header, *rows = (line([_escaped(cell.strip()) for cell in row]) for row in [grid.header, *grid.rows])
    blocks = [
        grid.title and f"**{_escaped(grid.title)}**",
        "\n".join([header, line(rule), *rows]),
        _escaped(grid.note),
    ]
    return "\n\n".join(filter(None, blocks))


def _escaped(text: str) -> str:
    entities = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*|\[\]$~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", entities)
