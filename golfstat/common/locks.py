"""A lock on a file, which the system releases however its process ends."""

from contextlib import AbstractContextManager
from pathlib import Path


def file_lock(path: Path | str, blocking: bool = True) -> AbstractContextManager[object]:
    """Entering raises `OSError` if the lock cannot be made or, unless `blocking`, `TimeoutError` if it is held."""
    from filelock import FileLock  # it is slow to load

    return FileLock(path, blocking=blocking, fallback_to_soft=False)
