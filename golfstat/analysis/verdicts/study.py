"""The verdicts of the study: on each published figure, and on what the guide says of the game."""

import itertools
import operator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import Difference, judge_gaps
from golfstat.analysis.published import COVER_LIMITS, Claim, Verdict, arm_name, claims, experts_arm
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import COST
from golfstat.analysis.verdicts.trend import Trend, even_share
from golfstat.rules.model import Rules
from golfstat.runs.plan import FigureKey

SUDDEN, FINAL, NINE = arm_name("six", "sudden"), arm_name("six", "final-round"), arm_name("nine", "sudden")
SIZES = (2, 3, 4)
USUAL_SIZE = 4

_CLAIM_COLUMNS = pl.Schema(
    {"id": pl.String}
    | dict.fromkeys(("published", "value", "low", "high"), pl.Float64)
    | {"n": pl.Int64, "use": pl.String, "verdict": pl.String}
)


@dataclass(frozen=True)
class CheckedClaim:
    """A published figure beside ours."""

    claim: Claim
    ours: Estimate

    @property
    def verdict(self) -> Verdict:
        return self.claim.verdict(self.ours.value)

    @property
    def is_settled(self) -> bool:
        """Whether every value in our interval would get the same verdict."""
        ends = (self.ours.low, self.ours.high)
        return None not in ends and all(self.claim.verdict(end) == self.verdict for end in ends)

    @property
    def miss(self) -> Estimate:
        """Ours less the published figure, in units of its tolerance."""
        return self.ours.shifted(-self.claim.published).scaled(1 / self.claim.tolerance)


def checked_claims(result: RunAnalysis) -> list[CheckedClaim]:
    chosen = (claims()[name] for name in result.run.manifest.facts.get("claims", []))
    return [CheckedClaim(claim, result.estimates[claim.key]) for claim in chosen]


def claims_frame(result: RunAnalysis) -> pl.DataFrame:
    """A row for each published figure that was measured. It is empty for any run but a study."""
    rows = [
        {"id": each.claim.id, "published": each.claim.published}
        | each.ours.fields
        | {"use": each.claim.use, "verdict": each.verdict}
        for each in checked_claims(result)
    ]
    return pl.DataFrame(rows, schema=_CLAIM_COLUMNS)


def is_whole_study(result: RunAnalysis) -> bool:
    """Whether it has all that the guide speaks of, which a study of `--only` some rows has not."""
    return "best_score" in result.run.manifest.facts


class Conclusion(NamedTuple):
    """Something that the study says is above 0, among ordinary players and among experts."""

    name: str
    metric: str
    ordinary: Estimate
    experts: Difference

    @property
    def survives(self) -> bool | None:
        """Whether a conclusion holds among experts too, or None if their gap is not clear either way."""
        return (self.experts.estimate.value or 0) > 0 if self.experts.clear else None


