"""Play a run's plan into its folder, from wherever it had got to."""

import time
from contextlib import closing, suppress

import polars as pl

from golfstat.analysis.figures import estimate_figures
from golfstat.analysis.jackknife import Replicates
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.precision import FEWEST_GAMES, headline_sums, sharpness
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import FRESH, Sweep, cost_name
from golfstat.runs.plan import MAX_SEED, FigureKey
from golfstat.runs.run import Run
from golfstat.runs.sums import compact, merged
from golfstat.simulation.batch import Batch, BatchResult, batches, batches_at, games_in_a_batch
from golfstat.simulation.executors import ExecutorSetup, play_in_order, sums_of
from golfstat.simulation.progress import Progress

_MOST_TIME_SAVING = 0.02  # the largest share of a run's time that is spent saving

_ROWS_BEFORE_MERGING = 150_000


def play_run(run: Run, setup: ExecutorSetup, progress: Progress, batch_games: int | None = None) -> None:
    """Play the rest of a run. Whatever stops it, the games counted so far are saved, and the rows of no others."""
    run.drop_uncounted()
    plan, size, checkpointer = run.plan, batch_games or games_in_a_batch(run.plan), Checkpointer(run, progress)
    finished = play_in_order(batches(plan, run.games + 1, size), setup)
    try:
        with progress.stage("Playing", (plan.games - run.games) * len(plan.tables)), closing(finished):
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
    plan = run.plan
    again = (each for table, games in missing for each in batches_at(plan, plan.tables[table], [games], keep_rows=True))
    finished = play_in_order(again, setup)
    with progress.stage("Playing", sum(len(games) for _, games in missing)), closing(finished):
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


class RunningSums:
    """Adds up batches' sums. Games count once every table has played them, so arms always share their deals."""

    def __init__(self, sums: pl.DataFrame, tables: int) -> None:
        self._tables = tables
        self._merged = compact(sums)
        self._counted: list[pl.DataFrame] = []
        self._waiting: list[pl.DataFrame] = []
        # A run that began without a metric must not gain it: it would cover only the later games.
        self._left_out = [] if sums.is_empty() else sorted(METRICS.keys() - set(sums["metric"].unique()))

    @property
    def is_between_rounds(self) -> bool:
        return not self._waiting

    def add(self, sums: pl.DataFrame) -> None:
        self._waiting.append(compact(sums.remove(pl.col("metric").is_in(self._left_out)) if self._left_out else sums))
        if len(self._waiting) < self._tables:
            return
        if self._merged.is_empty():
            self._merged = pl.concat(self._waiting)  # the tables of one round have nothing to add together
        else:
            self._counted += self._waiting
        self._waiting = []
        if sum(part.height for part in self._counted) > _ROWS_BEFORE_MERGING:
            self.sums()

    def sums(self) -> pl.DataFrame:
        if self._counted:
            self._merged, self._counted = merged([self._merged, *self._counted]), []
        return self._merged


def confirm_the_best(run: Run, setup: ExecutorSetup, progress: Progress) -> None:
    """Play a sweep's best value at each table size for as many games again, with the next seed, and save its cost.

    It was picked on the run's own deals, which flatters it. The run counts as unfinished meanwhile, so that `resume`
    does this if it is cut short.
    """
    run.manifest.complete = False
    run.manifest.save(run.folder)
    best, seed = Sweep.of(RunAnalysis(run)).best, (run.plan.seed + 1) % (MAX_SEED + 1)
    arms = [
        arm.model_copy(update={"players": sizes})
        for arm in run.plan.arms
        if (sizes := tuple(size for size in best if best[size] == arm))
    ]
    changes = {"arms": tuple(arms), "seed": seed, "games": run.games, "precision": None, "summary_only": True}
    plan = run.plan.model_copy(update=changes)
    with progress.stage("Checking the best", plan.games * len(plan.tables)):
        figures = estimate_figures(plan, Replicates(plan, sums_of(plan, setup, progress)).own)
    costs = [
        {"players": table.players, "arm": table.arm.name, "cost": vars(figures[FigureKey.at(table, cost_name(plan))])}
        for table in plan.tables
    ]
    run.manifest.facts[FRESH] = {"seed": seed, "games": run.games, "costs": costs}
    run.manifest.complete = True
    run.manifest.save(run.folder)
