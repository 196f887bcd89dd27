"""The lock that lets one command at a time write a run. The system releases it however that command ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.locks import file_lock

LOCK_FILE = ".lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(file_lock(folder / LOCK_FILE, blocking=False))
        except TimeoutError as error:
            message = f"Another golfstat is writing the run in {folder}. Wait for it, or stop it first."
            raise InputError(message) from error
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file, and filelock removes it there
                (folder / LOCK_FILE).unlink()
