"""The report of a `duel` over a range: which values of a parameter do best."""

import re

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import COST, Sweep, best_frame, cost_name
from golfstat.common.text import counted, listed, sentence, spelled
from golfstat.report import names, numbers, tables
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.charts.panels import few
from golfstat.report.duel import cost_in_words, how_a_duel_goes, idle_habit_warnings, outcome_cells, outcome_header
from golfstat.report.numbers import amount, plural, upper_bound
from golfstat.report.parts import Finding, Page, Report, TextTable
from golfstat.report.run import run_report
from golfstat.report.statements import Clause, fullest, paragraph, where
from golfstat.report.tables import CellRow
from golfstat.runs.plan import Arm, FigureKey, Table

_MOST_VALUES_LISTED = 3
_MOST_WORDS_FOR_TABLES = 15


def report(result: RunAnalysis) -> Report:
    sweep = Sweep.of(result)
    return run_report(
        result,
        title=f"What is the best choice for {_noun(sweep)}?",
        answer=_answer(sweep),
        background=(f"The setting: {sweep.key.meaning} " if sweep.key else "") + how_a_duel_goes(result.plan),
        table=_table(sweep),
        page=lambda: Page(_chart(sweep), [_best(sweep)]),
        warnings=idle_habit_warnings(result),
        afterwords=_on_fresh_deals(sweep),
        fields=lambda: {"best": best_frame(result).to_dicts()},
    )


def _noun(sweep: Sweep) -> str:
    return (sweep.key and sweep.key.noun) or listed(sweep.parameters)


def _value(sweep: Sweep, arm: Arm) -> str:
    """`−3`, or `−3 and 5` where two parameters vary."""
    return listed(re.sub("^-", "−", str(arm.strategies[0].parameters[name])) for name in sweep.parameters)


def _answer(sweep: Sweep) -> str:
    plan, place = sweep.plan, where(sweep.plan, sweep.costs.gaps)
    if sweep.behind.unmeasured:
        return paragraph(f"{place}, too few games were played to tell the values apart")
    is_a_tie = not sweep.differs_by_table and len(sweep.good) > 1 and sweep.bound_on_good > 0
    bound = f", to within {upper_bound(sweep.bound_on_good)} strokes a hole" if is_a_tie else ""
    place = f"among {names.everybody(plan)}" if sweep.differs_by_table else place
    first, worst = names.in_setting(plan, f"for {_noun(sweep)} {place}, {_verdict(sweep)}"), _worst(sweep)
    needed = [sweep.key.caveat if sweep.key else "", _default_is_better(sweep), _beyond(sweep)]
    return fullest(paragraph(*told, *needed) for told in ([first + bound, worst], [first, worst], [first + bound]))


def _verdict(sweep: Sweep) -> str:
    good = [_value(sweep, arm) for arm in sweep.good]
    if sweep.behind.unmeasured:
        return "too few games were played to tell"
    if not sweep.behind.clear:
        return "no value is clearly better than another"
    if sweep.differs_by_table:
        return _best_by_table(sweep)
    if len(good) == 1:
        return f"{good[0]} does best"
    if len(good) > 2 and (stretch := _stretch(sweep, sweep.good)):
        return f"{stretch} does about equally well"
    if len(sweep.parameters) == 1 and len(good) <= _MOST_VALUES_LISTED:
        return f"{listed(good)} do about equally well"
    return f"{spelled(len(good))} of the choices do about equally well"


def _best_by_table(sweep: Sweep) -> str:
    sizes: dict[str, list[int]] = {}
    for size, best in sweep.best.items():
        if sweep.behind.at(players=size).clear:
            sizes.setdefault(_stretch(sweep, sweep.good_at(size)) or _value(sweep, best), []).append(size)
    if sum(len(names.at_tables(each).split()) for each in sizes.values()) > _MOST_WORDS_FOR_TABLES:
        return "the best value changes with the size of the table"
    bests = listed(f"{values} {names.at_tables(each)}" for values, each in sizes.items())
    is_everywhere = sum(map(len, sizes.values())) == len(sweep.best)
    return f"the best measured is {bests}{'' if is_everywhere else ', and elsewhere there is no clear difference'}"


def _stretch(sweep: Sweep, arms: list[Arm]) -> str:
    """`anything from 0 to 4`, for several numbers that were tried in a row. It is empty for any others."""
    first = sweep.plan.arms.index(arms[0])
    is_a_stretch = sweep.is_numeric and len(arms) > 1 and tuple(arms) == sweep.plan.arms[first : first + len(arms)]
    return f"anything from {_value(sweep, arms[0])} to {_value(sweep, arms[-1])}" if is_a_stretch else ""


def _beyond(sweep: Sweep) -> str:
    ends = [_value(sweep, arm) for arm in sweep.open_ends]
    return f"a better value may lie beyond {listed(ends, 'or')}" if ends else ""


def _default_is_better(sweep: Sweep) -> str:
    sizes = sweep.beaten_by_the_field
    if not (sizes and sweep.is_against_the_default):
        return ""
    some = f" {names.at_tables(sizes)}" if len(sizes) == 1 else " at some tables"
    return f"the default is better still{'' if len(sizes) == len(sweep.best) else some}"


