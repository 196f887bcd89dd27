"""The report of `study`: a guide to the game, and then each published figure beside ours."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import polars as pl

from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import Claim, Verdict
from golfstat.analysis.verdicts.study import USUAL_SIZE, CheckedClaim, checked_claims, claims_frame, is_whole_study
from golfstat.common.text import counted, listed, sentence
from golfstat.report import numbers, tables
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.commands.study_guide import Guide, habit_of
from golfstat.report.numbers import Cell
from golfstat.report.run_report import RunReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording.statements import paragraph

_USES = {"fit": "Fitted", "check": "Not fitted"}
_VERDICTS: dict[Verdict, tuple[str, str]] = {
    "agrees": ("agrees with ours", "agree with ours"),
    "close": ("is close", "are close"),
    "differs": ("differs", "differ"),
}
_FITTING = (
    "The study's own player is not public, so ordinary is a reconstruction, fitted to the rows so marked. The other "
    "rows were in view when its form was chosen, so they are no test of prediction."
)
_ENOUGH_GAMES = 100_000
_RARE, _MANY_HOLES = "reshuffle_rate", 100_000


class StudyReport(RunReport):
    @cached_property
    def claims(self) -> list[CheckedClaim]:
        return checked_claims(self.result)

    @cached_property
    def guide(self) -> Guide | None:
        return Guide(self.result) if is_whole_study(self.result) else None

    @property
    def who(self) -> str:
        return "ordinary players"

    @property
    def title(self) -> str:
        return "Which habits lose at Golf?" if self.guide else "Do the published figures hold?"

    @property
    def answer(self) -> str:
        if self.guide:
            return paragraph(self.guide.headline(), self._tally())
        return paragraph(f"among {self.who}, {self._tally()}")

    @property
    def background(self) -> str:
        study = "The published study is a web article on Golf, whose figures are measured again here."
        return f"{study} Two cards of a rank in a column cancel. {super().background}"

    def warnings(self) -> list[str]:
        unsettled, games = sum(not each.is_settled for each in self.claims), self.result.games
        more = "100k" if games < _ENOUGH_GAMES else str(5 * games)
        advice = f"This run is too small to settle {unsettled} of the {counted(len(self.claims), 'verdict')}."
        return super().warnings() + ([f"{advice} Add --games {more}."] if unsettled else [])

    def main_table(self) -> TextTable:
        return self._verdicts(described=False)

    def main_chart(self) -> Chart:
        return self.guide.habits_chart() if self.guide else self._chart_of_misses()

    def findings(self) -> list[Finding]:
        table = [self._verdicts(described=True)]
        if not self.guide:
            return [Finding("What each row measures", _FITTING, tables=table)]
        return [*self.guide.findings(), Finding(sentence(self._tally()), _FITTING, [self._chart_of_misses()], table)]

    def tables(self) -> list[TextTable]:
        rows = [[each.claim.id, f"{each.ours.n:,}"] for each in self.claims]
        samples = TextTable(["Row", "Sample"], [rows], title="What each row was measured on")
        return [self.guide.other_claims(), samples] if self.guide else [samples]

    def fields(self) -> dict[str, Any]:
        return {"claims": self.records().to_dicts()} | ({"other_claims": self.guide.fields()} if self.guide else {})

    def records(self) -> pl.DataFrame:
        return claims_frame(self.result)

    def _tally(self) -> str:
        counts = Counter(each.verdict for each in self.claims)
        parts = [
            f"{counts[verdict]} {words[counts[verdict] > 1]}" for verdict, words in _VERDICTS.items() if counts[verdict]
        ]
        return f"of {counted(len(self.claims), 'figure')} in the published study, {listed(parts)}"

    def _by_use(self) -> dict[str, Sequence[CheckedClaim]]:
        groups = {word: [each for each in self.claims if each.claim.use == use] for use, word in _USES.items()}
        return {word: rows for word, rows in groups.items() if rows}

    def _verdicts(self, described: bool) -> TextTable:
        groups: list[list[tables.CellRow]] = [
            [
                [
                    each.claim.id,
                    *([_description(each.claim)] if described else []),
                    _published(each.claim),
                    _ours(each),
                    each.verdict,
                ]
                for each in rows
            ]
            for rows in self._by_use().values()
        ]
        header = ["Row", *(["What it measures"] if described else []), "Published", "Ours", "Verdict"]
        note = "Four play six-card Golf with the sudden ending, unless a row says otherwise." if described else _FITTING
        return tables.figure_table(header, groups, labels=len(header) - 3, headings=list(self._by_use()), note=note)

    def _chart_of_misses(self) -> Chart:
        points = [
            Point(
                "",
                each.claim.id if self.guide else _description(each.claim),
                each.miss,
                f"{numbers.figure(each.ours, METRICS[each.claim.metric])} against {_published(each.claim)}",
                "" if each.verdict == "agrees" else each.verdict,
                group=word,
            )
            for word, rows in self._by_use().items()
            for each in rows
        ]
        panel = Panel("", points, "", "Ours less the study's, in tolerances", "dots", reference=0, band=1)
        subtitle = "How far each figure is from the study's, among ordinary players; those in the shaded band agree"
        return Chart("misses", sentence(self._tally()), "", [panel], self.records(), subtitle=subtitle)


def _ours(checked: CheckedClaim) -> Cell:
    """Reshuffles are too rare to show as a percentage, so they are counted in 100,000 holes."""
    if checked.claim.metric == _RARE:
        return Cell(checked.ours.scaled(_MANY_HOLES), METRICS["holes_per_game"])
    return Cell(checked.ours, METRICS[checked.claim.metric])


def _published(claim: Claim) -> str:
    if claim.metric == _RARE:
        return f"{claim.published * _MANY_HOLES:g} in {_MANY_HOLES:,}"
    metric = METRICS[claim.metric]
    scale, unit = numbers.scale_of(metric), "%" if metric.is_rate else ""
    return f"{scale * claim.published:g}{unit}" + (f" ±{scale * claim.plus_minus:g}" if claim.plus_minus else "")


def _description(claim: Claim) -> str:
    figure = METRICS[claim.metric].title + (" from the first seat" if claim.seat else "")
    if claim.challenger:
        figure = f"Cost of {habit_of(claim)}" if claim.is_habit_cost else f"Racer: {figure.lower()}"
    details = [
        "" if claim.players == USUAL_SIZE else f"{claim.players} players",
        "" if claim.game == "six" else f"{claim.game} cards",
        "" if claim.ending == "sudden" else "final round",
    ]
    return ", ".join(filter(None, [figure, *details]))
