"""The report of `simulate`: what happens under one set of rules."""

from dataclasses import replace
from functools import cached_property

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.measures import CLOSER, FIRST_SEAT, Measure, main_measures_of, measures_of
from golfstat.analysis.verdicts import table as verdicts
from golfstat.analysis.verdicts.trend import Trend
from golfstat.report import tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart
from golfstat.report.charts.standard import spread_of, standard_charts
from golfstat.report.run_report import RunReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import rounded
from golfstat.report.wording.statements import (
    MOST_RANGES,
    Clause,
    fullest,
    level_clause,
    measured,
    paragraph,
    say,
    state_levels,
    state_trend,
    where,
)
from golfstat.rules.text import sentence

_SEAT_STROKES = Measure("seat_strokes")
_MOST_COLUMNS = 4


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
        clause, verdict = level_clause(self.plan, self.lead), self._verdict()
        versions = (
            state_levels(self.plan, clause, self._figures(self.lead), most) for most in range(MOST_RANGES, 0, -1)
        )
        if verdict:
            return fullest(paragraph(f"in {self.setting}, {verdict}", levels) for levels in versions)
        return fullest(paragraph(f"in {self.setting}, {levels}") for levels in versions)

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
            if (tall := tables.figure_table(["", *header], [rows], same_digits=True)).fits():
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

    def _title(self, measure: Measure) -> str:
        """A measure's range over all the tables."""
        return sentence(level_clause(self.plan, measure).of_levels(list(self._figures(measure).values())))

    def _verdict(self) -> str:
        """Whether the closer usually wins, and whether that depends on who plays. Empty if there is nothing to say."""
        trend = verdicts.closer_against_half(self.result)
        usually = {"rises": "usually wins the hole", "falls": "usually loses the hole"}.get(trend.direction)
        outcome = say(self.plan, f"{{going_out}} {usually}") if usually and trend.is_everywhere else ""
        if len(self.plan.kinds) == 1:
            return outcome
        gaps = verdicts.gaps_between_kinds(self.result, self.lead)
        depends = "depends" if gaps.is_large else "hardly depends" if gaps.is_tiny else "does not clearly depend"
        if outcome:
            return f"{outcome}, {'but' if gaps.is_large else 'and'} how often {depends} on who plays"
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
            text = fullest(paragraph(state_levels(plan, clause, found, most)) for most in range(MOST_RANGES, 0, -1))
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
        plan, wins, strokes = self.plan, verdicts.first_seat_wins(self.result), verdicts.first_seat_strokes(self.result)
        heading, first_seat = sentence(_edge_of_the_first_seat(wins)), "whoever moves first"
        in_wins = Clause(
            plan.form, FIRST_SEAT.metric, first_seat + " wins {amount} {way} hole{s} in 100 than an even share"
        )
        in_strokes = Clause(
            plan.form,
            _SEAT_STROKES.metric,
            first_seat + " scores {amount} {way} stroke{s} a hole than the table's mean",
        )
        if len(plan.kinds) > 1:
            trend, clause = (strokes, in_strokes) if strokes.clear else (wins, in_wins)
            versions = (state_trend(plan, clause, trend, plan.kinds[:most]) for most in range(MOST_RANGES, 0, -1))
            text = fullest(paragraph(*version) for version in versions)
        else:
            agrees = strokes.is_everywhere and wins.is_everywhere
            also = [in_strokes.of_gaps(strokes, strokes.clear)] if agrees else []
            text = paragraph(*state_trend(plan, in_wins, wins, plan.kinds), *also)
        chart = spread_of(self.result, FIRST_SEAT, heading)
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


def _edge_of_the_first_seat(wins: Trend) -> str:
    if wins.direction == "mixed":
        return "moving first helps at some tables, and hurts at others"
    if not wins.clear:
        return "moving first shows no clear edge"
    effect = f"{'a tiny' if wins.is_tiny else 'a real'} {'edge' if wins.direction == 'rises' else 'handicap'}"
    return f"moving first is {effect}" if wins.is_everywhere else f"moving first is {effect} at some tables"
