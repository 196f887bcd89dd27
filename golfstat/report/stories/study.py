"""The story of the study: each published figure beside ours, with the verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import Claim, Verdict, claims
from golfstat.report import numbers
from golfstat.report.chart import Chart, Panel, Point
from golfstat.report.grid import Grid
from golfstat.report.stories.guide import Guide
from golfstat.report.story import Finding, Section, Story
from golfstat.rules.text import counted, listed

_USES = {"fit": "fitted", "check": "not fitted"}
_VERDICTS: dict[Verdict, tuple[str, str]] = {
    "agrees": ("agrees", "agree"),
    "close": ("is close", "are close"),
    "differs": ("differs", "differ"),
}
_FITTING = (
    "The study's own player is not public, so ordinary is a reconstruction, and its numbers were fitted to the rows "
    "marked fitted. The other rows were kept out of the fit, but were in view when the player's form was chosen, "
    "so they are no test of prediction. One habit was added for reshuffle-4: going out when the stock runs low. "
    "A habit's cost is measured as the study did, against the player opposite and not the whole table."
)


class StudyStory(Story):
    @cached_property
    def claims(self) -> list[Claim]:
        return [claims()[name] for name in self.result.run.manifest.facts["claims"]]

    @cached_property
    def guide(self) -> Guide | None:
        """Only a whole study has all that the guide speaks of."""
        return Guide(self.result) if "best_score" in self.result.run.manifest.facts else None

    @property
    def who(self) -> str:
        return "ordinary players"

    @property
    def title(self) -> str:
        return "Golf, measured: a guide to the game, and a published study put to the test"

    @property
    def answer(self) -> str:
        told = f"With {self.who}, of {counted(len(self.claims), 'published figure')}, {self._tally(self.claims)}."
        for use, word in _USES.items():
            if rows := [claim for claim in self.claims if claim.use == use]:
                told += f" Of the {len(rows)} {word}, {self._tally(rows)}."
        return told

    @property
    def scope(self) -> str:
        return f"{_FITTING} {super().scope}"

    @property
    def sample(self) -> str:
        tables = counted(len(self.plan.tables), "table")
        return (
            f"{counted(self.result.games, 'game')} at each of {tables}, {counted(self.result.holes, 'hole')} in all, "
            f"seed {self.plan.seed}."
        )

    def warnings(self) -> list[str]:
        unsure = [
            claim.id
            for claim in self.claims
            if claim.verdict(self._ours(claim).low) != claim.verdict(self._ours(claim).high)
        ]
        told = (
            f"A verdict is on our value, and another lies within the interval of {listed(unsure or [''])}. More "
            "--games would settle it."
        )
        return super().warnings() + [told] * bool(unsure)

    def findings(self) -> list[Finding]:
        return [*(self.guide.findings() if self.guide else []), Finding("Where we disagree", self._misses())]

    def summary(self) -> list[Grid]:
        by_use = {word: [self._row(claim) for claim in self.claims if claim.use == use] for use, word in _USES.items()}
        groups = {word.capitalize(): rows for word, rows in by_use.items() if rows}
        rows = Grid(
            ["Row", "Published", "Ours", "Verdict"], list(groups.values()), headings=list(groups), note=_FITTING
        )
        return [rows, self.guide.other_claims()] if self.guide else [rows]

    def sections(self) -> list[Section]:
        rule = (
            "A rate agrees within 1.5 percentage points, or 3 where the study gives a round figure or the racer plays; "
            "a count within 5%, or 10% for face-down cards; and a habit's cost within 15%, or twice the study's ±. "
            "Close is within twice that, or for a habit, within a factor of two. Tied games agree at 1 to 2%, and "
            "reshuffles under 1 in 10,000."
        )
        disagreements = Section("Where we disagree", [self._chart_of_misses()], [self._misses(), rule])
        return [*(self.guide.sections() if self.guide else []), disagreements]

    def tables(self) -> list[Grid]:
        rows = [[claim.id, _what(claim), f"{self._ours(claim).n:,}"] for claim in self.claims]
        return [Grid(["Row", "What it measures", "Sample"], [rows], labels=2, title="The rows")]

    def fields(self) -> dict[str, Any]:
        return {"claims": self.records().to_dicts()} | ({"other_claims": self.guide.fields()} if self.guide else {})

    def records(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"id": claim.id, "published": claim.published}
            | {field: getattr(self._ours(claim), field) for field in ("value", "low", "high", "n")}
            | {"use": claim.use, "verdict": self._verdict(claim)}
            for claim in self.claims
        )

    def _ours(self, claim: Claim) -> Estimate:
        return self.result.estimates[claim.key]

    def _verdict(self, claim: Claim) -> Verdict:
        return claim.verdict(self._ours(claim).value)

    def _tally(self, rows: Sequence[Claim]) -> str:
        counts = Counter(map(self._verdict, rows))
        return listed(
            f"{counts[verdict]} {words[counts[verdict] > 1]}" for verdict, words in _VERDICTS.items() if counts[verdict]
        )

    def _row(self, claim: Claim) -> list[str]:
        return [
            claim.id,
            _published(claim),
            numbers.figure(self._ours(claim), METRICS[claim.metric]),
            self._verdict(claim),
        ]

    def _misses(self) -> str:
        told = [
            f"{claim.id} ({_what(claim).lower()}) {_VERDICTS[self._verdict(claim)][0]}: the study has "
            f"{_published(claim)}, "
            f"and we measure {numbers.figure(self._ours(claim), METRICS[claim.metric])}"
            for claim in self.claims
            if self._verdict(claim) != "agrees"
        ]
        return f"The row {'. The row '.join(told)}." if told else "Every row that was measured agrees."

    def _chart_of_misses(self) -> Chart:
        panels = []
        for use, word in _USES.items():
            points = [
                Point(
                    "", claim.id, _in_tolerances(self._ours(claim), claim), " against ".join(self._row(claim)[2:0:-1])
                )
                for claim in self.claims
                if claim.use == use
            ]
            panels += [Panel(word.capitalize(), points, "", "Miss, in tolerances", "rows", reference=0)] * bool(points)
        caption = "A row agrees if it lies within 1 of the dashed line. Whiskers are our 95% intervals."
        return Chart(
            "misses", "How far each row is from the study", caption, panels, self.records(), series_are_arms=False
        )


def _published(claim: Claim) -> str:
    scale, unit = (100, "%") if METRICS[claim.metric].is_rate else (1, "")
    return f"{scale * claim.published:g}{unit}" + (f" ±{scale * claim.plus_minus:g}" if claim.plus_minus else "")


def _what(claim: Claim) -> str:
    figure = METRICS[claim.metric].title + " from the first seat" * bool(claim.seat)
    return (
        f"{figure}: {claim.game}, {claim.players} players, {claim.ending}"
        + f", one of them {claim.challenger}" * bool(claim.challenger)
    )


def _in_tolerances(ours: Estimate, claim: Claim) -> Estimate:
    ends = {field: getattr(ours, field) for field in ("value", "low", "high")}
    return replace(
        ours, **{field: (end - claim.published) / claim.tolerance for field, end in ends.items() if end is not None}
    )