def _worst(sweep: Sweep) -> str:
    if not sweep.worst:
        return ""
    key, (gap, _) = sweep.worst
    arm, size = next(arm for arm in sweep.plan.arms if arm.name == key.arm), amount([gap.value or 0], COST)
    place = f" {names.at_tables([key.players])}" if len(sweep.best) > 1 else ""
    return f"the worst value, {_value(sweep, arm)}, loses {size} stroke{plural(size)} a hole to the best{place}"


def _on_fresh_deals(sweep: Sweep) -> list[str]:
    """How the best values did when they played again, on deals that had no part in choosing them."""
    outcomes = [
        f"the value {_value(sweep, arm)} {cost_in_words(*gap)}"
        + (f" {names.at_tables([size])}" if len(sweep.best) > 1 else "")
        for size, arm in sweep.best.items()
        for gap in sweep.fresh.at(players=size).gaps.values()
    ]
    sample = f"{counted(sweep.result.games, 'game')}, seed {sweep.fresh_seed}"
    return (
        [f"On fresh deals ({sample}) among {names.everybody(sweep.plan)}, {'; '.join(outcomes)}."] if outcomes else []
    )


def _table(sweep: Sweep) -> TextTable:
    def row(table: Table) -> CellRow:
        key, (cost, *shares) = FigureKey.at(table, cost_name(plan)), outcome_cells(sweep.result, sweep.costs, table)
        setting = ",".join(f"{name}={table.arm.strategies[0].parameters[name]}" for name in sweep.parameters)
        behind = sweep.behind.gaps.get(key)
        return [setting, cost, tables.gap_cell(key, behind) if behind else "best", *shares]

    plan, (lost, *others) = sweep.plan, outcome_header(sweep.plan)
    groups = [[row(table) for table in plan.tables if table.players == size] for size in plan.players]
    header, headings = ["", lost, "Behind the best", *others], list(map(names.size_label, plan.players))
    note = " ".join(filter(None, [paragraph(_like_the_default(sweep)), tables.CLEAR_NOTE]))
    return tables.figure_table(header, groups, headings=headings, note=note).narrowed(keeping=2)


def _like_the_default(sweep: Sweep) -> str:
    alike = [_value(sweep, arm) for arm in sweep.like_the_field]
    if not alike:
        return ""
    subject = f"the value {alike[0]} plays" if len(alike) == 1 else f"the values {listed(alike)} play"
    subject = subject if len(alike) <= _MOST_VALUES_LISTED else f"{spelled(len(alike))} of the values play"
    return f"{subject} like {'the default' if sweep.is_against_the_default else 'the others at the table'}"


def _chart(sweep: Sweep) -> Chart:
    plan, challenger = sweep.plan, sweep.plan.arms[0].strategies[0]
    by_size = {size: [_point(sweep, arm, size) for arm in plan.arms] for size in few(plan.players)}
    if sweep.is_numeric:
        points = [point for each in by_size.values() for point in each]
        panels = [Panel("", points, sentence(_noun(sweep)), "Strokes; more is worse", "steps", reference=0)]
    else:
        panels = [Panel(names.size_label(size), by_size[size], "", "Strokes lost a hole", "rows") for size in by_size]
    player = names.one_player(challenger.model_copy(update={"label": challenger.name}))
    subtitle = f"Extra strokes a hole that {player} scores with each value, {where(plan, sweep.costs.gaps)}"
    title, data = (
        sentence(f"for {_noun(sweep)}, {_verdict(sweep)}"),
        sweep.result.figures.filter(metric=cost_name(plan)),
    )
    caption = "A star marks the lowest measured." if sweep.is_numeric else ""
    return Chart("sweep", title, caption, panels, data, series_are_arms=False, subtitle=subtitle)


def _point(sweep: Sweep, arm: Arm, size: int) -> Point:
    cost, is_best = sweep.result.figure(arm.name, size, cost_name(sweep.plan)), arm == sweep.best[size]
    text, series = numbers.change(cost, COST), names.size_label(size) if len(sweep.best) > 1 else ""
    if not sweep.is_numeric:
        return Point("", _value(sweep, arm), cost, text, numbers.bare(cost, COST, is_change=True))
    at = float(arm.strategies[0].parameters[sweep.parameters[0]])
    return Point(series, at, cost, text, "best" if is_best and not series else "", is_starred=is_best)


def _best(sweep: Sweep) -> Finding:
    """What the best value at each table size gains or loses."""
    clause = Clause(sweep.plan.form, COST, "{way} {amount} stroke{s} a hole", ("gains", "loses"))

    def gain(size: int) -> str:
        arm, cost = sweep.best[size], sweep.costs.at(arm=sweep.best[size].name, players=size)
        outcome = clause.of_gaps(cost, cost.clear) if cost.clear else "shows no clear gain or loss"
        return f"{names.at_tables([size])}, {_value(sweep, arm)} {outcome} among {names.everybody(sweep.plan)}"

    value, *others = dict.fromkeys(_value(sweep, arm) for arm in sweep.best.values())
    caution = _beyond(sweep) or "the best of several tends to be flattered a little"
    text = paragraph(*map(gain, few(sweep.plan.players)), caution)
    return Finding("The best measured varies" if others else f"The best measured is {value}", text)
