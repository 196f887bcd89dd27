"""The report of `league`: which strategy is the strongest."""

import itertools
from dataclasses import replace

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import COST, costs
from golfstat.analysis.verdicts.league import (
    Standing,
    duel_keys,
    is_ladder,
    leaders_of,
    outranks_a_lower_mean,
    ranking_frame,
    standings_of,
)
from golfstat.common.text import listed, sentence, spelled
from golfstat.report import names, numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.charts.panels import few
from golfstat.report.duel import idle_habit_warnings
from golfstat.report.numbers import Cell, amount, plural
from golfstat.report.parts import Finding, Page, Report, TextTable
from golfstat.report.run import run_report
from golfstat.report.statements import fullest, paragraph
from golfstat.report.tables import CellRow
from golfstat.runs.plan import Plan

Ranks = dict[int, list[Standing]]  # by table size, from first to last
_HOW = "In each pair, one player of either strategy sits among the other's. The most pairs won ranks first."
_ROOM_FOR_A_NAME = 13
_MOST_LEADERS_NAMED = 3


def report(result: RunAnalysis) -> Report:
    plan, ranks = result.plan, standings_of(result)
    return run_report(
        result,
        title=f"Which of these {spelled(len(plan.strategies))} strategies is the strongest?",
        answer=_several_leaders(plan, ranks) if len(leaders_of(ranks)) > 1 else _one_leader(plan, ranks),
        background=_HOW,
        table=_table(ranks),
        page=lambda: Page(
            _chart(plan, ranks), [_ladder(result, ranks)], [_duels(result, *each) for each in ranks.items()]
        ),
        warnings=idle_habit_warnings(result),
        fields=lambda: {"ranking": ranking_frame(ranks).to_dicts()},
    )


def _name(plan: Plan, label: str) -> str:
    return names.players(next(spec for spec in plan.strategies if spec.label == label))


def _one_leader(plan: Plan, ranks: Ranks) -> str:
    firsts = [ranked[0] for ranked in ranks.values()]
    rivals = "the other" if len(plan.strategies) == 2 else "every other strategy"
    everywhere, beats_all = " everywhere" if len(firsts) > 1 else "", all(first.beats_all for first in firsts)
    claim = f"and clearly beat {rivals}" if beats_all else f"but do not clearly beat {rivals}{everywhere}"
    leader = _name(plan, firsts[0].strategy)
    opening = names.in_setting(plan, f"{names.at_tables(plan.players)}, {leader} rank first, {claim}")
    return fullest([paragraph(opening, _margin(plan, firsts)), paragraph(opening)])


def _several_leaders(plan: Plan, ranks: Ranks) -> str:
    clear, opening = leaders_of(ranks, only_clear=True), names.in_setting(plan, _first_place(plan, ranks))
    if not clear:
        return paragraph(opening, f"the order changes {names.at_tables(ranks)}, but that may be luck")
    rest = "" if sum(map(len, clear.values())) == len(ranks) else "elsewhere no strategy clearly beats all the others"
    if not 1 < len(clear) <= _MOST_LEADERS_NAMED:
        return paragraph(opening, rest)
    parts = [f"{_name(plan, name)} {names.at_tables(sizes)}" for name, sizes in clear.items()]
    return fullest([paragraph(opening, f"it goes to {', and to '.join(parts)}", rest), paragraph(opening)])


def _first_place(plan: Plan, ranks: Ranks) -> str:
    clear = leaders_of(ranks, only_clear=True)
    if len(clear) > 1:
        return "first place depends on the table size"
    for name, sizes in clear.items():
        return (
            f"first place goes to {_name(plan, name)}{'' if len(sizes) == len(ranks) else f' {names.at_tables(sizes)}'}"
        )
    return "no strategy is clearly first"


