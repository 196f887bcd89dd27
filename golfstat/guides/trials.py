"""`Trials`: many short runs at one table, played on threads and kept in memory."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import estimate_combination
from golfstat.analysis.jackknife import replicate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.tally import labelled, tally_metrics
from golfstat.rules.model import Rules, of_length
from golfstat.runs.plan import Arm, FigureKey, Table
from golfstat.runs.sums import merged
from golfstat.simulation.batch import Batch, games_at_a_time, likely_holes, rows_of, total_regret
from golfstat.simulation.progress import Progress
from golfstat.strategies.spec import Spec

Outcome = TypeVar("Outcome")

LONGEST_GAME = 18  # holes. Duels at a table of longer games are played as games of this length

_FEWEST_GAMES = 20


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


class Trials:
    def __init__(self, rules: Rules, players: int, seed: int, expert: str, pool: Executor, progress: Progress) -> None:
        self.rules, self.players, self.progress = rules, players, progress
        self._seed, self._expert, self._pool, self._next_game = seed, expert, pool, 1
        self._duel_rules = of_length(rules, LONGEST_GAME) if likely_holes(rules) > LONGEST_GAME else rules

    def table(self, first: Spec, others: Spec, duel: bool = True, rules: Rules | None = None) -> Table:
        """Player 1 among the others. In a duel, each game is played from every position."""
        rules = rules or (self._duel_rules if duel else self.rules)
        arm = Arm(name=first.label, rules=rules, strategies=(first, others), players=(self.players,), duel=duel)
        return Table(arm, self.players, experts=(self._expert,))

    def fresh_games(self, count: int) -> range:
        """Games whose deals nothing has used yet."""
        self._next_game += count
        return range(self._next_game - count, self._next_game)

    def fresh_duel(self, holes: float) -> range:
        """Fresh games that make about so many holes in a duel."""
        return self.fresh_games(max(math.ceil(holes / likely_holes(self._duel_rules) / self.players), _FEWEST_GAMES))

    def figures(
        self, tables: Sequence[Table], games: range, metrics: Sequence[str] = ("strokes_lost",)
    ) -> TrialFigures:
        """The tables must differ in player 1."""
        played = self._play(partial(_sums, metrics), tables, games)
        return TrialFigures(replicate(merged([sums for parts, _ in played for sums in parts])))

    def regret(self, tables: Sequence[Table], games: range) -> list[float]:
        """The strokes a hole that player 1's moves lose at each table, as the expert judges them."""
        return [sum(parts) / holes for parts, holes in self._play(total_regret, tables, games)]

    def column(self, table: Table, games: range, value: pl.Expr) -> NDArray[Any]:
        """An expression of the rows, with a column for each player."""
        ((parts, _),) = self._play(partial(_column, value), [table], games)
        return np.concatenate(parts).reshape(-1, self.players)

    def _play(
        self, play: Callable[[Batch], tuple[Outcome, int]], tables: Sequence[Table], games: range
    ) -> list[tuple[list[Outcome], int]]:
        """For each table, what each of its batches gave, and the holes that they played."""
        most = math.ceil(len(games) / 2) if len(tables) == 1 else len(games)  # a lone table still uses two cores
        futures = [[self._pool.submit(play, each) for each in self._batches(table, games, most)] for table in tables]
        played = []
        for of_a_table in futures:
            parts, holes = zip(*(future.result() for future in of_a_table), strict=True)
            played.append((list(parts), sum(holes)))
            self.progress.advance(0, sum(holes))
        return played

    def _batches(self, table: Table, games: range, most_games: int) -> list[Batch]:
        size = min(games_at_a_time(table), most_games)
        return [Batch(table, games[at : at + size], self._seed, False, False) for at in range(0, len(games), size)]


def _sums(names: Sequence[str], batch: Batch) -> tuple[pl.DataFrame, int]:
    sums, holes = [], 0
    for rows in rows_of(batch):
        sums += tally_metrics(rows, tuple(METRICS[name] for name in names))
        holes += rows.height // batch.table.players
    return labelled(sums, batch.table), holes


def _column(value: pl.Expr, batch: Batch) -> tuple[NDArray[Any], int]:
    values, holes = [], 0
    for rows in rows_of(batch):
        values.append(rows.select(value).to_series().to_numpy().astype(np.int64))
        holes += rows.height // batch.table.players
    return np.concatenate(values), holes
