"""`RunAnalysis`: every figure of a run. Experiments return it, and verdicts and reports read it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from golfstat.analysis.distributions import distribution, success
from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import (
    Difference,
    estimate_combination,
    estimate_contrasts,
    estimate_differences,
    estimate_figures,
)
from golfstat.analysis.jackknife import Replicates
from golfstat.common.errors import InputError, NoSuchFigure
from golfstat.common.text import command_line, counted, listed, quoted, suggestion
from golfstat.runs.plan import FigureKey, Table
from golfstat.runs.run import Run

_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("arm", "baseline", "among", "among_baseline"), pl.String),
    **{"players": pl.Int64, "metric": pl.String, "seat": pl.Int64, "player": pl.Int64},
    **{"value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64, "clear": pl.Boolean},
}


class RunAnalysis:
    """The figures of a run, each worked out when it is first asked for."""

    def __init__(self, run: Run, metric: str | None = None) -> None:
        """`metric` is the one that a comparison's answer goes by, in place of the plan's."""
        if run.sums.is_empty():
            raise InputError(
                f"The run in {run.folder} was cut short before any figures were saved. "
                f"To play it, run: {command_line(['resume', run.folder])}"
            )
        self.run, self.plan, self.metric = run, run.plan, metric or run.plan.metric
        self._replicates = Replicates(run.plan, run.sums)

    def __repr__(self) -> str:
        arms = ", ".join(arm.name for arm in self.plan.arms)
        sample = f"{counted(self.games, 'game')}, seed {self.plan.seed}"
        return f"<Result of {self.plan.command} ({arms}): {sample}, in {self.run.folder}>"

    @cached_property
    def estimates(self) -> dict[FigureKey, Estimate]:
        """What `figures` holds, by key."""
        return estimate_figures(self.plan, self._replicates.own)

    @cached_property
    def changes(self) -> dict[FigureKey, Difference]:
        """What `differences` holds, by key."""
        if not self.plan.baseline:
            return {}
        return estimate_differences(self.plan.baseline.name, self._replicates.own, self.estimates, self.games)

    @cached_property
    def change_contrasts(self) -> dict[FigureKey, Difference]:
        """What `contrasts` holds, by key."""
        if not (self.changes and self.plan.among):
            return {}
        return estimate_contrasts(self.plan, self._replicates, self.estimates, self.changes)

    @cached_property
    def figures(self) -> pl.DataFrame:
        """A row for each metric at each table, with its 95% interval."""
        rows = [key._asdict() | estimate.fields for key, estimate in self.estimates.items()]
        return self._frame(rows, without=("baseline", "among_baseline", "clear"))

    @cached_property
    def differences(self) -> pl.DataFrame:
        """Each arm minus the baseline. `clear` allows for how many differences there are."""
        return self._frame(self._gap_rows(self.changes), without=("among_baseline",))

    @cached_property
    def contrasts(self) -> pl.DataFrame:
        """Each difference minus the same one among the first kind of player. It is empty without `among`."""
        return pl.DataFrame(self._gap_rows(self.change_contrasts), schema=_COLUMNS)

    def distribution(self, metric: str, tables: Sequence[Table] = ()) -> pl.DataFrame:
        """The values behind `face_down_others`, `turns`, `hole_score` or `game_score`, at all or some tables."""
        return distribution(self.plan, self.run.sums, metric, tables)

    def success(self, metric: str) -> pl.DataFrame:
        """The closer's win rate against `knock_hand` or `knock_turn`."""
        return success(self.plan, self.run.sums, metric)

    def has(self, metric: str, seat: int | None = None) -> bool:
        """Whether every table has this figure."""
        return all(FigureKey.at(table, metric, seat) in self.estimates for table in self.plan.tables)

    def figure(
        self,
        arm: str,
        players: int,
        metric: str,
        seat: int | None = None,
        player: int | None = None,
        among: str | None = None,
    ) -> Estimate:
        """One figure. A run that was played with `among` needs to be told which kind of player."""
        if among not in self.plan.kinds:
            if not self.plan.among:
                raise NoSuchFigure("This run was not played with among, so leave that out.")
            raise NoSuchFigure(f"Say who was playing, with among={listed(map(quoted, self.plan.kinds), 'or')}.")
        key = FigureKey(arm, players, metric, seat, player, among)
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
        return estimate_combination(self._replicates.shared_by(keys), keys, formula)

    @cached_property
    def games(self) -> int:
        """Games played at each table: fewer than planned if the run was cut short."""
        return self.run.games

    @property
    def holes(self) -> int:
        """Holes played in the whole run."""
        return sum(self.estimates[FigureKey.at(table, "reshuffle_rate")].n for table in self.plan.tables)

    @property
    def complete(self) -> bool:
        return self.games >= self.plan.games

    def _gap_rows(self, gaps: Mapping[FigureKey, Difference]) -> list[dict[str, Any]]:
        references = {"baseline": self.plan.arms[0].name, "among_baseline": self.plan.kinds[0]}
        return [key._asdict() | references | gap.estimate.fields | {"clear": gap.clear} for key, gap in gaps.items()]

    def _frame(self, rows: list[dict[str, Any]], without: Sequence[str]) -> pl.DataFrame:
        left_out = [*without, *([] if self.plan.among else ["among"])]
        return pl.DataFrame(rows, schema={name: dtype for name, dtype in _COLUMNS.items() if name not in left_out})
