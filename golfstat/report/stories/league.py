"""The story of a league: a strategy is ranked by the mean of what it loses to each of the others."""

import itertools
import math
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from golfstat.analysis.estimate import Estimate, clear_of
from golfstat.analysis.figures import FigureKey
from golfstat.report import numbers
from golfstat.report.chart import Chart, Panel, Point
from golfstat.report.grid import Grid
from golfstat.report.stories import parts
from golfstat.report.stories.duel import COST, DuelsStory
from golfstat.report.story import Finding, Section
from golfstat.rules.text import listed, sentence
from golfstat.runs.plan import Arm

_ROOM_FOR_A_NAME = 13


class Standing(NamedTuple):
    strategy: str
    cost: Estimate
    clear_of_next: bool | None  # None for the last


class LeagueStory(DuelsStory):
    @cached_property
    def duels(self) -> dict[str, dict[str, Arm]]:
        """By challenger, then by field."""
        duels: dict[str, dict[str, Arm]] = {}
        for arm in self.plan.arms:
            duels.setdefault(arm.strategies[0].label, {})[arm.strategies[1].label] = arm
        return duels

    @cached_property
    def standings(self) -> dict[int, list[Standing]]:
        ranked = {size: sorted(self.duels, key=lambda name: self._mean(name, size)) for size in self.plan.players}
        gaps = {
            (size, name): self.result.combined(self._keys(name, size) + self._keys(after, size), _gap_between_means)
            for size, names in ranked.items()
            for name, after in itertools.pairwise(names)
        }
        clear = clear_of(0, gaps, looks=len(ranked) * math.comb(len(self.duels), 2))
        return {
            size: [Standing(name, self._mean_cost(name, size), clear.get((size, name))) for name in names]
            for size, names in ranked.items()
        }

    @property
    def who(self) -> str:
        return f"the strategies {listed(self.duels)}"

    @property
    def scope(self) -> str:
        return (
            "Each strategy plays alone among players of each other one. Its rank depends on who else is in the league."
        )

    @property
    def title(self) -> str:
        return f"A league of {len(self.duels)} Golf strategies"

    @property
    def answer(self) -> str:
        return f"In {self.setting}, {'; '.join(map(self._leader, parts.few(self.plan.players)))}."

    def findings(self) -> list[Finding]:
        findings = [Finding(f"{size} players", f"{sentence(self._leader(size))}.") for size in self.plan.players]
        for size, (name, duels) in itertools.product(parts.few(self.plan.players), self.duels.items()):
            told = "; ".join(f"among {field} players it {self.told(arm, size)}" for field, arm in duels.items())
            findings.append(Finding(f"{name}, {size} players", f"{sentence(told)}."))
        return findings

    def summary(self) -> list[Grid]:
        return [grid for size in self.plan.players for grid in (self._ranking(size), self._pairs(size))]

    def sections(self) -> list[Section]:
        ranks, heat = [], []
        for size, standings in self.standings.items():
            names = [each.strategy for each in standings]
            points = [Point("", name, cost, *[numbers.change(cost, COST)] * 2) for name, cost, _ in standings]
            ranks.append(Panel(f"{size} players", points, "", "Mean strokes lost a hole", "rows", reference=0))
            costs = {
                (one, many): self.cost(self.duels[one][many], size) for one, many in itertools.permutations(names, 2)
            }
            cells = [
                Point(one, many, cost, numbers.change(cost, COST), f"{cost.value:+.1f}".replace("-", "−"))
                for (one, many), cost in costs.items()
            ]
            heat.append(Panel(f"{size} players", cells, "Among", "Strokes lost a hole", "heat"))
        ranking = Chart(
            "ranking",
            "The ranking",
            "The mean of what each loses to the others. Lower is better. Whiskers are 95% intervals.",
            ranks,
            pl.DataFrame(self.fields()["ranking"]),
            series_are_arms=False,
        )
        pairs = Chart(
            "heat-map",
            "Every pair",
            "Strokes that one player of a row's strategy loses a hole among players of a column's. Blue gains and "
            "orange loses. The tables give the intervals.",
            heat,
            self.result.figures.filter(metric=COST.name),
            series_are_arms=False,
        )
        return [Section("The league", [ranking, pairs])]

    def fields(self) -> dict[str, Any]:
        ranking = [
            {"players": size, "rank": rank, "strategy": name}
            | {"value": cost.value, "low": cost.low, "high": cost.high, "n": cost.n, "clear_of_next": clear}
            for size, standings in self.standings.items()
            for rank, (name, cost, clear) in enumerate(standings, start=1)
        ]
        return {"ranking": ranking}

    def _keys(self, name: str, size: int) -> list[FigureKey]:
        return [FigureKey(arm.name, size, COST.name) for arm in self.duels[name].values()]

    def _mean(self, name: str, size: int) -> float:
        return fmean(self.cost(arm, size).value or 0 for arm in self.duels[name].values())

    def _mean_cost(self, name: str, size: int) -> Estimate:
        mean = self.result.combined(self._keys(name, size), _mean)
        costs = [self.cost(arm, size) for arm in self.duels[name].values()]
        if mean.error == 0:  # it is no surer than the duels that it is the mean of
            return replace(
                mean, low=fmean(cost.low or 0 for cost in costs), high=fmean(cost.high or 0 for cost in costs)
            )
        return mean

    def _leader(self, size: int) -> str:
        first, second, *_ = self.standings[size]
        margin = (
            f"clearly ahead of {second.strategy}"
            if first.clear_of_next
            else f"but cannot be told from {second.strategy}"
        )
        between = self.told(self.duels[first.strategy][second.strategy], size)
        return f"{first.strategy} ranks first with {size} players, {margin}, among whom it {between}"

    def _ranking(self, size: int) -> Grid:
        rows = [
            [f"{rank}. {name}", numbers.change(cost, COST), {True: "yes", False: "no", None: ""}[clear]]
            for rank, (name, cost, clear) in enumerate(self.standings[size], start=1)
        ]
        return Grid(["Strategy", "Mean strokes lost a hole", "Clear of the next"], [rows], title=f"{size} players")

    def _pairs(self, size: int) -> Grid:
        names = [each.strategy for each in self.standings[size]]
        rows = [
            [
                f"{rank}. {one}",
                *(
                    numbers.change(self.cost(self.duels[one][many], size), COST) if one != many else ""
                    for many in names
                ),
            ]
            for rank, one in enumerate(names, start=1)
        ]
        return Grid(
            [
                "Strokes lost among",
                *(name if len(name) < _ROOM_FOR_A_NAME else f"no. {rank}" for rank, name in enumerate(names, start=1)),
            ],
            [rows],
        )


def _mean(*costs: Any) -> Any:
    return sum(costs) / len(costs)


def _gap_between_means(*costs: Any) -> Any:
    half = len(costs) // 2
    return _mean(*costs[:half]) - _mean(*costs[half:])
