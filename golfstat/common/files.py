"""Reading the user's files, and writing so that a crash leaves no half of one and nothing is replaced unasked."""

import codecs
import errno
import hashlib
import itertools
import os
import re
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from golfstat.common.errors import InputError

UNICODE_ENCODINGS = ("utf-8", "utf-16", "utf-16-be", "utf-16-le", "utf-32")

_UNFINISHED = re.compile(r"\.(.+)\.\d+\.unfinished")
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1.0)  # in seconds
_SEAL = b"<!-- golfstat sha256 %s -->\n"
_UNITS = ("bytes", "kB", "MB", "GB", "TB", "PB")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_at_most(path: Path, most_bytes: int, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the {what} {path}: {reason(error)}.") from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is over {size_in_words(most_bytes)}, which is too large for a {what}.")
    return data


def encoding_of(data: bytes) -> str:
    """The encoding in which an editor or a spreadsheet saved a file. Unless it is Unicode, this is a guess."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data.startswith(b"\0") else "utf-16-le"
    for encoding in ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            data.decode(encoding)
            return encoding
    return "latin-1"


def decoded(data: bytes, encoding: str | None = None) -> str:
    """A file's bytes as text."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"The file is not text in {encoding}. Save it as plain text, in UTF-8.") from error


def size_in_words(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, len(_UNITS) - 1)
    return f"{size / 1000**power:,.1f}".removesuffix(".0") + f" {_UNITS[power]}"


def write_atomically(path: Path, data: bytes, flush: bool = True) -> None:
    """Write a file whole or not at all. With `flush`, that holds through a power cut too."""
    with replacing(path, flush) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, flush: bool = True) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    unfinished = path.with_name(f".{path.name[:100]}.{os.getpid()}.unfinished")
    try:
        with unfinished.open("wb") as file:
            yield file
            if flush:
                _flush(file)
        _replace(unfinished, path)
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _flush(file: BinaryIO) -> None:
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network disks cannot be flushed
            raise


def _replace(source: Path, target: Path) -> None:
    """Rename a file over another. Windows refuses while any program has either open, so this tries for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def intended_name(path: Path) -> str:
    """The name of a file, or the one that it was going to get if its writing was cut off."""
    match = _UNFINISHED.fullmatch(path.name)
    return match[1] if match else path.name


def typed_path(typed: str | Path, option: str) -> Path:
    if not str(typed).strip():
        raise InputError(f"{option} is empty. Give it a path.")
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises if there is no such user)


def sealed(page: bytes) -> bytes:
    """HTML with a last line by which golfstat tells its own page, which it may replace, from an edited copy."""
    return page + _SEAL % hashlib.sha256(page).hexdigest().encode()


def is_sealed(path: Path) -> bool:
    try:
        page = path.read_bytes()
    except OSError:
        return False
    return page == sealed(page[: -len(sealed(b""))])


def reason(error: Exception) -> str:
    """Why a file could not be used, such as `permission denied`."""
    return str(getattr(error, "strerror", None) or error).lower()


def reason_and_file(error: OSError) -> str:
    return f"{reason(error)} ({error.filename})" if error.filename else reason(error)


def make_writable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / f".golfstat-{secrets.token_hex(8)}"  # tempfile can retry for ever where Windows refuses
        probe.touch(exist_ok=False)
        probe.unlink()
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Cannot use {folder} as a folder: a file is in the way.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write in {folder}: {reason(error)}.") from error
    return folder


def claim_file(path: Path, force: bool) -> None:
    """Check that `--out` can be written, before the work that it will hold. No folder is made yet."""
    try:
        is_in_the_way = path.exists() and not (force and path.is_file())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}.") from error
    if is_in_the_way:
        raise InputError(f"{path} already exists. Choose another --out, or add --force to replace a file.")
    make_writable_folder(next((folder for folder in path.parents if os.path.lexists(folder)), path.parent))


def write_claimed(path: Path, data: bytes, force: bool) -> Path:
    """Returns where it was written, which is beside `path` if a file has come there since it was claimed."""
    make_writable_folder(path.parent)
    if not force:
        return write_beside(path, data)
    write_atomically(path, data)
    return path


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


def write_beside(path: Path, data: bytes) -> Path:
    """Write under this name or, if it has been taken since it was checked, under the next free one."""
    for count in itertools.count(1):
        free = path.with_stem(f"{path.stem}-{count}") if count > 1 else path
        with suppress(FileExistsError):
            free.touch(exist_ok=False)
            break
    try:
        write_atomically(free, data)
    except OSError:
        free.unlink(missing_ok=True)
        raise
    return free
