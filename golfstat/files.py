"""Writing files so that a crash leaves no half of one, and nothing of the user's is replaced unasked."""

import os
import tempfile
from collections.abc import Collection
from pathlib import Path

from golfstat.errors import InputError

UNFINISHED = ".unfinished"


def write_atomically(path: Path, data: bytes) -> None:
    unfinished = path.with_name(f".{path.name[:100]}.{os.getpid()}{UNFINISHED}")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def reason(error: Exception) -> str:
    """`permission denied`, and the like."""
    return str(getattr(error, "strerror", None) or error).lower()


def make_writable_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Cannot use {folder} as a folder: a file is in the way.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write in {folder}: {reason(error)}.") from error


def write_new(files: dict[Path, bytes], replaceable: Collection[Path]) -> None:
    """Write all the files, or none if one that is not `replaceable` would change."""
    for path, data in files.items():
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is {'a folder' if path.is_dir() else 'no file'}. Give a file's name.")
            if path.exists() and path not in replaceable and path.read_bytes() != data:
                raise InputError(f"{path} already exists. Choose another place, or add --force to replace it.")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {reason(error)}.") from error
    for folder in {path.parent for path in files}:
        make_writable_folder(folder)
    for path, data in files.items():
        write_atomically(path, data)
