"""`WebGame`: a session that is played by clicking.

The session plays ahead to the person's next move. The table shows its events only up to the next *pause*: a peek, or
the end of a hole.
"""

from collections.abc import Callable
from functools import partial

from golfstat.coach import coaching
from golfstat.coach.review import HoleReview, JudgedMove
from golfstat.common.errors import InputError
from golfstat.game import events
from golfstat.game.move import Move
from golfstat.game.wording import SECOND_PERSON
from golfstat.play.controls import Controls
from golfstat.play.prompts import prompt
from golfstat.play.retry import Retry
from golfstat.play.session import YOU, Session

CONTINUE, HINT, TUTOR, INSIST, RETHINK, LEAVE = "continue", "hint", "tutor", "insist", "rethink", "leave"


def retry_target(hole: HoleReview, judged: JudgedMove) -> str:
    return f"retry-{hole.end.hole}-{hole.moves.index(judged)}"


class WebGame:
    def __init__(self, session: Session) -> None:
        self.session, self.rules = session, session.game.rules
        self.names = {YOU: SECOND_PERSON, **session.names}
        self.is_coach_ready = False  # it may have to learn the table while the game is played
        self.hint: coaching.Hint | None = None  # for the decision in hand
        self.stopped: Move | None = None  # a costly move that the tutor has stopped
        self.retry: Retry | None = None  # while there is one, it has the table
        self._controls: Controls | None = None  # once a move has been begun

    @property
    def pause(self) -> events.Event | None:
        """The event that the person must dismiss before the table goes on, if there is one."""
        index = self._index_of_the_pause()
        return None if index is None else self.session.events[index]

    @property
    def shown(self) -> list[events.Event]:
        """The events that the table has reached."""
        index = self._index_of_the_pause()
        return self.session.events[: None if index is None else index + 1]

    @property
    def finished(self) -> list[events.HoleEnded]:
        return [event for event in self.shown if isinstance(event, events.HoleEnded)]

    @property
    def can_be_reviewed(self) -> bool:
        return bool(self.finished)

    @property
    def is_over(self) -> bool:
        return self.session.game.over and not self.pause

    @property
    def controls(self) -> Controls | None:
        """None unless the person is being asked for a move."""
        if self.retry:
            return None if self.retry.tried else self._controls or Controls(self.retry.view)
        if self.pause or self.session.game.current_player != YOU:
            return None
        return self._controls or Controls(self.session.view)

    @property
    def can_hint(self) -> bool:
        return bool(self.controls) and self.is_coach_ready and not self.retry

    @property
    def warning(self) -> str:
        """The tutor's reason for stopping a move, while the person decides whether to insist."""
        return coaching.tutor_warning(self.session.ranking(self.stopped), self.stopped) if self.stopped else ""

    @property
    def retries(self) -> dict[str, JudgedMove]:
        """The costly moves that may be tried again, by target. That is only between holes, and after the game."""
        may = self.is_coach_ready and (isinstance(self.pause, events.HoleEnded) or self.is_over)
        holes = self.session.review_up_to(len(self.finished)).holes if may else []
        return {retry_target(hole, judged): judged for hole in holes for judged in hole.costly}

    def action_of(self, target: str) -> Callable[[], None]:
        """What a click would do. A target that cannot be clicked now raises InputError."""
        controls = None if self.stopped else self.controls
        if controls and (effect := controls.targets.get(target)):
            return partial(self._take_effect, effect)
        if self.retry and target in (RETHINK, LEAVE):
            return partial(self._try_again, self.retry.judged if target == RETHINK else None)
        if target.startswith("retry") and (judged := self.retries.get(target)):
            return partial(self._try_again, judged)
        if target == CONTINUE and self.pause and not self.retry:
            return partial(self.session.mark_seen, len(self.shown))
        if target == TUTOR:
            return self.session.switch_the_tutor
        if target == HINT and self.can_hint:
            return self._give_a_hint
        if target in (INSIST, RETHINK) and self.stopped:
            return partial(self._play, self.stopped) if target == INSIST else self._think_again
        if target == HINT and not self.is_coach_ready:
            raise InputError("The coach is still getting ready. You can play meanwhile.")
        raise InputError(f"You cannot do that now. {prompt(controls) if controls else ''}".strip())

    def _give_a_hint(self) -> None:
        self.hint = self.hint or self.session.hint()

    def _try_again(self, judged: JudgedMove | None) -> None:
        self.retry, self._controls = Retry(self.session, judged) if judged else None, None

    def _think_again(self) -> None:
        self.stopped = self._controls = None

    def _take_effect(self, effect: Move | Controls) -> None:
        if isinstance(effect, Controls):
            self._controls = effect
        elif self.retry:
            self.retry.tried = effect
        elif self.is_coach_ready and self.session.warning_against(effect):
            self.stopped = effect
        else:
            self._play(effect)

    def _play(self, move: Move) -> None:
        self.hint = self.stopped = self._controls = None
        self.session.play(move)

    def _index_of_the_pause(self) -> int | None:
        happened = self.session.events
        return next((index for index in range(self.session.seen, len(happened)) if self._pauses(index)), None)

    def _pauses(self, index: int) -> bool:
        """The last hole's end needs no dismissing, and nor does a look that ends in a choice of swapping."""
        event, is_in_the_last_two = self.session.events[index], index >= len(self.session.events) - 2
        if isinstance(event, events.HoleEnded):
            return not (self.session.game.over and is_in_the_last_two)
        return bool(event.peeked_by(YOU)) and not (isinstance(event, events.Looked) and event.power == "look-swap")
