"""A session played at the keyboard."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from golfstat.cli.keys import is_allowed, keys_for, read_move
from golfstat.cli.screen import Screen
from golfstat.cli.terminal import TerminalProgress
from golfstat.coach import coaching
from golfstat.coach.review import JudgedMove
from golfstat.common.errors import InputError
from golfstat.common.text import command_line, sentence
from golfstat.game import events
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.wording import Commentary, spoken
from golfstat.play.controls import PILE, Controls
from golfstat.play.prompts import prompt
from golfstat.play.retry import Retry
from golfstat.play.seating import Seating
from golfstat.play.session import YOU
from golfstat.rules.prose import describe

_RULES_NOT_READ_OUT = ("Cards", "Deal", "Turn", "Running out")  # the table and the prompts show these
_NO_MOVE = "That is not a move here. Type one of the choices below, with a slot that the table shows."
_SECONDS_TO_SNAP = 2
_HINT, _AGAIN = ("h", "hint", "?"), ("a", "again")
_MID_TURN = ("holding", "power", "deciding", "giving")  # phases in which the person's turn is not yet told


def play_in_the_terminal(seating: Seating, tutor: bool) -> None:
    if seating.resumes and seating.resumes.is_over:
        advice = "Choose another --save, or add --web to review it."
        raise InputError(f"{seating.save} already exists, and its game is over. {advice}")
    seating.prepare(TerminalProgress())
    TerminalGame(seating, tutor).play()


class TerminalGame:
    def __init__(self, seating: Seating, tutor: bool = False) -> None:
        self.session, self.rules = seating.session(tutor), seating.rules
        self.screen = Screen(self.rules, [f"P{YOU} (you)", *self.session.names.values()])
        self._seating = seating
        self._typed_ahead = ""  # an answer to the tutor that is meant for the next question
        self._finished: list[events.HoleEnded] = []
        self._commentary = Commentary(self.rules, self.screen.names)
        self._untold: list[events.Event] = []  # the moves since the person was last asked to begin something
        self._to_retry: list[JudgedMove] = []  # costliest first
        self._waits_for_a_snap = not self.screen.can_wait_briefly
        self._shown = 0  # of the session's events
        self._last_move, self._has_seen_the_table = "", False

    def play(self) -> None:
        screen, game = self.screen, self.session.game
        screen.say(f"{sentence(self.rules.form.title)}, seed {game.seed}.", "bold")
        screen.say("Slots count row by row from 1, and [3] is a face-down card in slot 3.")
        screen.say("h gives a hint, t turns the tutor on or off, and q quits.")
        if self.rules.shedding == "snap" and screen.can_wait_briefly:
            screen.say(f"After each discard you have {_SECONDS_TO_SNAP} seconds to snap. w makes it wait for you.")
        for heading, text in describe(self.rules, [game.players]).items():
            if heading not in _RULES_NOT_READ_OUT:
                screen.say(text, "dim")
        self.session.advance()
        self._shown = self._skip_the_earlier_holes()
        if file := self.session.file:
            screen.say(f"{'Going on with the game in' if self._seating.resumes else 'Saving to'} {file.path}.")
        with suppress(EOFError):
            self._show_new_events()
            while not game.over:
                self.session.play(self._ask(self.session.view))
                self._show_new_events()
            if file and (fault := file.ensure_saved()):
                screen.say(fault)
            self._offer_the_costly_moves()
            return
        if not file:
            screen.say(f"\nStopped. --seed {game.seed} deals this game again.")
        elif fault := file.ensure_saved():
            screen.say(f"\nStopped. {fault}")
        else:
            screen.say(f"\nStopped. To go on, run: {command_line(['play', '--save', file.path])}")

    def _skip_the_earlier_holes(self) -> int:
        """Where in the events to start showing a game. One that is resumed starts from the hole in play."""
        if not self._seating.resumes:
            return 0
        happened = self.session.events
        self._finished = [event for event in happened if isinstance(event, events.HoleEnded)]
        if self._finished:
            self.screen.scores(self._finished)
        return max(index for index, event in enumerate(happened) if isinstance(event, events.HoleStarted))

    def _show_new_events(self) -> None:
        if warning := self.session.take_warning():
            self.screen.say(warning, "yellow")
        for event in self.session.events[self._shown :]:
            self._shown += 1
            match event:
                case events.HoleStarted():
                    self._begin_hole(event)
                case events.StarterChosen():
                    self.screen.say(self._commentary.of(event))
                case events.HoleEnded():
                    self._end_hole(event)
                case events.GameEnded():
                    self.screen.say(self._commentary.of(event), "bold")
                    self.screen.game_review(self.session.review_up_to(len(self._finished)))
                case events.Flipped(is_a_turn=False) if not (self._untold or self._last_move):
                    pass  # the table shows the opening flips
                case _:
                    self._untold.append(event)
            if (cards := event.peeked_by(YOU)) and self._shown > self.session.seen:
                self.screen.glimpse({place: card.name for place, card in cards.items()})
                self.session.mark_seen(self._shown)

    def _begin_hole(self, deal: events.HoleStarted) -> None:
        self._last_move, self._has_seen_the_table = "", False
        self.screen.say(f"\nHole {deal.hole}", "bold")

    def _end_hole(self, end: events.HoleEnded) -> None:
        self._tell_new_moves()
        self._finished.append(end)
        self.screen.scores(self._finished)
        self._seating.prepare_the_coach(TerminalProgress())
        self.screen.hole_review(self.session.review(end.hole))
        self._to_retry = self.session.review(end.hole).costly
        if self._to_retry and not self.session.game.over:
            self.screen.say("At any prompt, [a] lets you try those positions again.", "cyan")
        self.session.mark_seen(self._shown)

    def _tell_new_moves(self) -> None:
        """Each player's moves go on a line of their own."""
        for _, moves in itertools.groupby(self._untold, lambda event: getattr(event, "player", None)):
            first, *rest = moves
            told = rest if rest and isinstance(first, events.Drew) else [first, *rest]  # keeping a card implies a draw
            self._last_move = " ".join(map(self._commentary.of, told))
            self.screen.say(self._last_move)
        self._untold = []

    def _ask(self, view: View) -> Move:
        if view.phase not in _MID_TURN:
            self._tell_new_moves()
        if view.phase in ("opening", "choosing", "calling") or not self._has_seen_the_table:
            self.screen.table(view, self._last_move)
            self._has_seen_the_table = True
        if view.phase == "snapping" and view.top and not self._waits_for_a_snap:
            question = f"Snap the {spoken(view.top, self.rules)}? Press Enter to stop the clock."
            if (typed := self.screen.ask_briefly(question, _SECONDS_TO_SNAP)) is None:
                return Move.skip()
            self._typed_ahead = typed
        while not self._tutor_allows(move := self._read_a_move(view, self._obey)):
            pass
        return move

    def _read_a_move(self, view: View, obey: Callable[[str], bool]) -> Move:
        """Ask until the answer is a legal move. `obey` carries out any other order, and says whether it was one."""
        picked_up = False
        while True:
            question = f"{prompt(Controls(view, (PILE,) if picked_up else ()))}\n{keys_for(view, picked_up)}"
            typed, self._typed_ahead = self._typed_ahead or self.screen.ask(question), ""
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("u", "undo"):
                self.screen.say("You put it back." if picked_up else "Only picking up the pile can be undone.")
                picked_up = False
            elif view.phase == "choosing" and typed in ("p", "pile") and view.top:
                picked_up = True
            elif obey(typed):
                pass
            elif (move := read_move(typed, view, picked_up)) and is_allowed(view, move):
                return move
            else:
                self.screen.say(_NO_MOVE, "yellow")

    def _obey(self, typed: str) -> bool:
        if typed in _HINT:
            self._hint()
        elif typed in ("t", "tutor"):
            self.session.switch_the_tutor()
            self.screen.say("The tutor will stop a costly move." if self.session.tutor else "The tutor is off.")
        elif typed in ("w", "wait") and self.screen.can_wait_briefly:
            self._waits_for_a_snap = not self._waits_for_a_snap
            self.screen.say(f"The table will {'wait' if self._waits_for_a_snap else 'not wait'} for you to snap.")
        elif typed in _AGAIN and self._to_retry:
            self._retry()
            self.screen.say("\nBack to the game.", "bold")
            self.screen.table(self.session.view, self._last_move)
        else:
            return False
        return True

    def _offer_the_costly_moves(self) -> None:
        self._to_retry = self.session.review_up_to(len(self._finished)).costly
        with suppress(EOFError):
            if self._to_retry and self.screen.ask("[a] tries your costliest moves again. Enter ends.") in _AGAIN:
                self._retry()

    def _retry(self) -> None:
        """Set up each costly position in turn, until the person has had enough."""
        with suppress(EOFError):
            while self._to_retry:
                retry = Retry(self.session, self._to_retry[0])
                self.screen.say(f"\n{retry.title} [q] leaves it.", "bold")
                self.screen.table(retry.view, "", with_seen_cards=True)
                self.screen.say(retry.verdict(self._read_a_move(retry.view, partial(self._obey_in_a_retry, retry))))
                typed = self.screen.ask("[a] tries another move, [n] the next position, and Enter goes back.")
                if typed not in ("a", "n"):
                    return
                self._to_retry = self._to_retry[typed == "n" :]

    def _obey_in_a_retry(self, retry: Retry, typed: str) -> bool:
        if is_a_hint := typed in _HINT:
            self.screen.say(coaching.verdict(retry.judged))
        return is_a_hint

    def _tutor_allows(self, move: Move) -> bool:
        if not self.session.tutor:
            return True
        self._seating.prepare_the_coach(TerminalProgress())
        warning = self.session.warning_against(move)
        question = (
            f"Tutor: {warning} [y] plays it anyway. Or type another move, [h] for a hint, or Enter to think again."
        )
        answer = self.screen.ask(question) if warning else "y"
        self._typed_ahead = "" if answer in ("y", "yes", "n", "no") else answer
        return answer in ("y", "yes")

    def _hint(self) -> None:
        self._seating.prepare_the_coach(TerminalProgress())
        self.screen.hint(self.session.hint())
