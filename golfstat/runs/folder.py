"""A run's folder: its lock, which files are the run's own, and replacing one run with another."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from golfstat.common.errors import InputError, option
from golfstat.common.files import (
    PROBE,
    file_lock,
    intended_name,
    is_sealed,
    make_writable_folder,
    reason,
    write_own_file,
)
from golfstat.runs.manifest import BACKUP, MANIFEST, read_manifest
from golfstat.runs.rows import HOLES, ROWS_FILE
from golfstat.runs.strategy_copies import COPY, copies

LOCK_FILE = ".lock"
REPLACEMENT = ".replacement"  # the folder, inside a run, of the run that is being played to replace it

SUMS = "sums.parquet"
REPORT = "report.html"
SAVED_FILES = (MANIFEST, SUMS, MANIFEST + BACKUP, SUMS + BACKUP)
_MOVING_IN = ".moving-in"  # a replacement's name, from the moment that it counts as the run
_REPLACES = ".replaces"  # the file in a replacement that says which run it may replace
_PASSED_OVER = (".DS_Store", "Thumbs.db", "desktop.ini", PROBE, _REPLACES, LOCK_FILE, REPLACEMENT, _MOVING_IN)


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


def uncounted_files(folder: Path, games: int) -> list[Path]:
    """What a run that was cut off leaves behind: rows of games after these, and half-written files."""

    def is_uncounted(path: Path) -> bool:
        rows = ROWS_FILE.fullmatch(path.name)
        return int(rows[1]) > games if rows else intended_name(path) not in (path.name, REPORT)

    return [path for path in _contents(folder) if is_uncounted(path) and _belongs_to_a_run(path, folder)]


def claim_folder(folder: Path, force: bool) -> Path:
    """Where to play a new run. If `folder` holds one, the new run is its replacement until `put_in_place`."""
    leftovers = check_folder(folder, force)
    if folder / MANIFEST in leftovers:
        folder /= REPLACEMENT
        leftovers = check_folder(folder, force)
    for path in leftovers:
        if path.name != MANIFEST:  # it stays until it is replaced, so that a crash here still leaves a run
            path.unlink()
    if folder.name == REPLACEMENT:
        write_own_file(folder / _REPLACES, _identity(folder.parent))
    return folder


def _identity(folder: Path) -> bytes:
    manifest = read_manifest(folder)
    return f"{manifest.created.isoformat()} {manifest.sums_sha256}".encode()


def put_in_place(replacement: Path) -> None:
    """Replace a run with its finished replacement, under its lock. One rename decides which of them is the run."""
    folder = replacement.parent
    if not (folder / MANIFEST).exists() or (replacement / _REPLACES).read_bytes() != _identity(folder):
        raise InputError(
            f"The run in {folder} has changed since {option('force', True)} was given, so it stays. "
            f"The new run is finished in {replacement}. Move that folder elsewhere, or delete it."
        )
    for path in (folder / new.relative_to(replacement) for new in _contents(replacement)):
        if os.path.lexists(path) and not _belongs_to_a_run(path, folder):
            raise InputError(f"{path} is not part of the old run, and the new run needs its name. Move that file.")
    replacement.rename(folder / _MOVING_IN)
    _move_in(folder)


def _move_in(folder: Path) -> None:
    """Finish replacing a run. This may be cut off at any point, and be done again."""
    source = folder / _MOVING_IN
    if (source / MANIFEST).exists():
        for path in [path for path in _contents(folder) if path.name != MANIFEST and _belongs_to_a_run(path, folder)]:
            path.unlink()
        (source / MANIFEST).replace(folder / MANIFEST)
    if source.exists():
        for path in _contents(source):
            target = folder / path.relative_to(source)
            target.parent.mkdir(exist_ok=True)
            path.replace(target)
        shutil.rmtree(source)


def finish_replacing(folder: Path) -> Path:
    """Finish moving a replacement in, if that was cut off. Returns the folder."""
    if os.path.lexists(folder / _MOVING_IN):
        with locked(folder):
            _move_in(folder)
    return folder


def remove_run(folder: Path) -> None:
    """Remove a run's own files, as far as that can be done."""
    with suppress(OSError):
        for path in [path for path in _contents(folder) if _belongs_to_a_run(path, folder)]:
            path.unlink()
        with suppress(FileNotFoundError):
            (folder / HOLES).rmdir()
        if folder.name == REPLACEMENT:
            (folder / _REPLACES).unlink(missing_ok=True)
            folder.rmdir()


def check_folder(folder: Path, force: bool) -> list[Path]:
    """The files that a new run would replace. The folder must be empty or, with `force`, hold just a run.

    The caller holds its lock.
    """
    _move_in(make_writable_folder(folder))
    contents = _contents(folder)
    # A run that was killed while writing its first manifest leaves only that unfinished file.
    if all(path.name != intended_name(path) == MANIFEST for path in contents):
        return contents
    strangers = [path for path in contents if not _belongs_to_a_run(path, folder)]
    if strangers or not (folder / MANIFEST).exists():
        name = (strangers or contents)[0].relative_to(folder)
        edited = " (edited)" if name == Path(REPORT) and len(contents) > 1 else ""
        advice = f"Give {option('out')} a new or empty folder."
        raise InputError(f"{folder} holds other files, such as {name}{edited}. {advice}")
    try:
        read_manifest(folder)
    except InputError as error:
        advice = f"Give {option('out')} a new folder."
        raise InputError(f"{folder} holds a {MANIFEST} that golfstat cannot read. {advice}") from error
    if not force:
        advice = f"Choose another folder, or add {option('force', True)} to replace it."
        raise InputError(f"{folder} already holds a run. {advice}")
    return contents


def _contents(folder: Path) -> list[Path]:
    holes = folder / HOLES
    paths = sorted(folder.iterdir())
    if holes.is_dir() and not holes.is_symlink():
        paths = [path for path in paths if path != holes] + sorted(holes.iterdir())
    return [path for path in paths if intended_name(path) not in _PASSED_OVER]


def _belongs_to_a_run(path: Path, folder: Path) -> bool:
    if path == folder / REPORT:
        return is_sealed(path)
    name = intended_name(path)
    if COPY.fullmatch(path.name):
        return _is_an_unedited_copy(path, folder)
    ours = name in (*SAVED_FILES, REPORT) or COPY.fullmatch(name)
    return path.is_file() and bool(ours if path.parent == folder else ROWS_FILE.fullmatch(name))


def _is_an_unedited_copy(path: Path, folder: Path) -> bool:
    with suppress(InputError, OSError):
        return copies(read_manifest(folder).plan).get(path.name) == path.read_bytes()
    return False
