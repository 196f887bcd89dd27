"""`Session`: a person's game against strategies, with hints, a review and saving. It never waits for input."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.common.errors import InputError
from golfstat.common.files import write_atomically, write_beside
from golfstat.common.json_output import as_json
from golfstat.game.events import Event, HoleEnded
from golfstat.game.game import Game
from golfstat.game.move import Move
from golfstat.game.move_ranking import first_choice, is_clearly_worse, loss_to_the_first_choice, rank_moves
from golfstat.game.view import View
from golfstat.rules.model import Rules
from golfstat.runs.plan import BASE
from golfstat.strategies.search.adviser import Adviser
from golfstat.strategies.spec import Spec

YOU = 1


class Decision(NamedTuple):
    view: View
    move: Move


class Mistake(NamedTuple):
    view: View
    move: Move
    best: Move
    loss: Estimate  # in strokes

    @property
    def turn(self) -> int:
        """Which of the person's turns in the hole it was, from 1."""
        return self.view.turn // len(self.view.totals) + 1


class Session:
    """The person is player 1. Call `advance` once to begin, and then `play` with each of their moves."""

    def __init__(self, rules: Rules, opponents: Sequence[Spec], seed: int, save: Path | None = None) -> None:
        self.game = Game(len(opponents) + 1, seed, rules=rules)
        self.opponents = dict(enumerate(opponents, start=YOU + 1))
        self.saved: Path | None = None  # the file, once a hole has been written
        self._save_to, self._events_told = save, 0
        self._decisions: list[Decision] = []

    @cached_property
    def adviser(self) -> Adviser:
        """It is made for the first hint or review, since the expert may then have to learn the table."""
        return Adviser(self.game.rules, self.game.players, self.game.seed)

    @property
    def view(self) -> View:
        return self.game.observe(YOU)

    def advance(self) -> list[Event]:
        """Let the others play until the person is to move or the game is over. Returns what the person newly saw."""
        while (player := self.game.current_player) in self.opponents:
            self._apply(self.game.suggest(self.opponents[player]))
        events = self.game.events(YOU)[self._events_told :]
        self._events_told += len(events)
        return events

    def play(self, move: Move) -> list[Event]:
        """Make the person's move, and `advance`. An illegal move raises InputError and changes nothing."""
        view = self._view_to_move()
        self._apply(move)
        if view.phase != "opening" and not view.rules.form.hidden:
            self._decisions.append(Decision(view, move))
        return self.advance()

    def hint(self) -> Move:
        view = self._view_to_move()
        if view.rules.form.hidden:
            return next(iter(rank_moves(self.adviser, view, self.adviser.guesses // 2)))
        return first_choice(self.adviser, view)

    def review(self, hole: int) -> list[Mistake] | None:
        """The person's moves in a hole that clearly lost strokes, costliest first. None if no move can be judged."""
        decisions = [decision for decision in self._decisions if decision.view.hole == hole]
        mistakes = []
        for view, move in decisions:
            loss = loss_to_the_first_choice(self.adviser, view, move, self.adviser.guesses // 2)
            if is_clearly_worse(loss):
                mistakes.append(Mistake(view, move, first_choice(self.adviser, view), loss))
        return sorted(mistakes, key=lambda mistake: -(mistake.loss.value or 0)) if decisions else None

    def _apply(self, move: Move) -> None:
        if any(isinstance(event, HoleEnded) for event in self.game.apply(move)):
            self._save()

    def _view_to_move(self) -> View:
        if self.game.current_player != YOU:
            raise InputError("It is not your move.")
        return self.view

    def _save(self) -> None:
        """Write the finished holes as replay's JSON."""
        if not self._save_to:
            return
        strategies = ["you", *(spec.label for spec in self.opponents.values())]
        arm = {"name": BASE, "rules": self.game.rules.model_dump(), "strategies": strategies}
        holes = [{"arm": BASE, "game": 1, "rotation": 1} | asdict(hole) for hole in self.game.transcript()]
        data = as_json({"seed": self.game.seed, "arms": [arm], "holes": holes}).encode()
        if self.saved:
            write_atomically(self.saved, data)
        else:
            self.saved = write_beside(self._save_to, data)
