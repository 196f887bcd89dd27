"""Worker processes that survive a killed sibling, and never outlive the process that started them."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import Any, ParamSpec, TypeVar

import loky

from golfstat.engine.cache import CACHE_VARIABLE, kernel_folder

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")


def usable_cores() -> int:
    return int(loky.cpu_count())


class Pool(Executor):
    """loky starts clean interpreters, as polars needs, and does not run the user's script again in them."""

    def __init__(self, workers: int) -> None:
        # Nothing is ever sent. Workers wait for this pipe to close, as it does however this process ends.
        self._watched, self._lifeline = Pipe(duplex=False)
        self._processes = loky.ProcessPoolExecutor(
            workers,
            initializer=_start_worker,
            initargs=(self._watched,),
            env=_ONE_THREAD | {CACHE_VARIABLE: str(kernel_folder().parent)},
        )

    def submit(
        self, task: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        with _interrupts_held():  # workers start here, and inherit the hold
            future: Future[Value] = self._processes.submit(task, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once, whatever the workers are doing."""
        self._lifeline.close()
        self._processes.shutdown(wait=wait)
        self._watched.close()


class InProcess(Executor):
    """One worker needs no second process."""

    def submit(
        self, task: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        future.set_result(task(*args, **kwargs))
        return future


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    gc.set_threshold(200_000)  # the imports to come make many objects and no garbage


def _end_with(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
