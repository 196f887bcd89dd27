"""How narrow the interval of a run's headline figure is, which decides when a `--precision` run stops."""

import math
from dataclasses import dataclass
from typing import Literal

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import estimate_differences, estimate_figures
from golfstat.analysis.jackknife import Replicates, replicate
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.runs.plan import FigureKey, Plan

# An error from fewer games is itself so uncertain that a run would tend to stop where it happened to be low.
FEWEST_GAMES = 1000

_WIDEST_SPREAD = 30  # the largest standard deviation to expect in a duel's strokes lost per game
_LEAST_SHARE = 0.25  # once the cards cause less than this share of a variance, games cannot cut its interval by 14%
ALSO_NEEDED = ("strokes_lost", "hole_score", "holes_per_game")  # for the interval of a habit that never showed


def headline_of(command: str, named: str | None = None) -> Metric:
    return METRICS[named or ("strokes_lost" if command == "duel" else "closer_win_rate")]


def headline_in(plan: Plan) -> Metric:
    """The figure that a run is about. A duel's is its sharpest measure of the challenger's cost."""
    if plan.arms[0].luck_adjusted:
        return METRICS["strokes_lost_adjusted"]
    return headline_of("duel" if plan.arms[0].duel else plan.command, plan.metric)


def most_games_for(precision: float, headline: Metric) -> int:
    """A generous bound on the games that a precision will take, for use before any are played."""
    spread = 1 if headline.is_rate else _WIDEST_SPREAD
    return FEWEST_GAMES + math.ceil(min(2 * spread / precision, 1e9) ** 2)


@dataclass(frozen=True)
class Sharpness:
    games: int
    reach: float | None  # the widest interval's distance from its value to its further end
    narrowable: float  # the same, among the intervals that more games could narrow
    floor: float  # the widest that endless games would leave, which comes from how the experts differ
    unmeasured: bool  # whether some table has no figure, and more games are unlikely to give one

    def is_enough(self, precision: float) -> bool:
        """Whether each interval is within the precision, or as narrow as games can make it."""
        return self.games >= FEWEST_GAMES and self.narrowable <= precision

    def games_for(self, precision: float) -> int:
        """A forecast of the games that will be enough."""
        return max(math.ceil(self.games * min(self.narrowable / precision, 1e9) ** 2), FEWEST_GAMES)


StopReason = Literal["precision", "games", "interrupted", "unmeasured", "experts"]


def stop_reason(sharp: Sharpness, precision: float, complete: bool) -> StopReason:
    """Why a run to a precision is no longer playing."""
    if sharp.is_enough(precision):
        if (sharp.reach or 0) > precision:
            return "experts"
        return "unmeasured" if sharp.unmeasured else "precision"
    return "games" if complete else "interrupted"


def headline_sums(plan: Plan, sums: pl.DataFrame) -> pl.DataFrame:
    """The few that `sharpness` needs."""
    wanted = [headline_in(plan).name, *ALSO_NEEDED]
    return sums.filter(pl.col("metric").is_in(wanted), pl.col("bin").is_null())


def sharpness(plan: Plan, sums: pl.DataFrame, games: int) -> Sharpness:
    """How precisely the headline is known at every table or, in a comparison, how precisely its differences are."""
    sums = headline_sums(plan, sums)
    replicates = Replicates(plan, sums)
    found = _headlines(plan, replicates.own, games)
    by_games = _headlines(plan, replicate(sums), games) if plan.panel > 1 else found
    reaches = [figure.reach for figure in found.values()]
    parts = [(figure.reach or 0.0, _share_of_the_cards(figure, by_games[key])) for key, figure in found.items()]
    # A few experts may agree by luck, and a run must not stop on that. So the cards' part is the least that counts.
    narrowable = (reach * math.sqrt(max(share, 1)) for reach, share in parts if share >= _LEAST_SHARE)
    floors = (reach * math.sqrt(max(1 - share, 0)) for reach, share in parts)
    widest = max((reach for reach in reaches if reach is not None), default=None)
    return Sharpness(games, widest, max(narrowable, default=0.0), max(floors, default=0.0), None in reaches)


def _headlines(plan: Plan, replicated: pl.DataFrame, games: int) -> dict[FigureKey, Estimate]:
    found = estimate_figures(plan, replicated)
    if plan.baseline:
        changes = estimate_differences(plan.baseline.name, replicated, found, games)
        found = {key: change.estimate for key, change in changes.items()}
    return {key: figure for key, figure in found.items() if is_the_headline(plan, key)}


def is_the_headline(plan: Plan, key: FigureKey) -> bool:
    """Of a metric with no figure for the whole table, the headline is the first seat's or the first player's."""
    metric = headline_in(plan)
    return key.metric == metric.name and (key.seat or key.player) == (None if None in metric.splits else 1)


def _share_of_the_cards(figure: Estimate, by_games: Estimate) -> float:
    """How much of a figure's variance lies between groups of games that one expert played. By luck it may pass 1."""
    experts, groups = figure.groups, by_games.groups
    if experts >= groups or not (figure.error and by_games.error):
        return 1.0
    cards = ((groups - 1) * by_games.error**2 - (experts - 1) * figure.error**2) / (groups - experts)
    return cards / figure.error**2
