"""The ranking of a league: by pairs won, and then by the mean of what each strategy loses to the others."""

import itertools
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import Difference, judge_gaps
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import COST
from golfstat.runs.plan import FigureKey

_COLUMNS = pl.Schema(
    {"players": pl.Int64, "rank": pl.Int64, "strategy": pl.String}
    | {"value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64}
    | {"clear_of_next": pl.Boolean, "pairs_won": pl.Float64}
)


@dataclass(frozen=True)
class Standing:
    strategy: str
    cost: Estimate  # the mean of what it loses among each of the others
    leads: dict[str, Difference]  # on each other strategy: the strokes a hole that it gains, over both their duels
    next_strategy: str | None = None

    def beats(self, other: str) -> bool:
        lead, clear = self.leads[other]
        return clear and (lead.value or 0) > 0

    @property
    def pairs_won(self) -> float:
        """A pair with no clear winner counts half."""
        return sum(self.beats(other) if lead.clear else 1 / 2 for other, lead in self.leads.items())

    @property
    def beats_all(self) -> bool:
        return all(map(self.beats, self.leads))

    @property
    def clear_of_next(self) -> bool | None:
        """Whether it clearly beats the next in their own pair. None for the last."""
        return None if self.next_strategy is None else self.beats(self.next_strategy)


def duel_keys(result: RunAnalysis, players: int) -> dict[tuple[str, ...], FigureKey]:
    """The cost of each duel, by the labels of its challenger and its field."""
    return {
        tuple(spec.label for spec in arm.strategies): FigureKey(arm.name, players, COST.name)
        for arm in result.plan.arms
    }


def standings_of(result: RunAnalysis) -> dict[int, list[Standing]]:
    """For each table size, the strategies from first to last."""
    names, leads, standings = [spec.label for spec in result.plan.strategies], _leads(result), {}
    for size in result.plan.players:
        keys, unranked = duel_keys(result, size), []
        for name in names:
            others = [other for other in names if other != name]
            cost = _mean_of(result, [keys[name, other] for other in others])
            unranked.append(Standing(name, cost, {other: leads[size, name, other] for other in others}))
        ranked = sorted(unranked, key=lambda each: (-each.pairs_won, each.cost.value or 0))
        standings[size] = [
            replace(each, next_strategy=after and after.strategy)
            for each, after in itertools.zip_longest(ranked, ranked[1:])
        ]
    return standings


def leaders_of(standings: dict[int, list[Standing]], only_clear: bool = False) -> dict[str, list[int]]:
    """The table sizes at which each strategy ranks first or, with `only_clear`, clearly beats all the others."""
    leaders: dict[str, list[int]] = {}
    for size, (first, *_) in standings.items():
        if first.beats_all or not only_clear:
            leaders.setdefault(first.strategy, []).append(size)
    return leaders


def is_ladder(ranked: list[Standing]) -> bool:
    """Whether each strategy clearly beats every one that ranks below it."""
    return all(above.beats(below.strategy) for above, below in itertools.combinations(ranked, 2))


def outranks_a_lower_mean(ranked: list[Standing]) -> bool:
    """Whether pairs won put some strategy above one that loses fewer strokes on average."""
    return any((above.cost.value or 0) > (below.cost.value or 0) for above, below in itertools.pairwise(ranked))


def ranking_frame(standings: dict[int, list[Standing]]) -> pl.DataFrame:
    rows = [
        {"players": size, "rank": rank, "strategy": each.strategy}
        | each.cost.fields
        | {"clear_of_next": each.clear_of_next, "pairs_won": float(each.pairs_won)}
        for size, ranked in standings.items()
        for rank, each in enumerate(ranked, start=1)
    ]
    return pl.DataFrame(rows, schema=_COLUMNS)


def _leads(result: RunAnalysis) -> dict[tuple[int, str, str], Difference]:
    """What each strategy gains on each other, by table size. Every pair is tested once, and all as one family."""
    gaps = {}
    for size in result.plan.players:
        keys = duel_keys(result, size)
        for first, second in itertools.combinations([spec.label for spec in result.plan.strategies], 2):
            pair = [keys[second, first], keys[first, second]]
            gaps[size, first, second] = _no_surer_than(result, pair, result.combined(pair, lambda a, b: (a - b) / 2))
    judged = judge_gaps(gaps)
    return judged | {(size, b, a): Difference(-lead, clear) for (size, a, b), (lead, clear) in judged.items()}


def _mean_of(result: RunAnalysis, keys: list[FigureKey]) -> Estimate:
    def mean(*costs: Any) -> Any:
        return sum(costs) / len(costs)

    return _no_surer_than(result, keys, result.combined(keys, mean))


def _no_surer_than(result: RunAnalysis, keys: list[FigureKey], combined: Estimate) -> Estimate:
    """A mean of duels that never varied keeps the doubt that their own intervals were given."""
    if combined.error != 0 or combined.value is None:
        return combined
    reach = fmean(result.estimates[key].reach or 0 for key in keys)
    return replace(combined, low=combined.value - reach, high=combined.value + reach)
