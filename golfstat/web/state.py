"""`TableState`: the one game that every tab shows, and the slow work of preparing it."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from golfstat.common.errors import InputError
from golfstat.common.files import reason_and_file
from golfstat.play.seating import Seating, rehearse
from golfstat.runs.plan import read_seed
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.web.setup_form import SetupForm

if TYPE_CHECKING:
    from golfstat.web.web_game import WebGame


_SETTING_UP = "Setting the table."

ReportFailure = Callable[[Exception], object]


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

    def advance(self, steps: int, holes: int) -> None:
        if self.is_cancelled:
            raise CancelledError
        self._done += steps


class StaleError(InputError):
    """A request came from a page that no longer shows the game as it is."""


class TableState:
    """Hold `lock` to read or change it."""

    def __init__(self, seating: Seating, tutor: bool, report_failure: ReportFailure) -> None:
        self.lock = threading.RLock()
        self.seating, self.tutor = seating, tutor  # of the latest game, or else from the command line
        self.game: WebGame | None = None
        self.earlier_games: list[WebGame] = []  # those that have a review
        self.progress: PageProgress | None = None  # None until a game is asked for
        self.deals = 0  # how many games have been asked for
        self.notice = ""  # about the last change
        self.id = secrets.token_hex(8)  # it is new after each change, and after a restart
        self._from_the_command_line = seating.table
        self._report_failure, self._background = report_failure, InProcess()
        if seating.resumes:
            self._start()

    def close(self) -> None:
        if self.progress:
            self.progress.is_cancelled = True
        self._background.shutdown()

    def form(self, answers: Mapping[str, str]) -> SetupForm:
        return SetupForm(self.seating.table, self._from_the_command_line, answers)

    def new_game(self, state_id: str, answers: Mapping[str, str], tutor: bool) -> None:
        """Only the first game has the command line's seed. A saved game that gives way is kept beside its file."""
        self._refuse_if_stale(state_id)
        form = self.form(answers)
        form.refuse_other_answers()
        table, file = form.table(), self.seating.file
        try:
            copy = file.set_aside() if file else None
        except OSError as error:
            raise InputError(
                f"The last game is not saved: {reason_and_file(error)}. It stays on the table until it can be."
            ) from error
        if self.game and self.game.can_be_reviewed:
            self.earlier_games.append(self.game)
        seed = read_seed(None) if self.progress else self.seating.seed
        self.seating, self.tutor = replace(self.seating, table=table, seed=seed, resumes=None), tutor
        self._mark_changed(f"Your last game is kept as {copy.name}." if copy else "")
        self._start()

    def click(self, state_id: str, target: str) -> None:
        self._refuse_if_stale(state_id)
        if not self.game:
            raise InputError("No game is being played.")
        self._play(self.game, self.game.action_of(target), notice="")

    def _refuse_if_stale(self, state_id: str) -> None:
        if state_id != self.id:
            raise StaleError("The game had already moved on, so that did nothing. This is the table as it is now.")

    def _mark_changed(self, notice: str) -> None:
        self.id, self.notice = secrets.token_hex(8), notice

    def _fail(self, error: Exception) -> None:
        """A failure's own message may hold the seed or an opponent's cards, so only the terminal gets that."""
        self._report_failure(error)
        self._mark_changed("Something failed. The terminal in which golfstat runs says what.")

    def _play(self, game: "WebGame", action: Callable[[], object], notice: str) -> None:
        try:
            action()
        except Exception as error:
            self._fail(error)
        else:
            self._mark_changed(game.session.take_warning() or notice)
        self.tutor = game.session.tutor

    def _start(self) -> None:
        if self.progress:
            self.progress.is_cancelled = True
        self.game, self.progress, self.deals = None, PageProgress(), self.deals + 1
        self._background.submit(self._prepare, self.seating, self.progress)

    def _prepare(self, seating: Seating, progress: PageProgress) -> None:
        """Deal as soon as the opponents are ready. The coach may go on learning while the game is played."""
        try:
            seating.prepare(progress)
            rehearse(seating.table)  # this loads the kernels, so that no click waits for one
            game = self._deal(seating, progress)
            seating.prepare_the_coach(progress)
            game.is_coach_ready = True
        except Exception as error:
            with self.lock:
                if not progress.is_cancelled:
                    self._fail(error)
        finally:
            progress.is_finished = True

    def _deal(self, seating: Seating, progress: PageProgress) -> "WebGame":
        from golfstat.web.web_game import WebGame  # it loads numba

        game = WebGame(seating.session(self.tutor))
        with self.lock:
            if progress.is_cancelled:
                raise CancelledError
            self.game = game
            self._play(game, game.session.advance, self.notice)
        return game
