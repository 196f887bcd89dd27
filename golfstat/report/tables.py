"""Tables of a run's figures, as more than one command's report needs them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import Difference
from golfstat.analysis.measures import Measure
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import names, numbers
from golfstat.report.numbers import Cell
from golfstat.report.parts import TextTable
from golfstat.runs.plan import Arm, FigureKey, Plan, Table

CellRow = Sequence[str | Cell]

CLEAR_NOTE = f"{numbers.CLEAR} marks what is clearly not luck."

_MISSING = Estimate(None, None, None, 0)


def figure_table(
    header: Sequence[str], groups: Sequence[Sequence[CellRow]], same_digits: bool = False, **fields: Any
) -> TextTable:
    """A table whose figures share their decimals down each column or, with `same_digits`, throughout."""
    rows = [row for group in groups for row in group]
    digits = numbers.digits_for([cell for row in rows for cell in row if isinstance(cell, Cell)]) if same_digits else 0
    columns = []
    for column in zip(*rows, strict=True):
        cells = [cell for cell in column if isinstance(cell, Cell)]
        texts = iter(numbers.column(cells, digits if same_digits else numbers.digits_for(cells)))
        columns.append([next(texts) if isinstance(cell, Cell) else cell for cell in column])
    lines = iter(zip(*columns, strict=True))
    return TextTable(header, [[next(lines) for _ in group] for group in groups], **fields)


def figure_cell(result: RunAnalysis, key: FigureKey) -> Cell:
    is_a_gap = key.metric.startswith("strokes_lost") or METRICS[key.metric].against_table
    return Cell(result.estimates.get(key, _MISSING), METRICS[key.metric], is_change=is_a_gap)


def gap_cell(key: FigureKey, gap: Difference | None) -> Cell:
    return Cell(gap.estimate if gap else _MISSING, METRICS[key.metric], is_change=True, clear=bool(gap and gap.clear))


def title_of(plan: Plan, key: FigureKey) -> str:
    """A figure's name in a table."""
    where = f", seat {key.seat}" if key.seat else f", player {key.player}" if key.player else ""
    return METRICS[key.metric].title_in(plan.form) + where


def titles_of(plan: Plan, measures: Iterable[Measure]) -> list[str]:
    return [title_of(plan, measure.keys(plan.tables)[0]) for measure in measures]


def keys_at(result: RunAnalysis, tables: Iterable[Table]) -> list[FigureKey]:
    """The figures of these tables. Those of single players say nothing when all play alike."""
    wanted = {(table.arm.name, table.players, table.among) for table in tables}
    by_player = result.plan.is_mixed or result.plan.arms[0].duel
    return [
        key for key in result.estimates if (key.arm, key.players, key.among) in wanted and (by_player or not key.player)
    ]


def every_figure(result: RunAnalysis, table: Table) -> TextTable:
    rows: list[CellRow] = [
        [title_of(result.plan, key), figure_cell(result, key), f"{result.estimates[key].n:,}"]
        for key in keys_at(result, [table])
    ]
    return figure_table(["", "Figure", "Sample"], [rows], title=names.table_label(result.plan, table))


def lineup_table(result: RunAnalysis, arm: Arm) -> TextTable:
    """How each player did at a mixed table."""
    plan, size, metrics = result.plan, len(arm.strategies), ("game_win_share", "hole_score", "close_rate")
    rows: list[CellRow] = [
        [
            f"{player}: {spec.label}",
            *(figure_cell(result, FigureKey(arm.name, size, metric, player=player)) for metric in metrics),
        ]
        for player, spec in enumerate(arm.strategies, start=1)
    ]
    table = figure_table(["Player", *(METRICS[metric].title_in(plan.form) for metric in metrics)], [rows])
    if size > 2 and plan.seating == "fixed":
        table = replace(
            table, note="Each player takes the discards of the one before. --seating shuffle evens that out."
        )
    return replace(table, title=arm.name) if len(plan.arms) > 1 else table
