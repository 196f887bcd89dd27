"""numba's cache of compiled code, with a checksum on each file. A damaged file is dropped and compiled again."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from numba.core import caching

from golfstat.common.files import file_lock
from golfstat.engine.kernel_cache import kernel_folder

_DIGEST_SIZE = hashlib.sha256().digest_size


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """The checksum follows a file's pickle, where loading ignores it."""

    def _load_index(self) -> Any:
        return super()._load_index() if _is_intact(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_intact(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        contents = io.BytesIO()
        yield contents
        with super()._open_for_write(path) as file:
            file.write(contents.getvalue() + hashlib.sha256(contents.getvalue()).digest())


class _Locator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """Finds a function's code in golfstat's folder by its module and its source, wherever that is installed."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        self._cache_path = str(kernel_folder() / function.__module__)

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(Path(self._py_file).read_bytes()).digest()

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_Locator":
        return cls(function, source)


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Load compiled code. numba would first set up its compiler, which takes a fifth of a second."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def cache_for(function: Callable[..., Any]) -> Any:
    cache = _Cache(function)
    cache._cache_file.__class__ = _CheckedFiles
    return cache


@contextmanager
def compiling(function: Callable[..., Any]) -> Iterator[None]:
    """Let one process at a time compile a function. The others wait, and then load its code."""
    with ExitStack() as stack:
        with suppress(OSError):  # on a disk with no locks, each compiles for itself
            stack.enter_context(file_lock(f"{kernel_folder() / function.__module__}.{function.__name__}.lock"))
        yield


def _is_intact(path: str) -> bool:
    with suppress(OSError):
        data = Path(path).read_bytes()
        return hashlib.sha256(data[:-_DIGEST_SIZE]).digest() == data[-_DIGEST_SIZE:]
    return False
