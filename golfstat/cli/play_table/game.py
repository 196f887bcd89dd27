"""A game in which player 1 is asked, and the rest play by their strategies."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from golfstat.cli.play_table import moves
from golfstat.cli.play_table.screen import Screen
from golfstat.common.files import write_atomically, write_beside
from golfstat.common.text import listed, sentence
from golfstat.engine.actions import SLOT_MASK
from golfstat.engine.hidden import view as hidden
from golfstat.engine.jit import Record
from golfstat.engine.phases import CHOOSING, HOLDING, OPENING
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.engine.transcript import Hole, transcribe
from golfstat.experiments.advise import behind_the_best
from golfstat.experiments.play import Seating
from golfstat.report.advice import in_words, strokes
from golfstat.report.cards import inline
from golfstat.report.export import arm_fields, as_json
from golfstat.rules.prose import describe
from golfstat.strategies.search.adviser import Adviser

_REVIEWED = 3
_YOU = 0


class Game(Stepper):
    def __init__(self, seating: Seating) -> None:
        super().__init__(seating.lineup(), game=1)
        table, self.seating, self.rules = seating.table, seating, seating.table.arm.rules
        names = [
            "P1 (you)",
            *(
                f"P{player} {spec.source.class_name if spec.source else spec.name}"
                for player, spec in enumerate(table.lineup[1:], start=2)
            ),
        ]
        self.screen, self.adviser = Screen(self.rules, names), Adviser(self.rules, table.players, seating.seed)
        self.saved: Path | None = None
        self.holes: list[Hole] = []
        self.decisions: list[tuple[Record, int]] = []  # in this hole: what the person could see, and what they did

    def play(self) -> None:
        screen = self.screen
        screen.say(f"{sentence(self.rules.form.title)}, seed {self.seating.seed}.", "bold")
        screen.say("Slots count row by row from 1, and [3] is a face-down card in slot 3. h gives a hint, and q quits.")
        for heading, text in describe(self.rules, [len(screen.names)]).items():
            if heading in ("Values", "Matches", "Powers"):
                screen.say(text, "dim")
        with suppress(EOFError):
            for hole in transcribe(self, screen.move):
                self.holes.append(hole)
                self._save()
                screen.scores(self.holes, self.table, self.player_at)
                self._review()
            totals = self.holes[-1].totals
            winners = [name for name, total in zip(screen.names, totals, strict=True) if total == min(totals)]
            return screen.say(f"{listed(winners)} {'share the win' if len(winners) > 1 else 'wins'}.", "bold")
        return screen.say(f"\nStopped. --seed {self.seating.seed} deals this game again.")

    def begin_hole(self) -> None:
        super().begin_hole()
        self.decisions.clear()
        self.screen.say(f"\nHole {len(self.holes) + 1}", "bold")
        if self.rules.form.hidden and self.rules.opening_flips:
            seat, slots = self.player_at.index(_YOU), self.rules.form.slots
            self._glimpse([(seat, slot) for slot in range(slots - self.rules.opening_flips, slots)])
        if self.rules.shedding == "snap" and self.player_at[0] != _YOU:  # the first question may come out of turn
            self.screen.table(self.view, self.player_at)

    def ask(self) -> int:
        if self.player_at[self.view["seat"]] != _YOU:
            return super().ask()
        if self.view["phase"] in (OPENING, CHOOSING):
            self.screen.table(self.view, self.player_at)
        if self.move_under_way and self.view["phase"] in (hidden.SNAPS, hidden.CALLING):
            self.screen.move(self.move_under_way)
        action = self._from_the_keyboard()
        if not self.rules.form.hidden and self.view["phase"] != OPENING:
            self.decisions.append((np.array([self.view])[0], action))
        if self.view["phase"] == hidden.USING_POWER and action != hidden.PASS:
            own, theirs = (int(self.view["seat"]), action & SLOT_MASK), hidden.target_of(action)
            self._glimpse(
                {hidden.PEEK: [own], hidden.SPY: [theirs], hidden.LOOK: [own, theirs]}.get(
                    action & hidden.VERB_MASK, []
                )
            )
        return action

    def _from_the_keyboard(self) -> int:
        picked_up = False
        while True:
            typed = self.screen.ask(moves.prompt(self.view, self.rules, picked_up))
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("h", "hint", "?"):
                self.screen.say(self._hint())
            elif typed in ("u", "undo"):
                self.screen.say("You put it back." if picked_up else "Only picking up the pile can be undone.")
                picked_up = False
            elif self.view["phase"] == CHOOSING and typed in ("p", "pile") and self.view["top"] != DOWN:
                picked_up = True
            elif self.allows(action := moves.action_of(typed, self.view, self.rules, self._seat_of, picked_up)):
                return action
            else:
                self.screen.say(
                    "That is not a move here. Type one of the choices below, with a slot that the table shows.",
                    "yellow",
                )

    def _seat_of(self, player: int) -> int:
        return self.player_at.index(player) if player in self.player_at else SLOT_MASK

    def _glimpse(self, places: list[tuple[int, int]]) -> None:
        told = [
            f"{self.screen.names[self.player_at[seat]]}, slot {slot + 1}: "
            f"{self.rules.deck.names[self.table['cards'][seat, slot]]}"
            for seat, slot in places
        ]
        if told:
            self.screen.glimpse("\n".join(told))

    def _hint(self) -> str:
        if self.view["phase"] == OPENING:
            return "Hint: turn up cards in different columns."
        best = next(iter(behind_the_best(self.adviser.losses(self.view, self.adviser.guesses // 2))))
        if self.rules.form.hidden:
            return f"Hint: {moves.hidden_hint(best, self.player_at)}."
        return f"Hint: {self._in_words(self.view, best)}."

    def _in_words(self, view: Record, action: int) -> str:
        return in_words(action, self.rules.deck.names[view["held" if view["phase"] == HOLDING else "top"]])

    def _review(self) -> None:
        slips = []
        for view, action in self.decisions:
            ranked = behind_the_best(self.adviser.losses(view, max(self.adviser.guesses // 4, 50)))
            if (ranked[action].low or 0) > 0:
                slips.append((ranked[action], view, action, next(iter(ranked))))
        if self.decisions:
            basis = f"judged on what you could see, with {self.adviser.policy} players playing on"
            self.screen.say(
                f"Your costliest moves, {basis}:" if slips else f"No move of yours clearly lost strokes, {basis}."
            )
        for loss, view, action, best in sorted(slips, key=lambda slip: -(slip[0].value or 0))[:_REVIEWED]:
            faces = view["faces"][view["seat"], : self.rules.form.slots]
            layout = " ".join(
                inline(
                    ["?" if card == DOWN else self.rules.deck.names[card] for card in faces], self.rules.form.columns
                ).split()
            )
            told = f"you chose to {self._in_words(view, action)}. Better to {self._in_words(view, best)}"
            self.screen.say(f"- With {layout}, {told}, by {strokes(loss)} strokes.")

    def _save(self) -> None:
        if self.seating.save:
            arm = self.seating.table.arm
            holes = [{"arm": arm.name, "game": 1, "rotation": 1} | asdict(hole) for hole in self.holes]
            arms = [arm_fields(arm) | {"strategies": ["you", *arm_fields(arm)["strategies"][1:]]}]
            data = as_json({"seed": self.seating.seed, "arms": arms, "holes": holes}).encode()
            if self.saved:
                write_atomically(self.saved, data)
            else:
                self.saved = write_beside(self.seating.save, data)
                self.screen.say(f"Saving to {self.saved}.")
