"""Choose the executor that plays a run's batches: this process, worker processes, or a cluster."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from golfstat.runs.plan import Plan
from golfstat.simulation.batch import full_batches, games_in_a_batch
from golfstat.simulation.cluster import SECONDS_TO_ANSWER, Cluster
from golfstat.simulation.pool import InProcess, InThisThread, processes, usable_cores
from golfstat.simulation.process import is_debugging

_WORTH_A_PROCESS = 12  # this many full batches take about as long as starting a worker
_QUEUED_FOR_EACH = 3  # so that a slow batch at the head of the line keeps nobody waiting


class ExecutorSetup(NamedTuple):
    start: Callable[[], Executor]
    in_flight: int  # batches sent at once; on a cluster, this many for each thread


def choose_executor(
    plan: Plan, played: int, workers: int | None, scheduler: str | None = None, batch_games: int | None = None
) -> ExecutorSetup:
    """The executor for a run. Unless `workers` are asked for, a short one uses threads, which start at once."""
    if scheduler:
        with Cluster(scheduler, patience=SECONDS_TO_ANSWER / 2):  # fails before a run folder is made
            return ExecutorSetup(partial(Cluster, scheduler), _QUEUED_FOR_EACH)
    games, size = plan.games - played, batch_games or games_in_a_batch(plan)
    count = max(min(workers or usable_cores(), len(plan.tables) * math.ceil(games / size)), 1)
    if plan.sources and workers == 1 and (plan.class_names or is_debugging()):
        return ExecutorSetup(InThisThread, 1)
    if plan.sources:  # the user's code may print, hang or crash, and holds the interpreter while it thinks
        return ExecutorSetup(partial(processes, count), _QUEUED_FOR_EACH * count)
    if count == 1:
        return ExecutorSetup(InProcess, 1)
    is_short = workers is None and full_batches(plan.tables, games) < _WORTH_A_PROCESS
    return ExecutorSetup(partial(InProcess if is_short else processes, count), _QUEUED_FOR_EACH * count)
