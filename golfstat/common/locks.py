"""A lock on a file, which the system releases however its process ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path | str, blocking: bool = True) -> Iterator[None]:
    """Hold the lock, if the disk has locks. Unless `blocking`, it raises `TimeoutError` when another process has it."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, blocking=blocking, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise
    except OSError:
        pass  # some network disks have no locks
    try:
        yield
    finally:
        lock.release()
