"""A result as data: JSON, CSV and Markdown."""

import json
import re
from dataclasses import asdict
from typing import Any

import polars as pl

import golfstat
from golfstat.report.grid import Grid
from golfstat.report.story import Story
from golfstat.runs.plan import Arm

SCHEMA = 1


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"schema": SCHEMA} | fields, indent=1, allow_nan=False) + "\n"


def arm_fields(arm: Arm) -> dict[str, Any]:
    return {
        "name": arm.name,
        "rules": arm.rules.model_dump(),
        "strategies": [spec.label for spec in arm.strategies],
    }


def story_json(story: Story) -> str:
    result, plan = story.result, story.plan
    return as_json(
        {
            "command": plan.command,
            "version": golfstat.__version__,
            "seed": plan.seed,
            "run": str(result.run.folder),
            "games": result.games,
            "complete": result.complete,
            "precision": story.stop and asdict(story.stop),
            "answer": story.answer,
            "warnings": story.warnings(),
            "arms": list(map(arm_fields, plan.arms)),
            "figures": result.figures.to_dicts(),
            "differences": result.differences.to_dicts(),
        }
        | story.fields()
    )


def story_csv(story: Story) -> str:
    return as_csv(story.records())


def as_csv(frame: pl.DataFrame) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    return frame.with_columns(pl.selectors.string().str.replace(r"^(\s*[=+\-@])", "'$1")).write_csv()


def story_markdown(story: Story) -> str:
    grids = [*story.rules_to_point_out(), *story.summary(), *story.tables()]
    notes = [story.answer, *story.warnings(), story.footnote, *([story.stop.why] if story.stop else [])]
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
