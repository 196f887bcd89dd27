"""Hand batches to an executor, and get them back in order."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future

from golfstat.common.errors import GolfstatError
from golfstat.simulation.batch import Batch, BatchResult, play
from golfstat.simulation.cluster import Cluster

MOST_RESTARTS = 5  # in a row, with no batch finished in between


def play_in_order(
    batches: Iterable[Batch], start_executor: Callable[[], Executor], in_flight: int
) -> Generator[tuple[Batch, BatchResult]]:
    """Yield each batch with its result, in order. If a worker dies, the batches in flight are played again."""
    waiting = iter(batches)
    unfinished: deque[Batch] = deque()
    restarts = 0
    while restarts <= MOST_RESTARTS:
        try:
            with start_executor() as executor:
                futures: deque[Future[BatchResult]] = deque()
                while True:
                    room = in_flight * max(executor.threads if isinstance(executor, Cluster) else 1, 1)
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
