"""The verdicts of a duel, and the best value of a sweep."""

import math
import operator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import Difference, judge_gaps
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.precision import headline_in
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import Trend, even_share, trend_against
from golfstat.common.text import number
from golfstat.rules.key_types import Key
from golfstat.runs.plan import Arm, FigureKey, Plan
from golfstat.strategies.catalog import PARAMETERS

COST = METRICS["strokes_lost"]

FRESH = "fresh_deals"  # among a run's facts: the cost of its best values on other deals

_FRESH_FIELDS = pl.Struct({"value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64, "seed": pl.Int64})
_BEST_COLUMNS = pl.Schema(
    {"players": pl.Int64(), "arm": pl.String(), "not_apart_from": pl.List(pl.String), "fresh": _FRESH_FIELDS}
)


def cost_name(plan: Plan) -> str:
    """The metric by which a challenger's cost is judged: with the luck taken out, if that was measured."""
    return headline_in(plan).name if plan.arms[0].luck_adjusted else COST.name


def costs(result: RunAnalysis) -> Trend:
    """What the challenger loses at every table."""
    keys = (FigureKey.at(table, cost_name(result.plan)) for table in result.plan.tables)
    return trend_against(result, keys, lambda key: 0)


def against_even_share(result: RunAnalysis, metric: str) -> Trend:
    """The challenger's `close_rate` or `game_win_share`, less an even share."""
    return trend_against(result, (FigureKey.at(table, metric, player=1) for table in result.plan.tables), even_share)


def never_changed_a_score(cost: Estimate) -> bool:
    return cost.value == cost.error == 0


def idle_habits(result: RunAnalysis) -> list[FigureKey]:
    """The duels whose challenger has a habit of its own, but one that may never come into play."""
    return [key for key, (cost, _) in costs(result).gaps.items() if never_changed_a_score(cost) and cost.reach]


def is_sweep(plan: Plan) -> bool:
    return plan.command == "duel" and len(plan.arms) > 1


@dataclass(frozen=True)
class Sweep:
    """A duel for each value of some parameters, with each set against the best at its table size."""

    result: RunAnalysis
    best: dict[int, Arm]  # by table size: the lowest measured
    behind: Trend  # every other arm's cost, less the best's

    @classmethod
    def of(cls, result: RunAnalysis) -> "Sweep":
        """The best is picked from the same games, so the test allows for every pair that it might have been in."""
        plan, cost = result.plan, cost_name(result.plan)
        best = {
            size: min(plan.arms, key=lambda arm: result.figure(arm.name, size, cost).value or 0)
            for size in plan.players
        }
        keys = (FigureKey.at(table, cost) for table in plan.tables if table.arm != best[table.players])
        gaps = {key: result.combined([key, key._replace(arm=best[key.players].name)], operator.sub) for key in keys}
        return cls(result, best, Trend(judge_gaps(gaps, looks=len(best) * math.comb(len(plan.arms), 2))))

    @property
    def plan(self) -> Plan:
        return self.result.plan

    @cached_property
    def costs(self) -> Trend:
        return costs(self.result)

    @property
    def key(self) -> Key | None:
        """The parameter that varies, if there is one only and it is a built-in strategy's."""
        name, *others = self.parameters
        return None if others or self.plan.arms[0].strategies[0].source else PARAMETERS[name]

    @property
    def is_against_the_default(self) -> bool:
        challenger, field = self.plan.arms[0].strategies
        return field.label == challenger.name

    @property
    def parameters(self) -> list[str]:
        """The names of those that vary."""
        tried = [arm.strategies[0].parameters for arm in self.plan.arms]
        return [name for name in tried[0] if len({each[name] for each in tried}) > 1]

    @property
    def is_numeric(self) -> bool:
        """Whether one parameter varies, and takes only numbers."""
        name, *others = self.parameters
        return not others and all(number(arm.strategies[0].parameters[name]) is not None for arm in self.plan.arms)

    @property
    def fresh_seed(self) -> int | None:
        """The seed of the fresh deals. None if the run has not played them."""
        fresh = self.result.run.manifest.facts.get(FRESH)
        return fresh["seed"] if fresh and fresh["games"] == self.result.games else None

    @property
    def fresh(self) -> Trend:
        """What the best value at each table size lost on those deals."""
        stored = [] if self.fresh_seed is None else self.result.run.manifest.facts[FRESH]["costs"]
        gaps = {
            FigureKey(each["arm"], each["players"], cost_name(self.plan)): Estimate(**each["cost"]) for each in stored
        }
        return Trend(judge_gaps(gaps))

    def rivals(self, players: int) -> list[Arm]:
        """The arms that cannot be told from the best at this table size."""
        gaps = self.behind.at(players=players).gaps
        unclear = {key.arm for key, gap in gaps.items() if not gap.clear}
        return [arm for arm in self.plan.arms if arm.name in unclear]

    @property
    def good(self) -> list[Arm]:
        """The arms that are not noticeably behind the best at any table size."""
        return [arm for arm in self.plan.arms if not self.behind.at(arm=arm.name).is_large]

    @property
    def bound_on_good(self) -> float:
        """How far any of those may be behind the best."""
        return max((self.behind.at(arm=arm.name).bound for arm in self.good), default=0.0)

    @property
    def worst(self) -> tuple[FigureKey, Difference] | None:
        """The largest gap to the best, if it is clear, noticeable, and beyond what the good arms may have."""
        key = max(self.behind.gaps, key=lambda key: self.behind.sizes([key]))
        gap = self.behind.gaps[key]
        stands_out = (gap.estimate.value or 0) > max(self.bound_on_good, COST.noticeable)
        return (key, gap) if gap.clear and stands_out else None

    @property
    def like_the_field(self) -> list[Arm]:
        """The arms that are taken to play exactly as the field does, although others do not."""
        alike = [
            arm
            for arm in self.plan.arms
            if all(cost.value == cost.reach == 0 for cost, _ in self.costs.at(arm=arm.name).gaps.values())
        ]
        return alike if len(alike) < len(self.plan.arms) else []

    @property
    def differs_by_table(self) -> bool:
        """Whether each table size needs a verdict of its own, since no value, nor any few, hold at them all."""
        has_one_winner = len(set(self.best.values())) == 1 and not any(map(self.rivals, self.best))
        return len(self.best) > 1 and len(self.good) < 2 and not has_one_winner

    @property
    def beaten_by_the_field(self) -> list[int]:
        """The table sizes at which even the best value clearly loses to the other players."""
        return [size for size, arm in self.best.items() if self.costs.at(arm=arm.name, players=size).rising]

    def good_at(self, players: int) -> list[Arm]:
        """The arms that are not noticeably behind the best at this table size."""
        return [arm for arm in self.plan.arms if not self.behind.at(arm=arm.name, players=players).is_large]

    @property
    def open_ends(self) -> list[Arm]:
        """The first or last value tried, if it is the best at a size where that matters, and is not the key's limit."""
        arms, name, limits = self.plan.arms, self.parameters[0], (self.key and self.key.span) or ()
        bests = [arm for size, arm in self.best.items() if self.behind.at(players=size).clear and self.is_numeric]
        return [arm for arm in (arms[0], arms[-1]) if arm in bests and arm.strategies[0].parameters[name] not in limits]


def best_frame(result: RunAnalysis) -> pl.DataFrame:
    """A row for each table size of a sweep. It is empty for any other run."""
    if not is_sweep(result.plan):
        return pl.DataFrame(schema=_BEST_COLUMNS)
    sweep = Sweep.of(result)
    fresh = {key.players: cost.fields | {"seed": sweep.fresh_seed} for key, (cost, _) in sweep.fresh.gaps.items()}
    rows = [
        (size, arm.name, [rival.name for rival in sweep.rivals(size)], fresh.get(size))
        for size, arm in sweep.best.items()
    ]
    return pl.DataFrame(rows, schema=_BEST_COLUMNS, orient="row")
