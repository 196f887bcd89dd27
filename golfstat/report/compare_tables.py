"""The tables of a comparison. Each shows the changes, and not only the figures."""

from collections.abc import Sequence
from dataclasses import replace

from golfstat.analysis.measures import Measure
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.text import listed, signed
from golfstat.report import names
from golfstat.report.charts.figures import what_is_measured
from golfstat.report.numbers import Cell
from golfstat.report.parts import TextTable
from golfstat.report.tables import (
    CLEAR_NOTE,
    CellRow,
    figure_cell,
    figure_table,
    gap_cell,
    keys_at,
    lineup_table,
    title_of,
    titles_of,
)
from golfstat.rules.cards import TWO
from golfstat.rules.effects import differing_rules
from golfstat.runs.plan import BASE, FigureKey, Plan, Table

_POINTS = "A share changes by percentage points."
_MOST_RULES_NOTED = 4


def main_table(result: RunAnalysis, measures: Sequence[Measure]) -> TextTable:
    """The first measure is the answer's. As many others follow as fit a terminal."""
    plan = result.plan
    if len(plan.arms) == 2 and len(plan.kinds) > 1:
        table = _one_measure_by_kind(result, measures[0])
    else:
        table = _changes_by_table(result, measures)
    points = _POINTS if any("%" in cell for row in table.rows for cell in row[1:]) else ""
    notes = [_unnamed_rules(plan), _note_on_the_twos(plan)]
    return replace(table, note=" ".join(filter(None, [table.note, points, CLEAR_NOTE, *notes])))


def full_tables(result: RunAnalysis, measures: Sequence[Measure]) -> list[TextTable]:
    plan = result.plan
    return [
        *([_rule_differences(plan)] if _unnamed_rules(plan) else []),
        *(lineup_table(result, arm) for arm in plan.arms if plan.is_mixed),
        *([_contrasts(result, measures)] if len(plan.kinds) > 1 else []),
        *(each for table in _baseline_tables(plan) for each in _every_figure(result, table)),
    ]


def _changes_by_table(result: RunAnalysis, measures: Sequence[Measure]) -> TextTable:
    """At each table, the baseline's figures and then each arm's change. A lone arm's own figures are shown too."""
    plan, (baseline, *others) = result.plan, result.plan.arms
    groups = []
    for table in _baseline_tables(plan):
        keys = {arm.name: [each.key(arm.name, table.players, table.among) for each in measures] for arm in plan.arms}
        shown = plan.arms if len(others) == 1 else [baseline]
        levels: list[CellRow] = [[arm.name, *(figure_cell(result, key) for key in keys[arm.name])] for arm in shown]
        changes: list[CellRow] = [
            ["change" if len(others) == 1 else arm.name, *(_change(result, key) for key in keys[arm.name])]
            for arm in others
        ]
        groups.append(levels + changes)
    header = ["", *titles_of(plan, measures)]
    headings = [names.table_label(plan, table) for table in _baseline_tables(plan)]
    note = "" if len(others) == 1 else f"Each row below {baseline.name} is the change from it."
    return figure_table(header, groups, headings=headings, note=note).narrowed()


def _one_measure_by_kind(result: RunAnalysis, measure: Measure) -> TextTable:
    plan, (baseline, arm) = result.plan, result.plan.arms
    groups: list[list[CellRow]] = []
    for kind in plan.kinds:
        keys = {size: measure.key(arm.name, size, kind) for size in plan.players}
        groups.append(
            [
                [
                    names.size_label(size),
                    *(figure_cell(result, key._replace(arm=each.name)) for each in plan.arms),
                    _change(result, key),
                    "" if kind == plan.kinds[0] else gap_cell(key, result.change_contrasts.get(key)),
                ]
                for size, key in keys.items()
            ]
        )
    header = ["", baseline.name, arm.name, "Change", "Contrast"]
    note = f"A contrast is how far the change differs from the one among {names.kind(plan, plan.kinds[0])}."
    headings, title = [names.kind_label(plan, kind) for kind in plan.kinds], what_is_measured(plan, measure)
    return figure_table(header, groups, same_digits=True, headings=headings, title=title, note=note)


