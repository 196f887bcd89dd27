"""The lock that lets one command at a time write a run. The system releases it however that command ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from golfstat.common.errors import InputError

LOCK_FILE = ".lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / LOCK_FILE, blocking=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"Another golfstat is writing the run in {folder}. Wait for it, or stop it first.") from error
    except OSError:
        pass  # some network disks have no locks
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot remove an open file, and filelock removes it there
            (folder / LOCK_FILE).unlink()
        lock.release()
