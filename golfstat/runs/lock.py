"""The lock that lets one command at a time write a run. The system releases it however that command ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import reason
from golfstat.common.locks import file_lock

LOCK_FILE = ".lock"
REPLACEMENT = ".replacement"  # the folder, inside a run, of the run that is being played to replace it


@contextmanager
def locked(folder: Path, is_new: bool = False) -> Iterator[None]:
    """Hold a run's lock, which its replacement shares.

    On a disk with no locks, only the command that has just made the folder (`is_new`) may write. Any other is refused.
    """
    folder = folder.parent if folder.name == REPLACEMENT else folder
    with ExitStack() as stack:
        try:
            stack.enter_context(file_lock(folder / LOCK_FILE, blocking=False))
        except TimeoutError as error:
            message = f"Another golfstat is writing the run in {folder}. Wait for it, or stop it first."
            raise InputError(message) from error
        except OSError as error:
            if not is_new:
                raise InputError(
                    f"Cannot lock {folder}: {reason(error)}. Another golfstat may be writing there, so nothing was "
                    "written. Use a new folder, or copy this one to a local disk."
                ) from error
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file, and filelock removes it there
                (folder / LOCK_FILE).unlink()
