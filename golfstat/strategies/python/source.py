"""A user's strategy file: its text, which is safe to read, and the program that running it gives."""

import ast
import functools
import inspect
import itertools
import re
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfstat.common.errors import InputError, StrategyError
from golfstat.common.files import decoded, read_at_most, typed_path
from golfstat.common.text import listed, pick, quoted
from golfstat.strategies.python.parameters import arguments_for
from golfstat.strategies.python.strategy import Strategy

MAX_BYTES = 250_000

_OWN_RANDOMNESS = re.compile(r"\bimport random\b|\bfrom random import (?!Random\b)|\b(np|numpy)\.random\.")
_being_run: set[str] = set()
_numbers = itertools.count(1)


@dataclass(frozen=True)
class Source:
    path: str  # as typed
    class_name: str
    text: str

    @classmethod
    def read(cls, path: str, class_name: str | None) -> "Source":
        """Read a user's file and run it. The class may go unnamed if there is only one."""
        if _being_run:
            raise InputError(
                "A strategy's file must not start a run as it is loaded. Put that under 'if __name__ == \"__main__\":'."
            )
        data = read_at_most(typed_path(path, "The strategy's file"), MAX_BYTES, "strategy file")
        unnamed = cls(path, "", decoded(data)[0])
        names = list(unnamed.classes())
        if not names:
            raise InputError(f"{path} has no class with a method 'choose'. 'golfstat strategies --template' shows one.")
        if not class_name and len(names) > 1:
            raise InputError(f"{path} has the strategies {listed(names)}. Name one, as in {path}:{names[0]}.")
        chosen = class_name if class_name in names else pick(class_name or names[0], names, f"strategy in {path}")
        return cls(path, chosen, unnamed.text)

    @classmethod
    def template(cls) -> "Source":
        return cls("mybot.py", "MyBot", Path(__file__).with_name("template.py").read_text(encoding="utf-8"))

    @property
    def name(self) -> str:
        return f"{self.path}:{self.class_name}"

    @property
    def origin(self) -> str:
        """What to call the code in a message."""
        return self.path

    @property
    def summary(self) -> str:
        """The class's docstring, found without running anything."""
        try:
            classes = (node for node in ast.parse(self.text).body if isinstance(node, ast.ClassDef))
            return next(ast.get_docstring(node) or "" for node in classes if node.name == self.class_name)
        except (SyntaxError, ValueError, RecursionError, MemoryError, StopIteration):
            return ""

    @property
    def seems_unseeded(self) -> bool:
        return bool(_OWN_RANDOMNESS.search(self.text)) and ".rng" not in self.text

    @property
    def has_changed(self) -> bool:
        """A file's text is kept with the run, so it never has."""
        return False

    def maker_for(self, parameters: Mapping[str, object]) -> tuple[type, Callable[[], Any]]:
        """The strategy's class, and a function that makes a player with these parameters."""
        strategy = self.classes()[self.class_name]
        return strategy, functools.partial(strategy, **arguments_for(strategy, parameters))

    def classes(self) -> dict[str, Any]:
        """The strategies that the file defines. This runs the file, once in each process."""
        module = _module(typed_path(self.path, "The strategy's file").absolute(), self.path, self.text)
        return {
            name: found
            for name, found in vars(module).items()
            if isinstance(found, type) and hasattr(found, "choose") and found is not Strategy
        }

    def holds(self, code: types.CodeType) -> bool:
        """Whether this code was written in this file."""
        return code.co_filename == self.path

    def line_of(self, error: BaseException) -> int | None:
        """The last line of this file that the error came through."""
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return error.lineno
        frames = traceback.walk_tb(error.__traceback__)
        return next((line for frame, line in reversed(list(frames)) if self.holds(frame.f_code)), None)

    def quote_for(self, error: BaseException) -> str | None:
        line = self.line_of(error)
        return self.quote(line) if line else None

    def quote(self, line: int) -> str:
        code = "".join(re.split(r"\r\n|\r|\n", self.text)[line - 1 : line])
        return f"{self.path}, line {line}: {code.strip()[:100]}"


class Program:
    """A source that has been run, with the parameters of a spec."""

    def __init__(self, source: Source, parameters: Mapping[str, object]) -> None:
        self.source, (self._class, self._make) = source, source.maker_for(parameters)
        if inspect.isabstract(self._class):
            raise InputError(
                f"{source.name} lacks {listed(map(quoted, sorted(getattr(self._class, '__abstractmethods__', ()))))}."
            )
        self.hears_hole_ends = getattr(self._class, "hole_ended", Strategy.hole_ended) is not Strategy.hole_ended

    def instance(self) -> Strategy:
        player: Strategy = self._make()
        return player

    def try_out(self) -> None:
        with _explaining(self.source, f"{self.source.name} cannot be made"):
            self.instance()

    @property
    def line_of_choose(self) -> int:
        code = getattr(getattr(self._class, "choose", None), "__code__", None)
        return code.co_firstlineno if code and self.source.holds(code) else 1


def described(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {' '.join(message.split())[:300]}".rstrip(":. ")


@functools.lru_cache(maxsize=32)
def _module(file: Path, path: str, text: str) -> types.ModuleType:
    module = types.ModuleType(f"golfstat_strategy_{next(_numbers)}")
    module.__file__, sys.modules[module.__name__] = str(file), module  # dataclasses look for their module
    with _explaining(Source(path, "", text), f"{path} cannot be loaded"), _own_neighbours(file.parent):
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _own_neighbours(folder: Path) -> Iterator[None]:
    """Let a file import those beside it, and then forget them: another strategy may have its own of the same names."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            top = name.partition(".")[0]
            if top not in before and ((folder / f"{top}.py").is_file() or (folder / top).is_dir()):
                del sys.modules[name]


@contextmanager
def _explaining(source: Source, failure: str) -> Iterator[None]:
    _being_run.add(source.path)
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the data
            yield
    except (Exception, SystemExit) as error:
        quote = source.quote_for(error)
        cause = str(error).rstrip(".") if isinstance(error, InputError) else described(error)
        raise StrategyError(f"{failure}: {cause}." + (f"\n  {quote}" if quote else "")) from error
    finally:
        _being_run.discard(source.path)
