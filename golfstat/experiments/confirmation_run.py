"""A sweep's best value is picked on the run's own deals, which flatters it. So it plays again, on other deals."""

from contextlib import closing

import polars as pl

from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.figures import estimate_figures
from golfstat.analysis.replicates import Replicates
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import FRESH, Sweep, cost_name
from golfstat.runs.plan import MAX_SEED, Plan
from golfstat.runs.run import Run
from golfstat.runs.sums import merged
from golfstat.simulation.batch import batches, games_in_a_batch
from golfstat.simulation.dispatch import play_in_order
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.progress import Progress


def check_on_fresh_deals(run: Run, setup: ExecutorSetup, progress: Progress) -> None:
    """Play the best value at each table size for as many games again, with the next seed, and save its cost.

    The run counts as unfinished meanwhile, so that `resume` does this if it is cut short.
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
    figures = estimate_figures(plan, Replicates(plan, _sums(plan, setup, progress)).own)
    costs = [
        {"players": table.players, "arm": table.arm.name, "cost": vars(figures[FigureKey.at(table, cost_name(plan))])}
        for table in plan.tables
    ]
    run.manifest.facts[FRESH] = {"seed": seed, "games": run.games, "costs": costs}
    run.manifest.complete = True
    run.manifest.save(run.folder)


def _sums(plan: Plan, setup: ExecutorSetup, progress: Progress) -> pl.DataFrame:
    sums, finished = merged([]), play_in_order(batches(plan, 1, games_in_a_batch(plan)), setup.start, setup.in_flight)
    with progress.stage("Checking the best", plan.games * len(plan.tables)), closing(finished):
        for batch, played in finished:
            sums = merged([sums, played.sums])
            progress.advance(len(batch.games), played.holes)
    return sums
