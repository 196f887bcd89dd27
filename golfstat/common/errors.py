"""The failures that golfstat explains to its user, and how their messages name an option."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_are_flags = False


class GolfstatError(Exception):
    """A failure whose message is meant to be shown as it is."""


class InputError(GolfstatError):
    """The user's options or files are at fault. Not a ValueError, which pydantic would wrap."""


class NoSuchFigure(InputError, KeyError):
    """A result was asked for a figure that it lacks."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the message in quotes


class StrategyError(InputError):
    """A user's own strategy failed. The message has several lines, to show the code and the position."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. What it had counted is saved in `folder`, and `command` goes on with it."""

    def __init__(self, folder: Path, command: str = "") -> None:
        super().__init__(str(folder))
        self.folder, self.command = folder, command


def option(name: str, value: object = None) -> str:
    """An option as its user types it: `--game nine` in a command, and `game='nine'` in Python."""
    if not _are_flags:
        return name if value is None else f"{name}={value!r}"
    flag = f"--{'no-' if value is False else ''}{name.replace('_', '-')}"
    return flag if value is None or isinstance(value, bool) else f"{flag} {value}"


def option_with(name: str, quoted: str) -> str:
    """An option followed by text that is already in quotes: `--games '1,5'`, or `games='1,5'`."""
    return f"{option(name)}{' ' if _are_flags else '='}{quoted}"


@contextmanager
def options_as_flags() -> Iterator[None]:
    """Make messages name flags, in every thread, while a command runs."""
    global _are_flags
    _are_flags = True
    try:
        yield
    finally:
        _are_flags = False
