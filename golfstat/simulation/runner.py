"""Play a run's plan into its folder, from wherever it had got to."""

import time
from contextlib import closing, suppress

from golfstat.analysis.precision import FEWEST_GAMES, headline_sums, sharpness
from golfstat.runs.run import Run
from golfstat.simulation.batch import Batch, BatchResult, batches, games_in_a_batch
from golfstat.simulation.dispatch import play_in_order
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.progress import Progress
from golfstat.simulation.running_sums import RunningSums

_MOST_TIME_SAVING = 0.02  # the largest share of a run's time that is spent saving


def play_run(run: Run, setup: ExecutorSetup, progress: Progress, batch_games: int | None = None) -> None:
    """Play the rest of a run. Whatever stops it, the games counted so far are saved, and the rows of no others."""
    run.drop_uncounted()
    plan, size, checkpointer = run.plan, batch_games or games_in_a_batch(run.plan), Checkpointer(run, progress)
    finished = play_in_order(batches(plan, run.games + 1, size), setup.start, setup.in_flight)
    try:
        with progress.playing((plan.games - run.games) * len(plan.tables)), closing(finished):
            while not checkpointer.are_complete():
                checkpointer.add(*next(finished))
    except BaseException:
        with suppress(OSError):  # on a full disk the last save stands
            checkpointer.save(complete=False)
        run.drop_uncounted()
        raise
    if checkpointer.games < plan.games:
        run.replan(games=checkpointer.games)
    checkpointer.save(complete=True)


def restore_rows(run: Run, missing: list[tuple[int, range]], setup: ExecutorSetup, progress: Progress) -> None:
    """Play again the games of `Run.missing_rows`, and save their rows. The sums already count them."""
    plan, size = run.plan, games_in_a_batch(run.plan)
    again = (
        Batch(plan.tables[table], games[start : start + size], plan.seed, plan.seating == "shuffle", keep_rows=True)
        for table, games in missing
        for start in range(0, len(games), size)
    )
    finished = play_in_order(again, setup.start, setup.in_flight)
    with progress.playing(sum(len(games) for _, games in missing)), closing(finished):
        for batch, played in finished:
            run.replace_rows(plan.tables.index(batch.table), batch.games, played.rows)
            progress.advance(len(batch.games), played.holes)


class Checkpointer:
    """Takes in batches in their order, saves them, and knows when there are enough."""

    def __init__(self, run: Run, progress: Progress) -> None:
        self.games = self._first_games = run.games
        self._run, self._progress, self._tables = run, progress, run.plan.tables
        self._everything = RunningSums(run.sums, len(self._tables))
        self._headline = RunningSums(headline_sums(run.plan, run.sums), len(self._tables))
        self._next_save = 0.0

    def add(self, batch: Batch, played: BatchResult) -> None:
        for first_game, parquet in played.rows.items():
            self._run.save_rows(self._tables.index(batch.table), first_game, parquet)
        self._everything.add(played.sums)
        if self._run.plan.precision:
            self._headline.add(headline_sums(self._run.plan, played.sums))
        self._progress.advance(len(batch.games), played.holes)
        if self._everything.is_between_rounds:
            self.games = batch.games[-1]
            if time.monotonic() > self._next_save and self.games < self._run.plan.games:
                self.save(complete=False)

    def save(self, complete: bool) -> None:
        sums, started = self._everything.sums(), time.monotonic()
        self._run.save_sums(sums, complete)
        self._next_save = started + (time.monotonic() - started) / _MOST_TIME_SAVING

    def are_complete(self) -> bool:
        """Whether the run has enough games. This is judged between rounds, so the workers make no difference."""
        plan = self._run.plan
        if self.games >= plan.games:
            return True
        if not plan.precision or self.games < FEWEST_GAMES or not self._everything.is_between_rounds:
            return False
        sharp = sharpness(plan, self._headline.sums(), self.games)
        if sharp.is_enough(plan.precision):
            return True
        forecast = min(sharp.games_for(plan.precision), plan.games)
        self._progress.expect((forecast - self._first_games) * len(self._tables))
        return False
