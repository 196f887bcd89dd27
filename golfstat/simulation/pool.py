"""Executors on this machine. Worker processes never outlive the process that started them."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from functools import partial
from multiprocessing import Pipe, current_process, resource_tracker
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

import cloudpickle
import loky
from loky.backend import get_context

from golfstat.engine.kernel_cache import CACHE_VARIABLE, kernel_folder
from golfstat.simulation.process import ENVIRONMENT, is_debugging, tune_gc

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def usable_cores() -> int:
    return int(loky.cpu_count())


class InProcess(Executor):
    """An executor of threads, for work too small for processes. They never delay an exit."""

    def __init__(self, threads: int = 1) -> None:
        self._threads, self._tasks = threads, SimpleQueue[Callable[[], None] | None]()
        self._stopped = False
        for _ in range(threads):
            threading.Thread(target=self._work, daemon=True).start()

    def submit(
        self, task: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = _Interruptible()

        def fulfil() -> None:
            try:
                future.set_result(task(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        self._tasks.put(fulfil)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._stopped = True
        for _ in range(self._threads):
            self._tasks.put(None)

    def _work(self) -> None:
        while (task := self._tasks.get()) and not self._stopped:
            task()


class InThisThread(Executor):
    """An executor with no threads. It does each task as it is submitted, so that a debugger can stop in it."""

    def submit(
        self, task: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        with redirect_stdout(sys.stderr) if is_debugging() else nullcontext():  # a command's output is for the data
            future.set_result(task(*args, **kwargs))
        return future


class _Interruptible(Future[Any]):
    """A future whose wait Ctrl-C can stop.

    Once polars has hooked Ctrl-C, only a wait with a time limit is cut short by it.
    """

    def result(self, timeout: float | None = None) -> Any:
        while timeout is None and not self.done():
            wait([self], timeout=0.2)
        return super().result(timeout)


class Pool(Executor):
    """Worker processes, each with a thread here to wait on it.

    Each has a pipe of its own. With one for all, as the libraries' pools have, a worker that dies halfway through
    sending its rows leaves everybody waiting for ever.
    """

    def __init__(self, workers: int) -> None:
        self._threads = InProcess(workers)
        # Nothing is ever sent. Workers wait for this pipe to close, as it does however this process ends.
        watched, self._lifeline = Pipe(duplex=False)
        self._idle = SimpleQueue[Any]()
        with watched, _interrupts_held():  # workers inherit the blocked signal
            self._processes = [self._start_worker(watched) for _ in range(workers)]

    def submit(
        self, task: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        return self._threads.submit(self._relay, partial(task, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once, whatever the workers are doing."""
        self._threads.shutdown()
        self._lifeline.close()
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join()

    def _start_worker(self, lifeline: Any) -> Any:
        """Start one worker process.

        loky starts clean interpreters, as polars needs, and does not run the user's script again in them.
        """
        ours, theirs = Pipe()
        settings = ENVIRONMENT | {CACHE_VARIABLE: str(kernel_folder().parent)}
        with theirs:
            process = get_context("loky").Process(target=_serve, args=(theirs, lifeline), env=settings, daemon=True)
            process.start()
        self._idle.put(ours)
        return process

    def _relay(self, task: Callable[[], Value]) -> Value:
        line = self._idle.get()
        try:
            line.send_bytes(cloudpickle.dumps(task))
            outcome: Value | Exception = line.recv()
        except (EOFError, OSError) as error:
            raise BrokenExecutor from error
        finally:
            self._idle.put(line)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def processes(workers: int) -> Executor:
    """Worker processes or, inside a worker of `multiprocessing.Pool`, which may start none, one thread."""
    return InProcess() if current_process().daemon else Pool(workers)


def outcome_of(task: Callable[[], Value]) -> Value | Exception:
    """A task's result, or its exception with the traceback as a note, so that both can reach another process."""
    try:
        return task()
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    get_context("loky").Lock()  # this starts loky's resource tracker, which would otherwise unblock the signal later
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(line: Any, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    tune_gc()
    sys.stdout = sys.stderr  # a user's strategy may print, and standard output is for the data
    with suppress(EOFError, OSError):
        while True:
            outcome = outcome_of(line.recv())
            line.send(outcome)


def _end_with(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
