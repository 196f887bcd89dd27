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
from golfstat.analysis.published import COVER_LIMITS, HABITS, Claim, Verdict, arm_name, claims, experts_arm
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import COST
from golfstat.analysis.verdicts.trend import Trend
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

    @property
    def is_published(self) -> bool:
        """Whether this is the published study's game, and not the user's own."""
        return "claims" in self.result.run.manifest.facts

    @cached_property
    def rules(self) -> Rules:
        return Rules() if self.is_published else self.result.plan.arms[0].rules

    @property
    def sizes(self) -> tuple[int, ...]:
        return SIZES if self.is_published else self.result.plan.arms[0].players

    @property
    def size(self) -> int:
        """The table that is spoken of where only one is."""
        return self.sizes[-1]

    def key(self, metric: str, challenger: str = "", ending: str = "", **fields: Any) -> FigureKey:
        """A figure of the game that is studied. `fields` replace those of the key."""
        arm = arm_name(self.rules.game, ending or self.rules.ending, challenger)
        return FigureKey(arm, self.size, metric)._replace(**fields)

    def has(self, *keys: FigureKey) -> bool:
        return all(key in self.result.estimates and self.result.estimates[key].value is not None for key in keys)

    def habits(self, game: str = "") -> dict[str, FigureKey]:
        """Each habit's cost, the largest first. The published study measured it against the player opposite."""
        metric, form = "strokes_lost_opposite" if self.is_published else COST.name, self.rules.form
        keys = {
            form.say(words): self.key(metric, arm=arm_name(game or self.rules.game, self.rules.ending, name))
            for name, words in HABITS.items()
        }
        played = [(words, key) for words, key in keys.items() if self.has(key)]
        return dict(sorted(played, key=lambda habit: -(self.result.estimates[habit[1]].value or 0)))

    @property
    def costly_habits(self) -> dict[str, FigureKey]:
        return {words: key for words, key in self.habits().items() if key in self.trend("habits").rising}

    def cover_key(self, limit: int) -> FigureKey:
        """The cost of covering only with cards up to this value."""
        return self.key(COST.name, COVER_LIMITS[limit])

    def trend(self, topic: str) -> Trend:
        """One of `habits`, `ending`, `seats`, `seat-strokes`, `ahead`, `racer` and `covering`."""
        return Trend({key: gap for (name, key), gap in self._tested.items() if name == topic})

    @cached_property
    def _tested(self) -> dict[tuple[str, FigureKey], Difference]:
        gaps = {}

        def test(topic: str, key: FigureKey, less: FigureKey | float = 0) -> None:
            if isinstance(less, FigureKey) and self.has(key, less):
                gaps[topic, key] = self.result.combined([key, less], operator.sub)
            elif not isinstance(less, FigureKey) and self.has(key):
                gaps[topic, key] = self.result.combined([key], lambda figure: figure - less)

        published = (claim.key for claim in claims().values() if claim.is_habit_cost)
        for key in published if self.is_published else self.habits().values():
            gaps["habits", key] = self.result.estimates[key]
        for size in self.sizes:
            final, sudden = (
                self.key("closer_win_rate", ending=each, players=size) for each in ("final-round", "sudden")
            )
            test("ending", final, sudden)
            test("seats", *(self.key("seat_win_share", players=size, seat=seat) for seat in (1, size)))
        for below, key in itertools.pairwise(map(self.cover_key, COVER_LIMITS)):
            test("covering", key, below)
        test("ahead", self.key("closer_wins_from_ahead"), 1 / 2)
        test("racer", self.key("close_rate", "racer", player=1), 1 / self.size)
        test("seat-strokes", self.key("seat_strokes", seat=1))
        return judge_gaps(gaps)

    @property
    def highest_card_worth_covering(self) -> int | None:
        """The highest limit up to which each step clearly gains strokes, if even the first does."""
        gaining = self.trend("covering").falling
        steps = itertools.takewhile(lambda limit: self.cover_key(limit) in gaining, list(COVER_LIMITS)[1:])
        return max(steps, default=None)

    def nine_over_six(self, metric: str) -> Estimate:
        return self.result.combined([FigureKey(arm, USUAL_SIZE, metric) for arm in (NINE, SUDDEN)], operator.truediv)

    @property
    def mean_card(self) -> float:
        return fmean(self.rules.pack_values)

    @cached_property
    def other_claims(self) -> dict[str, Estimate]:
        """Ours for what the study says without a figure. Those that follow from the rules have an `n` of 0."""
        exact = {"unseen-card": self.mean_card, "best-hole": self.result.run.manifest.facts["best_score"]}
        covering = self.trend("covering").gaps
        return (
            {name: Estimate(value, value, value, 0) for name, value in exact.items()}
            | {f"nine-{metric}": self.nine_over_six(metric) for metric in ("turns", "hole_score")}
            | {f"cover-{limit}": covering[self.cover_key(limit)].estimate for limit in (5, 6)}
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
