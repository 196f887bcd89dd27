"""`Result`: the one type that every experiment returns and every output reads."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from golfstat.analysis.distributions import distribution, success
from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import (
    Difference,
    FigureKey,
    estimate_combination,
    estimate_differences,
    estimate_figures,
    replicate,
)
from golfstat.errors import InputError, NoSuchFigure
from golfstat.rules.text import command_line, counted, listed, quoted, suggestion
from golfstat.runs.run import Run

_WHICH: dict[str, Any] = {"players": pl.Int64, "metric": pl.String, "seat": pl.Int64, "player": pl.Int64}
_ESTIMATE: dict[str, Any] = {"value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64}


class Result:
    def __init__(self, run: Run) -> None:
        if run.sums.is_empty():
            raise InputError(
                f"The run in {run.folder} was cut short before any figures were saved. "
                f"To play it, run: {command_line(['resume', str(run.folder)])}"
            )
        self.run, self.plan = run, run.plan
        self._replicated = replicated = replicate(run.sums)
        self.estimates: dict[FigureKey, Estimate] = estimate_figures(self.plan, replicated)
        self.changes: dict[FigureKey, Difference] = {}
        if self.plan.baseline:
            self.changes = estimate_differences(self.plan.baseline.name, replicated, self.estimates, self.games)

    def __repr__(self) -> str:
        arms = ", ".join(arm.name for arm in self.plan.arms)
        sample = f"{counted(self.games, 'game')}, seed {self.plan.seed}"
        return f"<Result of {self.plan.command} ({arms}): {sample}, in {self.run.folder}>"

    @cached_property
    def figures(self) -> pl.DataFrame:
        """A row for each metric at each table, with its 95% interval."""
        rows = [(*key, *_numbers(estimate)) for key, estimate in self.estimates.items()]
        return pl.DataFrame(rows, schema={"arm": pl.String} | _WHICH | _ESTIMATE, orient="row")

    @cached_property
    def differences(self) -> pl.DataFrame:
        """Each arm minus the baseline. `clear` allows for how many differences there are."""
        baseline = self.plan.arms[0].name
        rows = [
            (arm, baseline, *which, *_numbers(estimate), clear)
            for (arm, *which), (estimate, clear) in self.changes.items()
        ]
        schema = {"arm": pl.String, "baseline": pl.String} | _WHICH | _ESTIMATE | {"clear": pl.Boolean}
        return pl.DataFrame(rows, schema=schema, orient="row")

    def distribution(self, metric: str) -> pl.DataFrame:
        """The values behind `face_down_others`, `turns`, `hole_score` or `game_score`."""
        return distribution(self.plan, self.run.sums, metric)

    def success(self, metric: str) -> pl.DataFrame:
        """The closer's win rate against `knock_hand` or `knock_turn`."""
        return success(self.plan, self.run.sums, metric)

    def has(self, metric: str) -> bool:
        """Whether every table has this figure."""
        return all(FigureKey(table.arm.name, table.players, metric) in self.estimates for table in self.plan.tables)

    def figure(
        self, arm: str, players: int, metric: str, seat: int | None = None, player: int | None = None
    ) -> Estimate:
        key = FigureKey(arm, players, metric, seat, player)
        if key not in self.estimates:
            metrics = {each.metric for each in self.estimates}
            hint = "" if metric in metrics else suggestion(metric, sorted(metrics))
            arms = listed(quoted(each.name) for each in self.plan.arms)
            raise NoSuchFigure(
                f"This run has no {metric} for {quoted(arm)} with {players} players and that seat and player.{hint} "
                f"It has {arms} with {listed(self.plan.players)} players."
            )
        return self.estimates[key]

    def combined(self, keys: Sequence[FigureKey], formula: Callable[..., Any]) -> Estimate:
        """A formula of several figures, with an interval that allows for their shared deals."""
        return estimate_combination(self._replicated, keys, formula)

    @cached_property
    def games(self) -> int:
        """Games played at each table: fewer than planned if the run was cut short."""
        return self.run.games

    @property
    def holes(self) -> int:
        """Holes played in the whole run."""
        return sum(self.figure(table.arm.name, table.players, "reshuffle_rate").n for table in self.plan.tables)

    @property
    def complete(self) -> bool:
        return self.games >= self.plan.games


def _numbers(estimate: Estimate) -> tuple[float | None, float | None, float | None, int]:
    return estimate.value, estimate.low, estimate.high, estimate.n