def _contrasts(result: RunAnalysis, measures: Sequence[Measure]) -> TextTable:
    plan = result.plan
    tables = [table for table in plan.tables if table.arm.name != plan.arms[0].name and table.among != plan.kinds[0]]
    groups: list[list[CellRow]] = [
        [
            [
                names.size_label(table.players) + (f", {table.arm.name}" if len(plan.arms) > 2 else ""),
                *(gap_cell(key, result.change_contrasts.get(key)) for each in measures for key in each.keys([table])),
            ]
            for table in tables
            if table.among == kind
        ]
        for kind in plan.kinds[1:]
    ]
    return figure_table(
        ["", *titles_of(plan, measures)],
        groups,
        headings=[names.kind_label(plan, kind) for kind in plan.kinds[1:]],
        title=f"Each change, less the same change among {names.kind(plan, plan.kinds[0])}",
        note=f"{_POINTS} {CLEAR_NOTE}",
    )


def _every_figure(result: RunAnalysis, at: Table) -> list[TextTable]:
    """Figures and changes side by side for two arms, and one table after the other for more."""
    plan, arms, title = result.plan, [arm.name for arm in result.plan.arms], names.table_label(result.plan, at)
    tables = [table for table in plan.tables if (table.players, table.among) == (at.players, at.among)]
    keys = dict.fromkeys(key._replace(arm=arms[0]) for key in keys_at(result, tables))

    def block(header: list[str], levels: Sequence[str], changes: Sequence[str], heading: str) -> TextTable:
        rows: list[CellRow] = [
            [
                title_of(plan, key),
                *(figure_cell(result, key._replace(arm=arm)) for arm in levels),
                *(_change(result, key._replace(arm=arm)) for arm in changes),
            ]
            for key in keys
        ]
        return figure_table(["", *header], [rows], same_digits=True, title=heading)

    if len(arms) == 2:
        return [block([*arms, "Change"], arms, arms[1:], title)]
    return [block(arms, arms, [], title), block(arms[1:], [], arms[1:], f"{title}: the change from {arms[0]}")]


def _change(result: RunAnalysis, key: FigureKey) -> Cell:
    return gap_cell(key, result.changes.get(key))


def _baseline_tables(plan: Plan) -> list[Table]:
    return [table for table in plan.tables if table.arm.name == plan.arms[0].name]


def _differing(plan: Plan) -> dict[str, list[str]]:
    return differing_rules([arm.rules for arm in plan.arms], plan.players)


def _unnamed_rules(plan: Plan) -> str:
    """A note on the rules in which the arms differ, unless their names already tell them all."""
    differing = _differing(plan)
    key, values = next(iter(differing.items()))
    named = all(arm.name.partition("=")[0] in (BASE, value, key) for arm, value in zip(plan.arms, values, strict=True))
    if len(differing) == 1 and (named or key == "ending"):
        return ""
    if len(differing) > _MOST_RULES_NOTED:
        return f"The arms differ in {listed([*list(differing)[:_MOST_RULES_NOTED], 'more, which the report lists'])}."
    shown = (f"{key} ({' to '.join(values)})" if len(values) == 2 else key for key, values in differing.items())
    return f"The arms differ in {listed(shown)}."


def _note_on_the_twos(plan: Plan) -> str:
    """Where the jokers differ and the twos do not, what they score."""
    rules, differing = [arm.rules for arm in plan.arms], _differing(plan)
    has_twos = all(each.form.family.jokers_change_twos and not each.deck.is_numbered for each in rules)
    if not has_twos or "two_value" in differing or not {"jokers", "joker_value"} & differing.keys():
        return ""
    return f"Twos score {signed(rules[0].card_values[TWO])} in every arm."


def _rule_differences(plan: Plan) -> TextTable:
    differing, title = _differing(plan), "Where the rules differ"
    if len(differing) > len(plan.arms):
        by_rule = [[key, *values] for key, values in differing.items()]
        return TextTable(["Rule", *(arm.name for arm in plan.arms)], [by_rule], title=title)
    by_arm = [[arm.name, *values] for arm, *values in zip(plan.arms, *differing.values(), strict=True)]
    return TextTable(["Arm", *differing], [by_arm], title=title)
