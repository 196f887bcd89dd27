"""`Trials`: many short runs, played on threads and kept in memory. No deal is handed out twice."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

import polars as pl

from golfstat.analysis.metrics import Metric
from golfstat.analysis.tally import labelled, tally_metrics
from golfstat.runs.plan import Table
from golfstat.runs.sums import merged
from golfstat.simulation.batch import Batch, games_at_a_time, rows_of
from golfstat.simulation.progress import Progress

Outcome = TypeVar("Outcome")

Job = tuple[Table, range]  # the games to play at a table


class Trials:
    def __init__(self, seed: int, pool: Executor, progress: Progress) -> None:
        self.progress, self._seed, self._pool, self._next_game = progress, seed, pool, 1

    def fresh_games(self, count: int) -> range:
        """Games whose deals nothing has used yet."""
        self._next_game += count
        return range(self._next_game - count, self._next_game)

    def sums(self, jobs: Sequence[Job], metrics: Callable[[Table], Sequence[Metric]], steps: int = 0) -> pl.DataFrame:
        """The sums of some metrics at each table. The tables' arms must differ in name."""
        return merged(sums for parts, _ in self.play(partial(_sums, metrics), jobs, steps) for sums in parts)

    def play(
        self, play: Callable[[Batch], tuple[Outcome, int]], jobs: Sequence[Job], steps: int = 0
    ) -> list[tuple[list[Outcome], int]]:
        """For each job, what each of its batches gave, and the holes that they played. Each is `steps` of progress."""
        parts = 2 if len(jobs) == 1 else 1  # a lone table still uses two cores
        futures = [[self._pool.submit(play, each) for each in self._batches(*job, parts)] for job in jobs]
        played = []
        for of_a_job in futures:
            outcomes, holes = zip(*(future.result() for future in of_a_job), strict=True)
            played.append((list(outcomes), sum(holes)))
            self.progress.advance(steps, sum(holes))
        return played

    def _batches(self, table: Table, games: range, fewest: int) -> list[Batch]:
        size = min(games_at_a_time(table), math.ceil(len(games) / fewest))
        return [Batch(table, games[at : at + size], self._seed, False, False) for at in range(0, len(games), size)]


def _sums(metrics: Callable[[Table], Sequence[Metric]], batch: Batch) -> tuple[pl.DataFrame, int]:
    sums, holes = [], 0
    for rows in rows_of(batch):
        sums += tally_metrics(rows, tuple(metrics(batch.table)))
        holes += rows.height // batch.table.players
    return labelled(sums, batch.table), holes
