"""Where runs are kept: finding the saved ones, and making room for a new one."""

import itertools
import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import PROBE, intended_name, is_sealed, make_writable_folder, write_own_file
from golfstat.runs.lock import LOCK_FILE, REPLACEMENT, locked
from golfstat.runs.manifest import BACKUP, MANIFEST, Manifest, read_manifest
from golfstat.runs.strategy_copies import COPY, copies

RUNS_FOLDER = Path("golfstat-runs")
SUMS = "sums.parquet"
HOLES = "holes"
REPORT = "report.html"
SAVED_FILES = (MANIFEST, SUMS, MANIFEST + BACKUP, SUMS + BACKUP)

_ROWS_FILE = re.compile(r"table\d+-game(\d+)\.parquet")
_MOVING_IN = ".moving-in"  # a replacement's name, from the moment that it counts as the run
_REPLACES = ".replaces"  # the file in a replacement that says which run it may replace
_PASSED_OVER = (".DS_Store", "Thumbs.db", "desktop.ini", PROBE, _REPLACES, LOCK_FILE, REPLACEMENT, _MOVING_IN)


def rows_file(table: int, first_game: int) -> str:
    return f"{HOLES}/table{table + 1:03}-game{first_game:013}.parquet"


def rows_files(folder: Path, table: int) -> dict[int, Path]:
    """A table's files of rows, by their first games, in order."""
    paths = sorted((folder / HOLES).glob(f"table{table + 1:03}-*"))
    return {int(name[1]): path for path in paths if (name := _ROWS_FILE.fullmatch(path.name))}


def uncounted_files(folder: Path, games: int) -> list[Path]:
    """What a run that was cut off leaves behind: rows of games after these, and half-written files."""

    def is_uncounted(path: Path) -> bool:
        rows = _ROWS_FILE.fullmatch(path.name)
        return int(rows[1]) > games if rows else intended_name(path) not in (path.name, REPORT)

    return [path for path in _contents(folder) if is_uncounted(path) and _belongs_to_a_run(path, folder)]


def saved_runs() -> dict[Path, Manifest | InputError]:
    """The runs in the runs folder and in this one, oldest first, with the fault of any that cannot be read."""
    found: list[tuple[float, Path, Manifest | InputError]] = []
    for folder in _folders_with_a_manifest():
        try:
            manifest = read_manifest(_finish_replacing(folder))
            found.append((manifest.created.timestamp(), folder, manifest))
        except InputError as fault:
            if folder.parent == RUNS_FOLDER or os.path.lexists(folder / SUMS):  # or it may be another program's
                found.append((max(path.stat().st_mtime for path in folder.glob(f"{MANIFEST}*")), folder, fault))
    return {folder: manifest for _, folder, manifest in sorted(found, key=lambda run: run[:2])}


def find_run(typed: str | Path | None) -> Path:
    """A run's folder from its path, its name or its run.json. By default, the latest run that has figures."""
    if typed is None:
        if runs := saved_runs():
            barren = [folder for folder, run in runs.items() if isinstance(run, Manifest) and not run.sums_sha256]
            return ([folder for folder in runs if folder not in barren] or barren)[-1]
        raise InputError("No run is saved here yet. Make one with 'golfstat compare', or name a run's folder.")
    path = Path(typed)
    with suppress(OSError):
        if not path.exists() and (RUNS_FOLDER / path).exists():
            return _finish_replacing(RUNS_FOLDER / path)
    return _finish_replacing(path.parent if path.name == MANIFEST else path)


def latest_run(unfinished: bool) -> Path:
    """The newest run, with or without figures. `unfinished` prefers one that was cut short."""
    runs = saved_runs()
    cut_short = [folder for folder, run in runs.items() if isinstance(run, Manifest) and not run.complete]
    return (cut_short if unfinished and cut_short else list(runs) or [find_run(None)])[-1]


def new_folder(command: str) -> Path:
    make_writable_folder(RUNS_FOLDER)
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{command}"
    for count in itertools.count(1):
        folder = RUNS_FOLDER / (stem if count == 1 else f"{stem}-{count}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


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
            f"The run in {folder} has changed since --force was given, so it stays. "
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


def _finish_replacing(folder: Path) -> Path:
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
        raise InputError(f"{folder} holds other files, such as {name}{edited}. Give --out a new or empty folder.")
    try:
        read_manifest(folder)
    except InputError as error:
        raise InputError(f"{folder} holds a {MANIFEST} that golfstat cannot read. Give --out a new folder.") from error
    if not force:
        raise InputError(f"{folder} already holds a run. Choose another folder, or add --force to replace it.")
    return contents


def _folders_with_a_manifest() -> list[Path]:
    folders = []
    for folder in (Path(), *RUNS_FOLDER.glob("*"), *Path().glob("*")):
        with suppress(OSError):
            if (folder / MANIFEST).is_file() or (folder / (MANIFEST + BACKUP)).is_file():
                folders += [folder, *(path.parent for path in folder.glob(f"{REPLACEMENT}/{MANIFEST}"))]
    return folders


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
    return path.is_file() and bool(ours if path.parent == folder else _ROWS_FILE.fullmatch(name))


def _is_an_unedited_copy(path: Path, folder: Path) -> bool:
    with suppress(InputError, OSError):
        return copies(read_manifest(folder).plan).get(path.name) == path.read_bytes()
    return False
