"""A session played at the keyboard."""

from contextlib import suppress

from golfstat.cli.play_table.prompts import prompt, read_move
from golfstat.cli.play_table.screen import Screen
from golfstat.cli.progress import TerminalProgress
from golfstat.common.text import command_line, listed, sentence
from golfstat.experiments.play import Seating
from golfstat.game import events, wording
from golfstat.game.commentary import ONLOOKER
from golfstat.game.move import Move
from golfstat.game.session import YOU
from golfstat.game.turns import TurnLog
from golfstat.game.view import View
from golfstat.report import coaching
from golfstat.rules.prose import describe

_RULES_NOT_READ_OUT = ("Cards", "Deal", "Turn", "Running out")  # the table and the prompts show these
_MID_TURN = ("holding", "power", "deciding", "giving")  # phases in which the person's turn is not yet told


class TerminalGame:
    def __init__(self, seating: Seating, tutor: bool = False) -> None:
        self.session, self.rules = seating.session(tutor), seating.rules
        self.screen = Screen(self.rules, [f"P{YOU} (you)", *self.session.names.values()])
        self._seating = seating
        self._typed_ahead = ""  # an answer to the tutor that is meant for the next question
        self._finished: list[events.HoleEnded] = []
        self._deal: events.HoleStarted
        self._events: list[events.Event] = []  # since the deal
        self._shown = 0  # of the session's events
        self._lines_told, self._last_move, self._has_seen_the_table = 0, "", False

    def play(self) -> None:
        screen, game = self.screen, self.session.game
        screen.say(f"{sentence(self.rules.form.title)}, seed {game.seed}.", "bold")
        tutor = " t turns the tutor on or off," if self.session.has_a_coach else ""
        screen.say("Slots count row by row from 1, and [3] is a face-down card in slot 3.")
        screen.say(f"h gives a hint,{tutor} and q quits.")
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
            self._events.append(event)
            match event:
                case events.HoleStarted():
                    self._begin_hole(event)
                case events.StarterChosen((starter, *_)):
                    self.screen.say(f"{self.screen.names[starter]} shows the highest sum, and moves first.")
                case events.HoleEnded():
                    self._end_hole(event)
                case events.GameEnded(_, winners):
                    names = listed(self.screen.names[player] for player in winners)
                    self.screen.say(f"{names} {'share the win' if len(winners) > 1 else 'wins'}.", "bold")
                    if self.session.has_a_coach:
                        self.screen.game_review(self.session.review_up_to(len(self._finished)))
            if (cards := event.peeked_by(YOU)) and self._shown > self.session.seen:
                self.screen.glimpse({place: card.name for place, card in cards.items()})
                self.session.mark_seen(self._shown)

    def _begin_hole(self, deal: events.HoleStarted) -> None:
        self._deal, self._events = deal, []
        self._lines_told, self._last_move, self._has_seen_the_table = 0, "", False
        self.screen.say(f"\nHole {deal.hole}", "bold")

    def _end_hole(self, end: events.HoleEnded) -> None:
        self._tell_new_moves()
        self._finished.append(end)
        self.screen.scores(self._finished)
        if self.session.has_a_coach:
            self._seating.prepare_the_coach(TerminalProgress())
            self.screen.hole_review(self.session.review(end.hole))
        self.session.mark_seen(self._shown)

    def _tell_new_moves(self) -> None:
        lines, seen = [], [event.seen_by(ONLOOKER) for event in self._events]
        went_out = {
            len(TurnLog(self._deal, seen[:at]).turns): f"{self.screen.names[event.player]} went out."
            for at, event in enumerate(seen)
            if isinstance(event, events.WentOut)
        }
        for number, turn in enumerate(TurnLog(self._deal, seen).turns, start=1):
            self._last_move = f"{self.screen.names[turn.player]} {wording.told(turn, self.rules)}."
            lines += [self._last_move, *(f"  {line}" for line in wording.aftermath(turn))]
            lines += [went_out[number]] if number in went_out else []
        for line in lines[self._lines_told :]:
            self.screen.say(line)
        self._lines_told = len(lines)

    def _ask(self, view: View) -> Move:
        if view.phase not in _MID_TURN:
            self._tell_new_moves()
        if view.phase in ("opening", "choosing", "calling") or not self._has_seen_the_table:
            self.screen.table(view, self._last_move)
            self._has_seen_the_table = True
        picked_up = False
        while True:
            typed, self._typed_ahead = self._typed_ahead or self.screen.ask(prompt(view, picked_up)), ""
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("h", "hint", "?"):
                self._hint()
            elif typed in ("t", "tutor") and self.session.has_a_coach:
                self.session.switch_the_tutor()
                self.screen.say("The tutor will stop a costly move." if self.session.tutor else "The tutor is off.")
            elif typed in ("u", "undo"):
                self.screen.say("You put it back." if picked_up else "Only picking up the pile can be undone.")
                picked_up = False
            elif view.phase == "choosing" and typed in ("p", "pile") and view.top:
                picked_up = True
            elif (move := read_move(typed, view, picked_up)) and self.session.game.allows(move):
                if self._tutor_allows(move):
                    return move
                picked_up = False
            else:
                self.screen.say(
                    "That is not a move here. Type one of the choices below, with a slot that the table shows.",
                    "yellow",
                )

    def _tutor_allows(self, move: Move) -> bool:
        if not self.session.tutor:
            return True
        self._seating.prepare_the_coach(TerminalProgress())
        warning = coaching.tutor_warning(self.session.ranking(), move)
        question = (
            f"Tutor: {warning} [y] plays it anyway. Or type another move, [h] for a hint, or Enter to think again."
        )
        answer = self.screen.ask(question) if warning else "y"
        self._typed_ahead = "" if answer in ("y", "yes", "n", "no") else answer
        return answer in ("y", "yes")

    def _hint(self) -> None:
        self._seating.prepare_the_coach(TerminalProgress())
        self.screen.hint(coaching.hint_for(self.session))
