"""One command at a time writes a run. The system lets go of the lock however that command ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from golfstat.common.errors import InputError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        lock = _take(folder)
    except (BlockingIOError, FileExistsError) as error:
        raise InputError(f"Another golfstat is writing the run in {folder}. Wait for it, or stop it first.") from error
    try:
        yield
    finally:
        os.close(lock)


if sys.platform == "win32":

    def _take(folder: Path) -> int:
        return os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)

else:
    import fcntl

    def _take(folder: Path) -> int:
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise
        except OSError:
            pass  # some network disks have no locks
        return lock
