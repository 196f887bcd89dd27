"""A session played at the keyboard."""

from collections.abc import Sequence
from contextlib import suppress

from golfstat.cli.play_table.prompts import prompt, read_move
from golfstat.cli.play_table.screen import Screen
from golfstat.cli.progress import TerminalProgress
from golfstat.common.text import listed, sentence
from golfstat.experiments.play import Seating
from golfstat.game import events, wording
from golfstat.game.drawing import EMPTY, inline
from golfstat.game.move import Move
from golfstat.game.session import YOU, Mistake
from golfstat.game.turns import UNSEEN, TurnLog
from golfstat.game.view import View
from golfstat.report.advice import strokes
from golfstat.rules.parse_layout import FACE_DOWN
from golfstat.rules.prose import describe

_MOST_REVIEWED = 3
_ONLOOKER = 0  # moves are told as somebody who is not playing sees them, so the person must remember their own cards
_RULES_NOT_READ_OUT = ("Cards", "Deal", "Turn", "Running out")  # the table and the prompts show these
_MID_TURN = ("holding", "power", "deciding", "giving")  # phases in which the person's turn is not yet told


class TerminalGame:
    def __init__(self, seating: Seating) -> None:
        self.session, self.rules = seating.session(), seating.table.arm.rules
        opponents = self.session.opponents.items()
        names = [f"P{player} {spec.source.class_name if spec.source else spec.name}" for player, spec in opponents]
        self.screen = Screen(self.rules, [f"P{YOU} (you)", *names])
        self._seating, self._wants_saving = seating, seating.save is not None
        self._finished: list[events.HoleEnded] = []
        self._deal: events.HoleStarted
        self._events: list[events.Event] = []  # since the deal
        self._lines_told, self._last_move, self._has_seen_the_table = 0, "", False

    def play(self) -> None:
        screen, game = self.screen, self.session.game
        screen.say(f"{sentence(self.rules.form.title)}, seed {game.seed}.", "bold")
        screen.say("Slots count row by row from 1, and [3] is a face-down card in slot 3. h gives a hint, and q quits.")
        for heading, text in describe(self.rules, [game.players]).items():
            if heading not in _RULES_NOT_READ_OUT:
                screen.say(text, "dim")
        with suppress(EOFError):
            self._show(self.session.advance())
            while not game.over:
                self._show(self.session.play(self._ask(self.session.view)))
            return
        screen.say(f"\nStopped. --seed {game.seed} deals this game again.")
        if self._wants_saving and not self.session.saved:
            screen.say("No hole was finished, so nothing was saved.")

    def _show(self, happened: Sequence[events.Event]) -> None:
        for event in happened:
            self._events.append(event)
            match event:
                case events.HoleStarted():
                    self._begin_hole(event)
                case events.Looked(player, _, cards) if player == YOU:
                    self.screen.glimpse({place: card.name for place, card in cards.items() if card})
                case events.StarterChosen((starter, *_)):
                    self.screen.say(f"{self.screen.names[starter]} shows the highest sum, and moves first.")
                case events.HoleEnded():
                    self._end_hole(event)
                case events.GameEnded(_, winners):
                    names = listed(self.screen.names[player] for player in winners)
                    self.screen.say(f"{names} {'share the win' if len(winners) > 1 else 'wins'}.", "bold")

    def _begin_hole(self, deal: events.HoleStarted) -> None:
        self._deal, self._events = deal, []
        self._lines_told, self._last_move, self._has_seen_the_table = 0, "", False
        self.screen.say(f"\nHole {deal.hole}", "bold")
        if deal.peeked:
            self.screen.glimpse({(YOU, slot): card.name for slot, card in deal.layouts[YOU].items() if card})

    def _end_hole(self, end: events.HoleEnded) -> None:
        self._tell_new_moves()
        self._finished.append(end)
        self.screen.scores(self._finished)
        if self.session.saved and end.hole == 1:
            self.screen.say(f"Saving to {self.session.saved}.")
        self._review(end.hole)

    def _tell_new_moves(self) -> None:
        lines, seen = [], [event.seen_by(_ONLOOKER) for event in self._events]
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
            typed = self.screen.ask(prompt(view, picked_up))
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("h", "hint", "?"):
                self.screen.say(f"Hint: {self._hint(view)}.")
            elif typed in ("u", "undo"):
                self.screen.say("You put it back." if picked_up else "Only picking up the pile can be undone.")
                picked_up = False
            elif view.phase == "choosing" and typed in ("p", "pile") and view.top:
                picked_up = True
            elif (move := read_move(typed, view, picked_up)) and self.session.game.allows(move):
                return move
            else:
                self.screen.say(
                    "That is not a move here. Type one of the choices below, with a slot that the table shows.",
                    "yellow",
                )

    def _hint(self, view: View) -> str:
        self._seating.prepare_the_adviser(TerminalProgress())
        move = self.session.hint()
        return f"turn up slot {move.slot}" if view.phase == "opening" else _advised(move, view)

    def _review(self, hole: int) -> None:
        self._seating.prepare_the_adviser(TerminalProgress())
        mistakes = self.session.review(hole)
        basis = f"judged on what you could see, with {self.session.adviser.policy} players playing on"
        if mistakes:
            self.screen.say(f"Your costliest moves, {basis}:")
            for mistake in mistakes[:_MOST_REVIEWED]:
                self.screen.say(f"- {_in_words(mistake)}")
        elif mistakes is not None:
            self.screen.say(f"No move of yours clearly lost strokes, {basis}.")


def _advised(move: Move, view: View) -> str:
    card = view.drawn or view.top
    return wording.advised(move, card.name if card else UNSEEN, view.rules, has_drawn=bool(view.drawn))


def _in_words(mistake: Mistake) -> str:
    view = mistake.view
    names = {slot: card.name if card else FACE_DOWN for slot, card in view.layout.items()}
    faces = [names.get(slot, EMPTY) for slot in range(1, view.rules.form.slots + 1)]
    layout = " ".join(inline(faces, view.rules.form.columns).split())
    chosen = f"On your turn {mistake.turn}, with {layout}, you chose to {_advised(mistake.move, view)}."
    return f"{chosen} Better to {_advised(mistake.best, view)}, by {strokes(mistake.loss)} strokes."
