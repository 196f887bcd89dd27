"""Files: reading the user's, locking, golfstat's JSON, and writing so that a crash leaves no half of one."""

import errno
import hashlib
import itertools
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import to_json

from golfstat.common.errors import InputError, option

PROBE = ".probe"  # the name of the empty file with which a folder is tried

_UNFINISHED = re.compile(r"\.(.+)\.\d+\.unfinished")
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1.0)  # in seconds
_SEAL = b"<!-- golfstat sha256 %s -->\n"
_UNITS = ("bytes", "kB", "MB", "GB", "TB", "PB")

SCHEMA = 1


def read_at_most(path: Path, most_bytes: int, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the {what} {path}: {reason(error)}.") from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is over {size_in_words(most_bytes)}, which is too large for a {what}.")
    return data


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and its encoding. A file that is not Unicode is read as `encoding`, by default cp1252."""
    import charset_normalizer

    # The library misreads short files unless it has few encodings to choose from, and UTF-8 wins wherever it fits.
    choices = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", encoding or "cp1252"]
    matches = charset_normalizer.from_bytes(data, cp_isolation=choices, threshold=1)
    if (found := max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)) is None:
        raise InputError(f"The file is not text in Unicode or {choices[-1]}. Save it as plain text, in UTF-8.")
    return str(found), found.encoding


def size_in_words(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, len(_UNITS) - 1)
    return f"{size / 1000**power:,.1f}".removesuffix(".0") + f" {_UNITS[power]}"


class TakenError(InputError):
    """A file's name was taken while its command ran."""


def write_file(path: Path, data: bytes, *, replace: bool) -> None:
    with writing(path, replace=replace) as file:
        file.write(data)


def write_own_file(path: Path, data: bytes, flush: bool = True) -> None:
    """Write or replace a file that golfstat named itself. A link is replaced, since it may lead to the user's files."""
    with writing(path, replace=True, flush=flush, follow_links=False) as file:
        file.write(data)


@contextmanager
def writing(path: Path, *, replace: bool, flush: bool = True, follow_links: bool = True) -> Iterator[BinaryIO]:
    """A file that is written beside `path`, and takes that name in one step once it is whole.

    Unless `replace`, it never takes another file's place. With `flush`, it is on the disk before it takes the name.
    """
    target = Path(os.path.realpath(path)) if replace and follow_links else path
    unfinished = _unfinished_path(target)
    try:
        with unfinished.open("xb") as file:
            with suppress(OSError):  # a private file stays private
                shutil.copymode(target, unfinished)
            yield file
            if flush:
                _flush(file)
        (_replace if replace else _rename_if_free)(unfinished, target)
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _unfinished_path(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{secrets.randbelow(10**12)}.unfinished")


def _rename_if_free(source: Path, target: Path) -> None:
    """Give a file a name that must be free. Unlike a rename, a link fails if the name is taken."""
    try:
        target.hardlink_to(source)
    except OSError:  # the name is taken, or this disk has no hard links and the name must be claimed first
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            raise TakenError(
                f"{target} appeared while this command ran, and is left as it is. "
                f"Choose another name, or add {option('force', True)} to replace it."
            ) from None
        _replace(source, target)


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


def typed_path(typed: str | Path, name: str = "out") -> Path:
    if not str(typed).strip():
        raise InputError(f"{name if name.isupper() else option(name)} is empty. Give it a path.")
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
        probe = _unfinished_path(folder / PROBE)  # tempfile can retry for ever where Windows refuses
        probe.touch(exist_ok=False)
        probe.unlink()
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Cannot use {folder} as a folder: a file is in the way.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write in {folder}: {reason(error)}.") from error
    return folder


def claim_file(path: Path, force: bool, name: str = "out") -> None:
    """Check that a file can be written, before the work that it will hold. No folder is made yet."""
    try:
        is_in_the_way = path.exists() and not (force and path.is_file())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}.") from error
    if is_in_the_way and path.is_dir():
        raise InputError(f"{path} already exists, and is a folder. Give {option(name)} a file's name.")
    if is_in_the_way:
        advice = f"Choose another {option(name)}, or add {option('force', True)} to replace a file."
        raise InputError(f"{path} already exists. {advice}")
    make_writable_folder(next((folder for folder in path.parents if os.path.lexists(folder)), path.parent))


def write_files(files: dict[Path, bytes], replaceable: Collection[Path]) -> None:
    """Write a command's files. None is written if one that is not `replaceable` would change."""
    due = {}
    for path, data in files.items():
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is {'a folder' if path.is_dir() else 'no file'}. Give a file's name.")
            if path in replaceable or not path.exists():
                due[path] = data
            elif path.read_bytes() != data:
                advice = f"Choose another place, or add {option('force', True)} to replace it."
                raise InputError(f"{path} already exists. {advice}")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {reason(error)}.") from error
    for folder in {path.parent for path in due}:
        make_writable_folder(folder)
    for path, data in due.items():
        write_file(path, data, replace=path in replaceable)


def write_under_a_free_name(path: Path, data: bytes, first: int = 1) -> Path:
    """Write under the first free name of `game.json`, `game-2.json` and so on, counting from `first`."""
    for count in itertools.count(first):
        free = path.with_stem(f"{path.stem}-{count}") if count > 1 else path
        if not os.path.lexists(free):
            with suppress(TakenError):
                write_file(free, data, replace=False)
                break
    return free


def file_lock(path: Path | str, blocking: bool = True) -> AbstractContextManager[object]:
    """Entering raises `OSError` if the lock cannot be made or, unless `blocking`, `TimeoutError` if it is held."""
    from filelock import FileLock  # it is slow to load

    return FileLock(path, blocking=blocking, fallback_to_soft=False)


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"schema": SCHEMA} | fields, indent=1, allow_nan=False) + "\n"


def as_large_json(fields: dict[str, Any]) -> str:
    """A faster `as_json` for replays. It is not used elsewhere, because it formats floats differently."""
    return to_json({"schema": SCHEMA} | fields, indent=1, ensure_ascii=True).decode() + "\n"


def as_data(fields: dict[str, Any]) -> dict[str, Any]:
    """What a program would get by reading the JSON."""
    data: dict[str, Any] = json.loads(to_json({"schema": SCHEMA} | fields))
    return data


def digest_of(packages: Iterable[str], patterns: Sequence[str] = ("*.py",)) -> str:
    """A hash of some of golfstat's own files. It depends on their contents alone, so two installs share it."""
    root = Path(__file__).parent.parent
    paths = sorted(
        (path for name in packages for each in patterns for path in (root / name).rglob(each)), key=Path.as_posix
    )
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()[:16]
