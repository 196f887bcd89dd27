"""`Progress`: the hooks by which a command tells of its work. In Python only its warnings are heard."""

import inspect
import itertools
import traceback
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext


class Progress:
    def busy(self, doing: str) -> AbstractContextManager[object]:
        """Show that work of an unknown length is going on."""
        return nullcontext()

    def compiling(self) -> AbstractContextManager[object]:
        return nullcontext()

    def stage(self, doing: str, steps: int) -> AbstractContextManager[object]:
        """Show progress through some work. When a run plays, its steps are the games at all its tables."""
        return nullcontext()

    def learning(self, steps: int) -> AbstractContextManager[object]:
        """Show progress while experts practise."""
        return self.stage("Learning", steps)

    def expect(self, games: int) -> None:
        """Called when a run to a precision has a new forecast of its length."""

    def advance(self, steps: int, holes: int) -> None:
        """Called when a batch has finished."""

    def note(self, text: str) -> None:
        """Tell the user something that they might not expect."""

    def warn(self, *texts: str) -> None:
        """Each warning is laid at the door of the code that called golfstat."""
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe()))
        depth = len(list(itertools.takewhile(lambda name: name.startswith("golfstat."), modules)))
        for text in texts:
            warnings.warn(text, stacklevel=depth + 1)

    def warn_of_the_answer(self, texts: Sequence[str]) -> None:
        """A front end that shows the answer shows these with it instead."""
        self.warn(*texts)
