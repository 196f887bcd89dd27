"""What a run tells whoever is watching. This watcher shows nothing; the command line has one that does."""

from contextlib import AbstractContextManager, nullcontext


class Progress:
    def compiling(self) -> AbstractContextManager[object]:
        return nullcontext()

    def playing(self, games: int) -> AbstractContextManager[object]:
        """`games` counts every table's."""
        return nullcontext()

    def advance(self, games: int, holes: int) -> None:
        """A batch has finished."""