@dataclass(frozen=True)
class GuideVerdicts:
    """What a whole study shows about the game. Every gap whose sign the guide speaks of is tested in one family."""

    result: RunAnalysis

    def trend(self, topic: str) -> Trend:
        """One of `habits`, `ending`, `seats`, `seat-strokes`, `ahead`, `racer` and `covering`."""
        return Trend({key: gap for (name, key), gap in self._tested.items() if name == topic})

    @cached_property
    def _tested(self) -> dict[tuple[str, FigureKey], Difference]:
        result, gaps = self.result, {}
        for key in (claim.key for claim in claims().values() if claim.is_habit_cost):
            gaps["habits", key] = result.estimates[key]
        for size in SIZES:
            closer, first_seat = FigureKey(FINAL, size, "closer_win_rate"), FigureKey(SUDDEN, size, "seat_win_share", 1)
            gaps["ending", closer] = result.combined([closer, closer._replace(arm=SUDDEN)], operator.sub)
            gaps["seats", first_seat] = result.combined([first_seat, first_seat._replace(seat=size)], operator.sub)
        for below, key in itertools.pairwise(map(cover_key, COVER_LIMITS)):
            gaps["covering", key] = result.combined([key, below], operator.sub)
        ahead, closes = FigureKey(SUDDEN, USUAL_SIZE, "closer_wins_from_ahead"), claims()["racer-closes"].key
        gaps["ahead", ahead] = result.combined([ahead], lambda share: share - 1 / 2)
        gaps["racer", closes] = result.combined([closes], lambda share: share - even_share(closes))
        if (strokes := FigureKey(SUDDEN, USUAL_SIZE, "seat_strokes", 1)) in result.estimates:  # older runs lack it
            gaps["seat-strokes", strokes] = result.estimates[strokes]
        return judge_gaps(gaps)

    def costliest_habits(self, players: int) -> list[Claim]:
        """The six-card habits that clearly cost strokes at this table size, the costliest first."""
        costly = self.trend("habits").at(players=players).rising
        found = [claim for claim in claims().values() if claim.key in costly and claim.game == "six"]
        return sorted(found, key=lambda claim: -(self.result.estimates[claim.key].value or 0))

    @property
    def highest_card_worth_covering(self) -> int | None:
        """The highest limit up to which each step clearly gains strokes, if even the first does."""
        gaining = self.trend("covering").falling
        steps = itertools.takewhile(lambda limit: cover_key(limit) in gaining, list(COVER_LIMITS)[1:])
        return max(steps, default=None)

    def nine_over_six(self, metric: str) -> Estimate:
        return self.result.combined([FigureKey(arm, USUAL_SIZE, metric) for arm in (NINE, SUDDEN)], operator.truediv)

    @property
    def mean_card(self) -> float:
        return fmean(Rules().card_values, Rules().pack)

    @cached_property
    def other_claims(self) -> dict[str, Estimate]:
        """Ours for what the study says without a figure. Those that follow from the rules have an `n` of 0."""
        exact = {"unseen-card": self.mean_card, "best-hole": self.result.run.manifest.facts["best_score"]}
        covering = self.trend("covering").gaps
        return (
            {name: Estimate(value, value, value, 0) for name, value in exact.items()}
            | {f"nine-{metric}": self.nine_over_six(metric) for metric in ("turns", "hole_score")}
            | {f"cover-{limit}": covering[cover_key(limit)].estimate for limit in (5, 6)}
            | {"closer-ahead": self.result.figure(SUDDEN, USUAL_SIZE, "closer_wins_from_ahead")}
        )

    @cached_property
    def conclusions(self) -> list[Conclusion]:
        """Which of the study's conclusions survive when `expert` plays every seat."""
        ordinary = _conclusion_keys(SUDDEN, FINAL, arm_name("six", "sudden", "racer"))
        experts = _conclusion_keys(experts_arm("sudden"), experts_arm("final-round"), experts_arm("sudden", "racer"))
        tested = judge_gaps({name: self.result.combined(keys, _gap) for name, keys in experts.items()})
        return [
            Conclusion(name, keys[0].metric, self.result.combined(keys, _gap), tested[name])
            for name, keys in ordinary.items()
        ]


def cover_key(limit: int) -> FigureKey:
    """The cost of covering only with cards up to this value."""
    return FigureKey(arm_name("six", "sudden", COVER_LIMITS[limit]), USUAL_SIZE, COST.name)


def _conclusion_keys(sudden: str, final: str, racing: str) -> dict[str, list[FigureKey]]:
    """For each conclusion, a figure that is above 0, or two of which the first is the larger."""
    keys = {}
    for size in (2, 4):
        keys[f"ending-{size}"] = [FigureKey(arm, size, "closer_win_rate") for arm in (sudden, final)]
        keys[f"seats-{size}"] = [FigureKey(sudden, size, "seat_win_share", seat) for seat in (1, size)]
    return keys | {
        "face-down": [FigureKey(arm, USUAL_SIZE, "face_down_others") for arm in (sudden, final)],
        "racing": [FigureKey(racing, USUAL_SIZE, "strokes_lost_opposite")],
    }


def _gap(first: Any, second: Any = 0) -> Any:
    return first - second
