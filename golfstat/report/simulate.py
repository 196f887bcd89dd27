"""The report of `simulate`: what happens under one set of rules."""

from dataclasses import replace
from functools import partial

from golfstat.analysis.measures import CLOSER, FIRST_SEAT, Measure, main_measures_of, measures_of
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts import simulation as verdicts
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence
from golfstat.report import names, tables
from golfstat.report.charts import figures
from golfstat.report.charts.distributions import spread_of, standard_charts
from golfstat.report.charts.model import Chart
from golfstat.report.numbers import rounded
from golfstat.report.parts import Finding, Page, Report, TextTable
from golfstat.report.run import how_a_hole_ends, run_report
from golfstat.report.statements import (
    Clause,
    earned_start,
    fewer_kinds,
    fullest,
    level_clause,
    measured,
    never_closing,
    paragraph,
    say,
    somewhere,
    state_levels,
    state_trend,
    where,
)
from golfstat.report.tables import CellRow

_SEAT_STROKES = Measure("seat_strokes")
_PENALTY = Measure("closer_penalty_rate")
_MOST_COLUMNS = 4
_EDGE_IN_WINS = "whoever moves first wins {amount} {way} hole{s} in 100 than an even share"
_EDGE_IN_STROKES = "whoever moves first scores {amount} {way} stroke{s} a hole than the table's mean"


def report(result: RunAnalysis) -> Report:
    """It is about the closer or, if nobody ever went out, the scores."""
    plan, lead = result.plan, CLOSER if CLOSER in measures_of(result) else Measure("hole_score")
    setting = names.setting([plan.arms[0].rules])
    return run_report(
        result,
        title=f"What happens in {setting}?",
        answer=_answer(result, lead, setting),
        background=how_a_hole_ends(plan),
        table=tables.lineup_table(result, plan.arms[0]) if plan.is_mixed else _table(result, lead),
        page=lambda: Page(
            figures.players(result, sentence(_standing(result))) if plan.is_mixed else _chart(result, lead),
            _findings(result, lead),
            [tables.every_figure(result, table) for table in plan.tables],
            standard_charts(result, partial(_range_of, result)),
        ),
    )


def _answer(result: RunAnalysis, lead: Measure, setting: str) -> str:
    if result.plan.is_mixed:
        return paragraph(f"in {setting}, among {names.everybody(result.plan)}, {_standing(result)}")
    verdict, versions, never = _verdict(result, lead), _levels_by_kind(result, lead), never_closing(result)
    if not verdict:
        return fullest(paragraph(never, f"in {setting}, {levels}") for levels in versions)
    has_a_penalty = _PENALTY in measures_of(result) and len(result.plan.kinds) == 1
    endings = [_range_of(result, _PENALTY), ""] if has_a_penalty else [""]
    return fullest(paragraph(f"in {setting}, {verdict}", never, levels, end) for levels in versions for end in endings)


def _verdict(result: RunAnalysis, lead: Measure) -> str:
    """Whether the closer usually wins, and whether that depends on who plays. Empty if there is nothing to say."""
    trend, gaps = verdicts.closer_against_half(result), verdicts.gaps_between_kinds(result, lead)
    usually = {"rises": "usually wins the hole", "falls": "usually loses the hole"}.get(trend.direction)
    outcome = say(result.plan, f"{{going_out}} {usually}") if usually and trend.is_everywhere else ""
    if not gaps.gaps:
        return outcome
    if outcome:
        return f"{outcome}, {'but' if gaps.dependence == 'depends' else 'and'} how often {gaps.dependence} on who plays"
    subject = say(result.plan, lead.wording.noun) if lead == CLOSER else "the mean score"
    return f"{subject} {gaps.dependence} on who plays"


def _standing(result: RunAnalysis) -> str:
    key, even = verdicts.outstanding_player(result), rounded(100 / result.plan.players[0], in_100=True)
    if key is None:
        return f"no player clearly wins more or fewer games than an even share, which is {even} in 100"
    clause = level_clause(result.plan, Measure(key.metric, key.player))
    return f"{clause.of_levels([result.estimates[key]])}, where an even share is {even}"


def _levels_by_kind(result: RunAnalysis, measure: Measure) -> list[str]:
    """A measure among up to three kinds of player, and then among two. The extremes are always among them."""
    clause, kinds = level_clause(result.plan, measure), verdicts.kinds_by_extremes(result, measure)
    return [state_levels(result.plan, clause, measured(result, measure), told) for told in fewer_kinds(kinds)]


def _range_of(result: RunAnalysis, measure: Measure) -> str:
    """A measure's range over all the tables."""
    return sentence(level_clause(result.plan, measure).of_levels(list(measured(result, measure).values())))


