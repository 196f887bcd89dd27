"""`Progress`: the hooks by which a run reports its progress. They do nothing unless they are overridden."""

import warnings
from contextlib import AbstractContextManager, nullcontext

_WARNING = "Warning: "


class Progress:
    def compiling(self) -> AbstractContextManager[object]:
        return nullcontext()

    def playing(self, games: int) -> AbstractContextManager[object]:
        """Show progress while a run plays. `games` is the total over all its tables."""
        return nullcontext()

    def stage(self, doing: str, steps: int) -> AbstractContextManager[object]:
        """Show progress through other work. `advance` then counts these steps as its games."""
        return self.playing(steps)

    def learning(self, steps: int) -> AbstractContextManager[object]:
        """Show progress while experts practise."""
        return self.stage("Learning", steps)

    def expect(self, games: int) -> None:
        """Called when a run to a precision has a new forecast of its length."""

    def advance(self, games: int, holes: int) -> None:
        """Called when a batch has finished."""

    def note(self, text: str) -> None:
        """Tell the user something that they might not expect."""


class WarningProgress(Progress):
    """Turns the notes that are warnings into Python's own."""

    def note(self, text: str) -> None:
        if text.startswith(_WARNING):
            warnings.warn(text.removeprefix(_WARNING), stacklevel=2)
