"""The report of `simulate`: what happens under one set of rules."""

from dataclasses import replace
from functools import cached_property

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.headline_metrics import CLOSER, FIRST_SEAT, Measure, main_measures_of, measures_of
from golfstat.analysis.verdicts import simulation as verdicts
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence
from golfstat.report import tables
from golfstat.report.charts import figures
from golfstat.report.charts.default_charts import spread_of, standard_charts
from golfstat.report.charts.model import Chart
from golfstat.report.run_report import RunReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import rounded
from golfstat.report.wording.statements import (
    Clause,
    earned_start,
    fewer_kinds,
    fullest,
    level_clause,
    measured,
    paragraph,
    say,
    somewhere,
    state_levels,
    state_trend,
    where,
)

_SEAT_STROKES = Measure("seat_strokes")
_PENALTY = Measure("closer_penalty_rate")
_MOST_COLUMNS = 4
_EDGE_IN_WINS = "whoever moves first wins {amount} {way} hole{s} in 100 than an even share"
_EDGE_IN_STROKES = "whoever moves first scores {amount} {way} stroke{s} a hole than the table's mean"


class SimulateReport(RunReport):
    @property
    def title(self) -> str:
        return f"What happens in {self.setting}?"

    @cached_property
    def lead(self) -> Measure:
        """What the answer is about: the closer or, if nobody ever went out, the scores."""
        return CLOSER if CLOSER in measures_of(self.result) else Measure("hole_score")

    @property
    def answer(self) -> str:
        if self.plan.is_mixed:
            return paragraph(f"in {self.setting}, among {self.who}, {self._standing()}")
        verdict, versions = self._verdict(), self._levels_by_kind(self.lead)
        never = self.never_close_in_words
        if verdict:
            has_a_penalty = _PENALTY in measures_of(self.result) and len(self.plan.kinds) == 1
            endings = [self._title(_PENALTY), ""] if has_a_penalty else [""]
            opening = f"in {self.setting}, {verdict}"
            return fullest(paragraph(opening, never, levels, ending) for levels in versions for ending in endings)
        return fullest(paragraph(never, f"in {self.setting}, {levels}") for levels in versions)

    def main_table(self) -> TextTable:
        plan, result, measures = self.plan, self.result, measures_of(self.result)
        if plan.is_mixed:
            return tables.lineup_table(result, plan.arms[0])
        titles = [tables.title_of(plan, measure.keys(plan.tables)[0]) for measure in measures]
        cells = [[tables.figure_cell(result, key) for key in measure.keys(plan.tables)] for measure in measures]
        if len(plan.tables) <= _MOST_COLUMNS and 1 in (len(plan.kinds), len(plan.players)):
            header = [
                table.among or "" if len(plan.kinds) > 1 else names.size_label(table.players) for table in plan.tables
            ]
            rows: list[tables.CellRow] = [[title, *row] for title, row in zip(titles, cells, strict=True)]
            note = paragraph(earned_start(plan, "a seat's figures mix"))
            if (tall := tables.figure_table(["", *header], [rows], same_digits=True, note=note)).fits():
                return tall
        return self._row_for_each_table([self.lead, *(each for each in main_measures_of(result) if each != self.lead)])

    def main_chart(self) -> Chart:
        plan, result = self.plan, self.result
        if plan.is_mixed:
            return figures.players(result, sentence(self._standing()))
        chart = figures.by_table(result, self.lead, figures.file_name(self.lead), self._title(self.lead))
        ahead = Measure("closer_ahead_rate")
        if len(plan.tables) > 1 or ahead not in measures_of(result):
            return chart
        moments = {"Just before going out": ahead, "When the cards are scored": CLOSER}
        keys = {moment: measure.keys(plan.tables)[0] for moment, measure in moments.items()}
        subtitle = figures.with_players(plan, "Share of holes in which whoever goes out is lowest or tied")
        return replace(chart, panels=figures.labelled(result, "", "", keys).panels, subtitle=subtitle)

    def findings(self) -> list[Finding]:
        """One for each main measure that neither the answer nor another finding speaks of."""
        present, main = measures_of(self.result), main_measures_of(self.result)
        mentioned = {name for measure in main for name in measure.wording.see_also}
        subjects = [measure for measure in main if measure.name not in mentioned]
        if not self.plan.is_mixed:
            subjects.remove(self.lead)
            if len(self.plan.tables) > 1:
                subjects += [each for each in present if each.name in CLOSER.wording.see_also]
        subjects.sort(key=lambda measure: measure != FIRST_SEAT)
        return [self._seats() if measure == FIRST_SEAT else self._finding(measure) for measure in subjects]

    def further_charts(self) -> list[Chart]:
        return standard_charts(self.result, self._title)

    def tables(self) -> list[TextTable]:
        return [tables.every_figure(self.result, table) for table in self.plan.tables]

    def _figures(self, measure: Measure) -> dict[FigureKey, Estimate]:
        return measured(self.result.estimates, measure.keys(self.plan.tables))

    def _levels_by_kind(self, measure: Measure) -> list[str]:
        """A measure among up to three kinds of player, and then among two. The extremes are always among them."""
        clause, kinds = level_clause(self.plan, measure), verdicts.kinds_by_extremes(self.result, measure)
        return [state_levels(self.plan, clause, self._figures(measure), told) for told in fewer_kinds(kinds)]

    def _title(self, measure: Measure) -> str:
        """A measure's range over all the tables."""
        return sentence(level_clause(self.plan, measure).of_levels(list(self._figures(measure).values())))

    def _verdict(self) -> str:
        """Whether the closer usually wins, and whether that depends on who plays. Empty if there is nothing to say."""
        trend = verdicts.closer_against_half(self.result)
        usually = {"rises": "usually wins the hole", "falls": "usually loses the hole"}.get(trend.direction)
        outcome = say(self.plan, f"{{going_out}} {usually}") if usually and trend.is_everywhere else ""
        gaps = verdicts.gaps_between_kinds(self.result, self.lead)
        if not gaps.gaps:
            return outcome
        depends = gaps.dependence
        if outcome:
            return f"{outcome}, {'but' if depends == 'depends' else 'and'} how often {depends} on who plays"
        subject = say(self.plan, self.lead.wording.noun) if self.lead == CLOSER else "the mean score"
        return f"{subject} {depends} on who plays"

    def _standing(self) -> str:
        key, even = verdicts.outstanding_player(self.result), rounded(100 / self.plan.players[0], in_100=True)
        if key is None:
            return f"no player clearly wins more or fewer games than an even share, which is {even} in 100"
        clause = level_clause(self.plan, Measure(key.metric, key.player))
        return f"{clause.of_levels([self.result.estimates[key]])}, where an even share is {even}"

    def _finding(self, measure: Measure) -> Finding:
        plan, found = self.plan, self._figures(measure)
        clause, title = level_clause(plan, measure), self._title(measure)
        if len(plan.tables) == 1:
            chart = spread_of(self.result, measure, title)
            text = paragraph(f"that is {where(plan, found)}", *self._companions(measure, most=2))
            return Finding(title, text, [chart] if chart else [])
        if len(plan.kinds) > 1:
            text = fullest(map(paragraph, self._levels_by_kind(measure)))
        else:
            first, last = min(found), max(found)
            ends = [
                f"{clause.of_levels([found[key]], short=True)} {names.at_tables([key.players])}"
                for key in (first, last)
            ]
            both = f"among {self.who} it is {', and '.join(dict.fromkeys(ends))}"
            text = paragraph(both, *self._companions(measure, most=1))
        return Finding(title, text, [figures.by_table(self.result, measure, figures.file_name(measure), title)])

    def _companions(self, measure: Measure, most: int) -> list[str]:
        present = [each for each in map(Measure, measure.wording.see_also) if each in measures_of(self.result)]
        return [level_clause(self.plan, each).of_levels(list(self._figures(each).values())) for each in present[:most]]

    def _seats(self) -> Finding:
        """Among one kind of player, the edge in wins and in strokes. Among several there is room for strokes only."""
        plan, result = self.plan, self.result
        wins, strokes = verdicts.first_seat_wins(result), verdicts.first_seat_strokes(result)
        in_strokes = Clause(plan.form, _SEAT_STROKES.metric, _EDGE_IN_STROKES)
        if len(plan.kinds) > 1 and strokes.gaps:
            measure, trend, clause, good, also = _SEAT_STROKES, strokes, in_strokes, "falls", ""
        else:
            measure, trend, clause, good = (
                FIRST_SEAT,
                wins,
                Clause(plan.form, FIRST_SEAT.metric, _EDGE_IN_WINS),
                "rises",
            )
            also = in_strokes.of_gaps(strokes, strokes.clear) if strokes.is_everywhere and wins.is_everywhere else ""
        caveat = earned_start(plan)
        heading = sentence((_fortune_of_the_starter if caveat else _edge_of_the_first_seat)(trend, good))
        kinds = sorted(plan.kinds, key=lambda kind: -trend.at(among=kind).largest)
        text = fullest(
            paragraph(*state_trend(plan, clause, trend, told), caveat or also) for told in fewer_kinds(kinds)
        )
        chart = spread_of(result, measure, heading)
        return Finding(heading, text, [chart] if chart else [])

    def _row_for_each_table(self, measures: list[Measure]) -> TextTable:
        plan = self.plan
        groups: list[list[tables.CellRow]] = [
            [
                [names.size_label(size)]
                + [tables.figure_cell(self.result, each.key(plan.arms[0].name, size, kind)) for each in measures]
                for size in plan.players
            ]
            for kind in plan.kinds
        ]
        header = ["", *(tables.title_of(plan, measure.keys(plan.tables)[0]) for measure in measures)]
        headings = [names.kind_label(plan, kind) for kind in plan.kinds]
        return tables.figure_table(header, groups, headings=headings).narrowed()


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
    how = "better" if trend.direction == good else "worse"
    return (
        f"{somewhere(trend)}whoever has earned the start does {how}"
        if trend.clear
        else "whoever has earned the start shows no clear edge"
    )
