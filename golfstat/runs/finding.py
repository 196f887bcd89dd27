"""Finding the saved runs, and a folder for a new one."""

import itertools
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder
from golfstat.runs.folder import REPLACEMENT, SUMS, finish_replacing
from golfstat.runs.manifest import BACKUP, MANIFEST, Manifest, read_manifest

RUNS_FOLDER = Path("golfstat-runs")


def saved_runs() -> dict[Path, Manifest | InputError]:
    """The runs in the runs folder and in this one, oldest first, with the fault of any that cannot be read."""
    found: list[tuple[float, Path, Manifest | InputError]] = []
    for folder in _folders_with_a_manifest():
        try:
            manifest = read_manifest(finish_replacing(folder))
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
            return finish_replacing(RUNS_FOLDER / path)
    return finish_replacing(path.parent if path.name == MANIFEST else path)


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


def _folders_with_a_manifest() -> list[Path]:
    folders = []
    for folder in (Path(), *RUNS_FOLDER.glob("*"), *Path().glob("*")):
        with suppress(OSError):
            if (folder / MANIFEST).is_file() or (folder / (MANIFEST + BACKUP)).is_file():
                folders += [folder, *(path.parent for path in folder.glob(f"{REPLACEMENT}/{MANIFEST}"))]
    return folders
