"""The failures that golfstat explains to its user."""

from pathlib import Path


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
