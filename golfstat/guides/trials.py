"""`TableTrials`: the trials of different players at the one table that a guide is for."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_sample
from golfstat.analysis.figures import estimate_combination
from golfstat.analysis.jackknife import replicate
from golfstat.analysis.metrics import METRICS
from golfstat.rules.model import Rules, of_length
from golfstat.runs.plan import Arm, FigureKey, Table
from golfstat.simulation.batch import Batch, likely_holes, regret_in, rows_of
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials
from golfstat.strategies.spec import Spec

LONGEST_GAME = 18  # holes. Duels at a table of longer games are played as games of this length

_BLUNDERS_WEIGHT = 20  # strokes

# A regret's interval comes from this many parts of its sample, so every sample has at least as many games.
PARTS = 20


@dataclass(frozen=True)
class TrialFigures:
    """Some metrics of tables that shared their deals."""

    replicated: pl.DataFrame

    def of(self, formula: Callable[..., Any], *figures: tuple[Table, str]) -> Estimate:
        """A formula of some figures, each named by its table and its metric."""
        keys = [FigureKey(table.arm.name, table.players, metric) for table, metric in figures]
        return estimate_combination(self.replicated, keys, formula)

    def cost(self, duel: Table) -> Estimate:
        return self.of(lambda lost: lost, (duel, "strokes_lost"))


class TableTrials(Trials):
    def __init__(self, rules: Rules, players: int, seed: int, expert: str, pool: Executor, progress: Progress) -> None:
        super().__init__(seed, pool, progress)
        self.rules, self.players, self._expert = rules, players, expert
        self._duel_rules = of_length(rules, LONGEST_GAME) if likely_holes(rules) > LONGEST_GAME else rules

    def table(self, first: Spec, others: Spec, duel: bool = True, rules: Rules | None = None) -> Table:
        """Player 1 among the others. In a duel, each game is played from every position."""
        rules = rules or (self._duel_rules if duel else self.rules)
        arm = Arm(name=first.label, rules=rules, strategies=(first, others), players=(self.players,), duel=duel)
        return Table(arm, self.players, experts=(self._expert,))

    def fresh_duel(self, holes: float) -> range:
        """Fresh games that make about so many holes in a duel."""
        return self.fresh_games(max(math.ceil(holes / likely_holes(self._duel_rules) / self.players), PARTS))

    def figures(
        self, tables: Sequence[Table], games: range, metrics: Sequence[str] = ("strokes_lost",), steps: int = 0
    ) -> TrialFigures:
        """The tables must differ in player 1."""
        jobs, wanted = [(table, games) for table in tables], [METRICS[name] for name in metrics]
        return TrialFigures(replicate(self.sums(jobs, lambda _: wanted, steps)))

    def regret(self, tables: Sequence[Table], games: range) -> list[float]:
        """The strokes a hole that player 1's moves lose at each table, as the expert judges them.

        A blunder counts for more than its strokes, so that the tips have no cliffs.
        """
        played = self.play(regret_in, [(table, games) for table in tables])
        return [sum(part.total + _BLUNDERS_WEIGHT * part.blunders for part in parts) / holes for parts, holes in played]

    def regret_beyond(self, whole: Table, tables: Sequence[Table], games: range) -> list[Estimate]:
        """The strokes a hole that player 1 loses at each table beyond those at `whole`, as the expert judges them."""
        jobs = [(table, games[at::PARTS]) for table in (whole, *tables) for at in range(PARTS)]
        played = self.play(regret_in, jobs, steps=1)
        lost = np.reshape([sum(part.total for part in parts) / holes for parts, holes in played], (-1, PARTS))
        holes = sum(holes for _, holes in played[:PARTS])
        return [replace(of_sample((each - lost[0]).tolist()), n=holes) for each in lost[1:]]

    def column(self, table: Table, games: range, value: pl.Expr) -> NDArray[Any]:
        """An expression of the rows, with a column for each player."""
        ((parts, _),) = self.play(partial(_column, value), [(table, games)])
        return np.concatenate(parts).reshape(-1, self.players)


def _column(value: pl.Expr, batch: Batch) -> tuple[NDArray[Any], int]:
    values, holes = [], 0
    for rows in rows_of(batch):
        values.append(rows.select(value).to_series().to_numpy().astype(np.int64))
        holes += rows.height // batch.table.players
    return np.concatenate(values), holes
