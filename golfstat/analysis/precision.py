"""How narrow the interval of a run's headline figure is, which decides when a `--precision` run stops."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import estimate_differences, estimate_figures, replicate
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.runs.plan import Plan

# An error from fewer games is itself so uncertain that a run would tend to stop where it happened to be low.
FEWEST_GAMES = 1000

_WIDEST_SPREAD = 30  # the largest standard deviation to expect in a duel's strokes lost per game
_ALSO_NEEDED = ("strokes_lost", "hole_score", "holes_per_game")  # for the interval of a habit that never showed


def headline_of(command: str) -> Metric:
    return METRICS["strokes_lost" if command == "duel" else "closer_win_rate"]


def headline_in(plan: Plan) -> Metric:
    """The figure that a run is about. A duel's is its sharpest measure of the challenger's cost."""
    if plan.arms[0].luck_adjusted:
        return METRICS["strokes_lost_adjusted"]
    return headline_of("duel" if plan.arms[0].duel else plan.command)


def most_games_for(precision: float, command: str) -> int:
    """A generous bound on the games that a precision will take, for use before any are played."""
    spread = 1 if headline_of(command).is_rate else _WIDEST_SPREAD
    return FEWEST_GAMES + math.ceil(min(2 * spread / precision, 1e9) ** 2)


@dataclass(frozen=True)
class Sharpness:
    games: int
    reach: float | None  # the widest interval's distance from its value to its further end
    unmeasured: bool = False  # whether some table has no figure, and more games are unlikely to give one

    @classmethod
    def of(cls, estimates: Iterable[Estimate], games: int) -> "Sharpness":
        reaches = [estimate.reach for estimate in estimates]
        return cls(games, max((reach for reach in reaches if reach is not None), default=None), None in reaches)

    def is_within(self, precision: float) -> bool:
        return self.games >= FEWEST_GAMES and (self.reach or 0) <= precision

    def games_for(self, precision: float) -> int:
        """A forecast of the games that it will take to reach a precision."""
        return max(math.ceil(self.games * min((self.reach or 0) / precision, 1e9) ** 2), FEWEST_GAMES)


StopReason = Literal["precision", "games", "interrupted", "unmeasured"]


def stop_reason(sharp: Sharpness, precision: float, complete: bool) -> StopReason:
    """Why a run to a precision is no longer playing."""
    if sharp.is_within(precision):
        return "unmeasured" if sharp.unmeasured else "precision"
    return "games" if complete else "interrupted"


def headline_sums(plan: Plan, sums: pl.DataFrame) -> pl.DataFrame:
    """The few that `sharpness` needs."""
    wanted = [headline_in(plan).name, *_ALSO_NEEDED]
    return sums.filter(pl.col("metric").is_in(wanted), pl.col("bin").is_null())


def sharpness(plan: Plan, sums: pl.DataFrame, games: int) -> Sharpness:
    """How precisely the headline is known at every table or, in a comparison, how precisely its differences are."""
    replicated = replicate(headline_sums(plan, sums))
    found = estimate_figures(plan, replicated)
    if plan.baseline:
        changes = estimate_differences(plan.baseline.name, replicated, found, games)
        found = {key: change.estimate for key, change in changes.items()}
    return Sharpness.of((found[key] for key in found if key.metric == headline_in(plan).name), games)