def _margin(plan: Plan, firsts: list[Standing]) -> str:
    """What the leader gains on whoever is second."""
    runner_up, *others = dict.fromkeys(first.next_strategy or "" for first in firsts)
    second, comma = ("whoever comes second", "") if others else (f"{_name(plan, runner_up)}, who come second", ",")
    if not all(first.clear_of_next for first in firsts):
        some = "at some tables " if any(first.clear_of_next for first in firsts) else ""
        return f"{some}they have no clear lead on {second}"
    size = amount([first.leads[first.next_strategy or ""].estimate.value or 0 for first in firsts], COST)
    return f"against {second}{comma} they gain {size} stroke{plural(size)} a hole, averaged over their two duels"


def _table(ranks: Ranks) -> TextTable:
    def row(rank: int, each: Standing) -> CellRow:
        lead = each.leads.get(each.next_strategy or "")
        on_the_next = Cell(lead.estimate, COST, True, lead.clear) if lead else ""
        return [f"{rank}. {each.strategy}", f"{each.pairs_won:g}", on_the_next, Cell(each.cost, COST, True)]

    groups = [[row(*each) for each in enumerate(ranked, start=1)] for ranked in ranks.values()]
    header = ["", "Pairs won", "Lead on the next", "Mean strokes lost"]
    note = f"A pair with no clear winner counts half. Figures are strokes a hole. {tables.CLEAR_NOTE}"
    return tables.figure_table(header, groups, headings=list(map(names.size_label, ranks)), note=note)


def _chart(plan: Plan, ranks: Ranks) -> Chart:
    leads = {
        (names.size_label(size), f"{first.strategy} over {other.strategy}"): first.leads[other.strategy].estimate
        for size in few(plan.players)
        for first, *rest in [ranks[size]]
        for other in rest
    }
    title, subtitle = sentence(_first_place(plan, ranks)), "Strokes a hole that the leader gains on each of the others"
    return replace(figures.bars("ranking", title, subtitle, leads, COST, True), data=ranking_frame(ranks))


def _ladder(result: RunAnalysis, ranks: Ranks) -> Finding:
    if all(map(is_ladder, ranks.values())):
        heading = "Over their two duels, each strategy clearly beats all those below it"
    else:
        heading = "Not every strategy clearly beats all those below it"
    lasts = dict.fromkeys(_name(result.plan, ranked[-1].strategy) for ranked in ranks.values())
    last = f"in these games {listed(lasts)} came last" if len(lasts) == 1 else "no one strategy always came last"
    upset = any(map(outranks_a_lower_mean, ranks.values()))
    why = "beating a weak strategy by more does not make up for losing to a strong one"
    text = paragraph(last, why if upset else "the ranking would be the same by mean strokes lost")
    return Finding(heading, text, [_heat_map(result, ranks, heading)])


def _heat_map(result: RunAnalysis, ranks: Ranks, title: str) -> Chart:
    panels = []
    for size in few(result.plan.players):
        keys, pairs = duel_keys(result, size), itertools.permutations([each.strategy for each in ranks[size]], 2)
        cells = [
            Point(one, many, cost, numbers.change(cost, COST), numbers.bare(cost, COST, True, digits=1))
            for one, many in pairs
            for cost in [result.estimates[keys[one, many]]]
        ]
        panels.append(Panel(names.size_label(size), cells, "", "Strokes lost", "heat"))
    subtitle = "Extra strokes a hole that one player (row) scores among the others (column); more is worse"
    caption, data = "Blue gains, and orange loses.", result.figures.filter(metric=COST.name)
    return Chart("heat-map", title, caption, panels, data, series_are_arms=False, subtitle=subtitle)


def _duels(result: RunAnalysis, size: int, standings: list[Standing]) -> TextTable:
    gaps, ranked = costs(result).gaps, [each.strategy for each in standings]
    cells = {pair: tables.gap_cell(key, gaps[key]) for pair, key in duel_keys(result, size).items()}
    rows: list[CellRow] = [
        [f"{rank}. {one}", *(cells.get((one, many), "") for many in ranked)] for rank, one in enumerate(ranked, start=1)
    ]
    fields = (name if len(name) < _ROOM_FOR_A_NAME else f"no. {rank}" for rank, name in enumerate(ranked, start=1))
    return tables.figure_table(["Strokes lost among", *fields], [rows], title=sentence(names.size_label(size)))
