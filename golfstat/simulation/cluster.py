"""An executor on a Dask cluster. Batches and their rows travel as bytes, so no disk is shared."""

import functools
import logging
import math
import pickle
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import golfstat
from golfstat import engine
from golfstat.common.errors import GolfstatError, InputError, option, option_with
from golfstat.common.text import quoted
from golfstat.runs.manifest import code_digest
from golfstat.simulation.pool import InProcess

DEFAULT_PORT = 8786
SECONDS_TO_ANSWER = 8
SECONDS_WITHOUT_WORKERS = 60  # how long a run waits for lost workers to be restarted

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", re.IGNORECASE)


def read_address(typed: str) -> str:
    match = _ADDRESS.fullmatch(typed.strip())
    if not match or not 0 < int(match[3] or DEFAULT_PORT) < 2**16:
        raise InputError(
            f"Cannot read {option_with('scheduler', quoted(typed))}. Write it as tcp://HOST:{DEFAULT_PORT}."
        )
    return f"{(match[1] or 'tcp').lower()}://{match[2]}:{match[3] or DEFAULT_PORT}"


def engine_identity() -> str:
    """A version and a hash that identify all the code that plays and tallies a batch."""
    return f"golfstat {golfstat.__version__} with engine version {engine.VERSION} ({code_digest()})"


def remote_task() -> Callable[[str, bytes], bytes | str]:
    """The function that a Dask worker runs.

    A nested function travels whole, so neither the scheduler nor a worker needs golfstat to unpack it.
    """

    def play_golfstat(identity: str, task: bytes) -> bytes | str:
        """The pickled outcome or, from a worker that is not our like, what it has."""
        try:
            from golfstat.simulation.pool import outcome_of
        except ImportError as error:
            return f"no golfstat that can serve a cluster ({error})"
        if engine_identity() != identity:
            return engine_identity()
        return pickle.dumps(outcome_of(pickle.loads(task)) if task else None)

    return play_golfstat


class Cluster(Executor):
    """An executor on a Dask cluster.

    Connecting checks every worker, and each batch checks its own again, since workers come and go.
    """

    def __init__(self, address: str, patience: float = SECONDS_WITHOUT_WORKERS) -> None:
        self._address, self._identity, self.remote_task = address, engine_identity(), remote_task()
        with ExitStack() as quiet:
            quiet.enter_context(_dask_silenced())
            self._client, self._threads, self._counted_at = _connect(address), 0, -math.inf
            self._quiet = quiet.pop_all()
        try:
            with self._explaining():
                self._wait_for_a_worker(patience)
                asked = functools.partial(self._client.run, self.remote_task, self._identity, b"")
                for reply in _within(SECONDS_WITHOUT_WORKERS, asked).values():
                    self._unpacked(reply)
        except BaseException:
            self.shutdown()
            raise

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        packed = pickle.dumps(functools.partial(task, *args, **kwargs))
        with self._explaining():
            remote = self._client.submit(self.remote_task, self._identity, packed, pure=False)
        return _Awaited(functools.partial(self._outcome, remote))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Disconnect, and leave the cluster running."""
        with self._quiet, suppress(OSError):
            _within(1, functools.partial(self._client.close, timeout=1))

    @property
    def threads(self) -> int:
        """How many threads the cluster has. It is asked at most once a second."""
        if time.monotonic() > self._counted_at + 1:
            with self._explaining():
                self._threads = sum(_within(SECONDS_TO_ANSWER, self._client.nthreads).values())
            self._counted_at = time.monotonic()
        return self._threads

    def _outcome(self, remote: Any) -> Any:
        with self._explaining():
            while True:
                with suppress(TimeoutError):
                    reply = remote.result(timeout=SECONDS_TO_ANSWER)
                    break
                self._wait_for_a_worker(SECONDS_WITHOUT_WORKERS)
        return self._unpacked(reply)

    def _unpacked(self, reply: bytes | str) -> Any:
        if isinstance(reply, str):
            raise InputError(
                f"A worker of {self._address} has {reply}, and this is {self._identity}. "
                "Install the same golfstat on every worker, and restart them."
            )
        outcome = pickle.loads(reply)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _wait_for_a_worker(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.threads:
            if time.monotonic() > deadline:
                raise InputError(f"{self._address} has no workers. Start some with 'dask worker {self._address}'.")
            time.sleep(0.2)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise BrokenExecutor from error
        except GolfstatError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise GolfstatError(f"The connection to {self._address} was lost.") from error
            raise


class _Awaited(Future[Any]):
    """A Dask future, behind the interface of a standard one."""

    def __init__(self, wait: Callable[[], Any]) -> None:
        super().__init__()
        self._wait = wait

    def result(self, timeout: float | None = None) -> Any:
        return self._wait()


def _within(seconds: float, question: Callable[[], Any]) -> Any:
    """Make a call with a time limit. Dask would wait for ever on something that connects and never answers."""
    with InProcess() as thread:
        return thread.submit(question).result(seconds)


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Silence Dask's log for a while, since golfstat explains each failure itself."""
    try:
        import distributed  # noqa: F401 (importing it sets the levels)
    except ImportError as error:
        advice = "In golfstat's folder, run: pip install '.[cluster]'"
        raise InputError(f"{option('scheduler')} needs Dask. {advice}") from error
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _connect(address: str) -> Any:
    import distributed

    try:
        connect = functools.partial(distributed.Client, address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
        return _within(SECONDS_TO_ANSWER + 1, connect)
    except (OSError, TypeError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answered at {address}. Check the address, and that 'dask scheduler' is running there."
        ) from error
