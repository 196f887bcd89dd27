"""Choose the executor that plays a run's batches, hand them to it, and get them back in order."""

import itertools
import math
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
from functools import partial
from typing import NamedTuple

import polars as pl

from golfstat.common.errors import GolfstatError
from golfstat.runs.plan import Plan
from golfstat.runs.sums import merged
from golfstat.simulation.batch import Batch, BatchResult, batches, full_batches, games_in_a_batch, play
from golfstat.simulation.cluster import SECONDS_TO_ANSWER, Cluster
from golfstat.simulation.pool import InProcess, InThisThread, processes, usable_cores
from golfstat.simulation.process import is_debugging
from golfstat.simulation.progress import Progress

_WORTH_A_PROCESS = 12  # this many full batches take about as long as starting a worker
_QUEUED_FOR_EACH = 3  # so that a slow batch at the head of the line keeps nobody waiting

MOST_RESTARTS = 5  # in a row, with no batch finished in between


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


def sums_of(plan: Plan, setup: ExecutorSetup, progress: Progress) -> pl.DataFrame:
    """Play a plan without saving it."""
    sums = merged([])
    with closing(play_in_order(batches(plan, 1, games_in_a_batch(plan)), setup)) as finished:
        for batch, played in finished:
            sums = merged([sums, played.sums])
            progress.advance(len(batch.games), played.holes)
    return sums


def play_in_order(batches: Iterable[Batch], setup: ExecutorSetup) -> Generator[tuple[Batch, BatchResult]]:
    """Yield each batch with its result, in order. If a worker dies, the batches in flight are played again."""
    waiting = iter(batches)
    unfinished: deque[Batch] = deque()
    restarts = 0
    while restarts <= MOST_RESTARTS:
        try:
            with setup.start() as executor:
                futures: deque[Future[BatchResult]] = deque()
                while True:
                    room = setup.in_flight * max(executor.threads if isinstance(executor, Cluster) else 1, 1)
                    unfinished.extend(itertools.islice(waiting, max(room - len(unfinished), 0)))
                    if not unfinished:
                        return
                    futures.extend([executor.submit(play, batch) for batch in list(unfinished)[len(futures) :]])
                    played = futures.popleft().result()
                    restarts = 0
                    yield unfinished.popleft(), played
        except BrokenExecutor:
            restarts += 1
    raise GolfstatError("The worker processes keep dying, perhaps for lack of memory. Try fewer of them.")
