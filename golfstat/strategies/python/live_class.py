"""A strategy that was given as a class, not as a file. It reaches the workers as a pickle, which is never stored."""

import functools
import hashlib
import inspect
import linecache
import sys
import sysconfig
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import cloudpickle

from golfstat.common.errors import StrategyError
from golfstat.common.text import quoted
from golfstat.strategies.python.source import Source

StrategyClass = Callable[..., Any]  # a class with `choose`, or a `functools.partial` of one

_INSTALLED = tuple(sysconfig.get_path(name) for name in ("purelib", "platlib", "stdlib"))


@dataclass(frozen=True)
class LiveClass(Source):
    """Its `path` and `text` are those of the file or the notebook's cell that defines `choose`, for messages."""

    pickled: bytes = field(repr=False)  # empty if it cannot be pickled, which only the workers need
    # The file or cell of each method, by its qualified name. A pickle may drop the names of files.
    files: Mapping[str, Source] = field(repr=False, compare=False)
    maker: StrategyClass | None = field(default=None, compare=False)  # None in a worker, which has only the pickle

    @classmethod
    def of(cls, maker: object) -> "LiveClass":
        strategy = maker.func if isinstance(maker, functools.partial) else maker
        if not (isinstance(strategy, type) and callable(maker) and hasattr(strategy, "choose")):
            hint = " Give its class, or functools.partial(Class, key=value)." if hasattr(strategy, "choose") else ""
            raise TypeError(f"A strategy is a text such as 'racer', or a class with choose(), not {maker!r}.{hint}")
        home, methods = _file_of(strategy.choose), inspect.getmembers(strategy, inspect.isfunction)
        files = {method.__code__.co_qualname: _file_of(method) for _, method in methods}
        return cls(home.path, strategy.__name__, home.text, _pickled(maker, strategy), files, maker)

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.pickled:
            raise StrategyError(
                f"{self.class_name} cannot be sent to the workers, since it holds something that cannot be pickled. "
                "Make that in its __init__, and not on the class or in a global variable. Or use workers=1."
            )
        return LiveClass, (self.path, self.class_name, self.text, self.pickled, self.files)

    @property
    def name(self) -> str:
        return self.class_name

    @property
    def origin(self) -> str:
        return self.class_name

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.pickled or str(id(self.maker)).encode()).hexdigest()

    @property
    def settings(self) -> dict[str, str]:
        """The arguments of a partial, as text. One that is no plain value goes by the start of the digest."""
        if not isinstance(self.maker, functools.partial):
            return {}
        given = inspect.signature(self.maker.func).bind_partial(*self.maker.args, **self.maker.keywords).arguments
        return {
            key: quoted(value).strip("'") if isinstance(value, str | float | int | None) else f"#{self.digest[:6]}"
            for key, value in given.items()
        }

    @property
    def has_changed(self) -> bool:
        """Whether the class, or a variable that it uses, is no longer as it was."""
        return self.maker is not None and LiveClass.of(self.maker).pickled != self.pickled

    def maker_for(self, parameters: object) -> tuple[type, StrategyClass]:
        maker = self.maker or _unpickled(self.pickled)
        return (maker.func if isinstance(maker, functools.partial) else maker), maker  # type: ignore[return-value]

    def holds(self, code: CodeType) -> bool:
        return code.co_qualname in self.files and self.files[code.co_qualname].path == self.path

    def quote_for(self, error: BaseException) -> str | None:
        files = {name: file for name, file in self.files.items() if file.text}
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        quotes = (files[name].quote(line) for frame, line in frames if (name := frame.f_code.co_qualname) in files)
        return next(quotes, None)

    def quote(self, line: int) -> str:
        return super().quote(line) if self.text else f"{self.class_name}, line {line}"


def _file_of(method: object) -> Source:
    path = getattr(getattr(method, "__code__", None), "co_filename", "")
    return Source(path, "", "".join(linecache.getlines(path)))


def _pickled(maker: object, strategy: type) -> bytes:
    """The user's own module goes by value, since a worker might import a later edit of it, or not find it at all."""
    module = sys.modules.get(strategy.__module__)
    is_own = not str(getattr(module, "__file__", None) or "").startswith(_INSTALLED) and hasattr(module, "__file__")
    by_value = is_own and strategy.__module__ not in cloudpickle.list_registry_pickle_by_value()
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        return bytes(cloudpickle.dumps(maker))
    except Exception:
        return b""
    finally:
        with suppress(ValueError):
            if by_value:
                cloudpickle.unregister_pickle_by_value(module)


@functools.lru_cache(maxsize=32)
def _unpickled(pickled: bytes) -> StrategyClass:
    maker: StrategyClass = cloudpickle.loads(pickled)
    return maker
