"""Play a run's plan into its folder."""

import math
from contextlib import closing

import polars as pl

from golfstat.runs.run import Run
from golfstat.runs.sums import merged
from golfstat.simulation.batch import batches, games_in_a_batch
from golfstat.simulation.dispatch import play_in_order
from golfstat.simulation.pool import InProcess, Pool
from golfstat.simulation.progress import Progress

_ROWS_BEFORE_MERGING = 80_000


class Ledger:
    """The sums so far. Games count once every table has played them, so arms always share their deals."""

    def __init__(self, sums: pl.DataFrame, tables: int) -> None:
        self._tables = tables
        self._counted = [sums]
        self._waiting: list[pl.DataFrame] = []

    def add(self, sums: pl.DataFrame) -> None:
        self._waiting.append(sums)
        if len(self._waiting) == self._tables:
            self._counted, self._waiting = self._counted + self._waiting, []
            if sum(part.height for part in self._counted[1:]) > _ROWS_BEFORE_MERGING:
                self._counted = [self.sums()]

    def sums(self) -> pl.DataFrame:
        return merged(self._counted)


def play_run(run: Run, workers: int, progress: Progress, batch_games: int | None = None) -> None:
    """Whatever stops it, the games counted so far are saved."""
    plan, tables = run.plan, run.plan.tables
    size = batch_games or games_in_a_batch(plan)
    workers = min(workers, len(tables) * math.ceil(plan.games / size))
    if workers == 1:
        finished = play_in_order(batches(plan, 1, size), InProcess, in_flight=1)
    else:
        finished = play_in_order(batches(plan, 1, size), lambda: Pool(workers), in_flight=3 * workers)
    ledger, complete = Ledger(run.sums, len(tables)), False
    try:
        with progress.playing(plan.games * len(tables)), closing(finished):
            for batch, played in finished:
                for first_game, parquet in played.rows.items():
                    run.save_rows(tables.index(batch.table), first_game, parquet)
                ledger.add(played.sums)
                progress.advance(len(batch.games), played.holes)
        complete = True
    finally:
        run.save_sums(ledger.sums(), complete)