def _table(result: RunAnalysis, lead: Measure) -> TextTable:
    """A column for each table if they fit, and otherwise a row for each."""
    plan, measures = result.plan, measures_of(result)
    if len(plan.tables) <= _MOST_COLUMNS and 1 in (len(plan.kinds), len(plan.players)):
        header = [
            table.among or "" if len(plan.kinds) > 1 else names.size_label(table.players) for table in plan.tables
        ]
        rows: list[CellRow] = [
            [title, *(tables.figure_cell(result, key) for key in measure.keys(plan.tables))]
            for title, measure in zip(tables.titles_of(plan, measures), measures, strict=True)
        ]
        note = paragraph(earned_start(plan, "a seat's figures mix"))
        if (tall := tables.figure_table(["", *header], [rows], same_digits=True, note=note)).fits():
            return tall
    measures, arm = [lead, *(each for each in main_measures_of(result) if each != lead)], plan.arms[0].name
    groups: list[list[CellRow]] = [
        [
            [names.size_label(size), *(tables.figure_cell(result, each.key(arm, size, kind)) for each in measures)]
            for size in plan.players
        ]
        for kind in plan.kinds
    ]
    headings = [names.kind_label(plan, kind) for kind in plan.kinds]
    return tables.figure_table(["", *tables.titles_of(plan, measures)], groups, headings=headings).narrowed()


def _chart(result: RunAnalysis, lead: Measure) -> Chart:
    plan, ahead = result.plan, Measure("closer_ahead_rate")
    chart = figures.by_table(result, lead, _range_of(result, lead))
    if len(plan.tables) > 1 or ahead not in measures_of(result):
        return chart
    moments = {"Just before going out": ahead, "When the cards are scored": CLOSER}
    keys = {moment: measure.keys(plan.tables)[0] for moment, measure in moments.items()}
    subtitle = figures.with_players(plan, "Share of holes in which whoever goes out is lowest or tied")
    return replace(chart, panels=figures.labelled(result, "", "", keys).panels, subtitle=subtitle)


def _findings(result: RunAnalysis, lead: Measure) -> list[Finding]:
    """One for each main measure that neither the answer nor another finding speaks of."""
    main = main_measures_of(result)
    mentioned = {name for measure in main for name in measure.wording.see_also}
    subjects = [measure for measure in main if measure.name not in mentioned]
    if not result.plan.is_mixed:
        subjects.remove(lead)
        if len(result.plan.tables) > 1:
            subjects += [each for each in measures_of(result) if each.name in CLOSER.wording.see_also]
    subjects.sort(key=lambda measure: measure != FIRST_SEAT)
    return [_seats(result) if measure == FIRST_SEAT else _finding(result, measure) for measure in subjects]


def _finding(result: RunAnalysis, measure: Measure) -> Finding:
    plan, found, title = result.plan, measured(result, measure), _range_of(result, measure)
    others = [_range_of(result, each) for each in map(Measure, measure.wording.see_also) if each in measures_of(result)]
    if len(plan.tables) == 1:
        return Finding(
            title, paragraph(f"that is {where(plan, found)}", *others[:2]), spread_of(result, measure, title)
        )
    if len(plan.kinds) > 1:
        text = fullest(map(paragraph, _levels_by_kind(result, measure)))
    else:
        ends = [
            f"{level_clause(plan, measure).of_levels([found[key]], short=True)} {names.at_tables([key.players])}"
            for key in (min(found), max(found))
        ]
        text = paragraph(f"among {names.everybody(plan)} it is {', and '.join(dict.fromkeys(ends))}", *others[:1])
    return Finding(title, text, [figures.by_table(result, measure, title)])


def _seats(result: RunAnalysis) -> Finding:
    """Among one kind of player, the edge in wins and in strokes. Among several there is room for strokes only."""
    plan, wins, strokes = result.plan, verdicts.first_seat_wins(result), verdicts.first_seat_strokes(result)
    measure, trend, good, also = _SEAT_STROKES, strokes, "falls", ""
    clause = Clause(plan.form, _SEAT_STROKES.metric, _EDGE_IN_STROKES)
    if len(plan.kinds) == 1 or not strokes.gaps:
        also = clause.of_gaps(strokes, strokes.clear) if strokes.is_everywhere and wins.is_everywhere else ""
        measure, trend, good, clause = FIRST_SEAT, wins, "rises", Clause(plan.form, FIRST_SEAT.metric, _EDGE_IN_WINS)
    caveat = earned_start(plan)
    heading = sentence((_fortune_of_the_starter if caveat else _edge_of_the_first_seat)(trend, good))
    kinds = sorted(plan.kinds, key=lambda kind: -trend.at(among=kind).largest)
    text = fullest(paragraph(*state_trend(plan, clause, trend, told), caveat or also) for told in fewer_kinds(kinds))
    return Finding(heading, text, spread_of(result, measure, heading))


def _edge_of_the_first_seat(trend: Trend, good: str) -> str:
    """`good` is the direction in which the trend favours that seat."""
    if trend.direction == "mixed":
        return "moving first helps at some tables, and hurts at others"
    if not trend.clear:
        return "moving first shows no clear edge"
    size, kind = "a tiny" if trend.is_tiny else "a real", "edge" if trend.direction == good else "handicap"
    return f"{somewhere(trend)}moving first is {size} {kind}"


def _fortune_of_the_starter(trend: Trend, good: str) -> str:
    """The heading where the start is earned, which must not credit the seat itself."""
    if trend.direction == "mixed":
        return "whoever has earned the start does better at some tables, and worse at others"
    if not trend.clear:
        return "whoever has earned the start shows no clear edge"
    return f"{somewhere(trend)}whoever has earned the start does {'better' if trend.direction == good else 'worse'}"
