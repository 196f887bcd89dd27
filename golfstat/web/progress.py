"""Progress that a page can ask about."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager

from golfstat.simulation.progress import Progress

_SETTING_UP = "Setting the table."


class PageProgress(Progress):
    """The progress of one game's preparation. Cancelling it stops any learning at the next stage."""

    def __init__(self) -> None:
        self._announcement = ""
        self.is_cancelled = self.is_finished = False
        self._doing, self._steps, self._done = _SETTING_UP, 0, 0

    @property
    def status(self) -> dict[str, object] | None:
        """What is being done, and the share of it that is finished, if that is known."""
        share = min(self._done / self._steps, 1) if self._steps else None
        return None if self.is_finished else {"doing": self._doing, "share": share}

    def compiling(self) -> AbstractContextManager[object]:
        return self.stage("Compiling what this game needs, which can take a minute. Later games will reuse it.", 0)

    def learning(self, steps: int) -> AbstractContextManager[object]:
        return self.stage(self._announcement, steps)

    def note(self, text: str) -> None:
        """The only note here says what the expert is about to learn, and how long that takes."""
        self._announcement = text

    @contextmanager
    def stage(self, doing: str, steps: int) -> Iterator[None]:
        self._doing, self._steps, self._done = doing, steps, 0
        yield
        self._doing, self._steps = _SETTING_UP, 0

    def advance(self, games: int, holes: int) -> None:
        if self.is_cancelled:
            raise CancelledError
        self._done += games
