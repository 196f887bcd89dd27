"""Play a run's plan into its folder."""

import math
from collections.abc import Sequence
from contextlib import closing

import polars as pl

from golfstat.engine.cache import is_compiled, mark_compiled
from golfstat.runs.plan import Table
from golfstat.runs.run import Run
from golfstat.runs.sums import merged
from golfstat.simulation.batch import Batch, batches, games_in_a_batch, play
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
    compile_kernels(tables, progress)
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


def compile_kernels(tables: Sequence[Table], progress: Progress) -> None:
    """Fill a cold cache once, so that the workers do not each compile. Ctrl-C stops it at once."""
    cold = {spec.module: table for table in tables for spec in table.lineup if not is_compiled(spec.module)}
    if not cold:
        return
    with progress.compiling(), Pool(1) as pool:
        for module, table in cold.items():
            pool.submit(play, Batch(table, range(1, 2), 0, shuffle_seating=False, keep_rows=False)).result()
            mark_compiled(module)
