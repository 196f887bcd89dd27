"""`Seating`: a person, as player 1, at a table of strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from golfstat.coach.calibration import calibration
from golfstat.game.score_card import workings
from golfstat.play.saved_game import SavedGame, SaveFile
from golfstat.rules.model import Rules
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, with_stand_ins
from golfstat.strategies.spec import Spec, builtin_spec

if TYPE_CHECKING:
    from golfstat.play.session import Session


@dataclass(frozen=True)
class Seating:
    table: Table
    seed: int
    save: Path | None  # as the user named it
    file: SaveFile | None = None  # what reads and writes there. One game after another may share it
    resumes: SavedGame | None = None  # the game that was found there

    @property
    def rules(self) -> Rules:
        return self.table.arm.rules

    @property
    def opponents(self) -> tuple[Spec, ...]:
        return self.table.lineup[1:]

    def prepare(self, progress: Progress) -> None:
        """Let any expert among the opponents learn the table, and compile what the game needs."""
        experts_for([(self.rules, self.table.players)] if self.table.seats_experts else [], progress)
        kernels = sorted({spec.kernels(self.rules) for spec in self.table.arm.strategies})
        warm_up({"-".join(["play", self.rules.ending, *kernels]): partial(rehearse, self.table)}, progress)

    def prepare_the_coach(self, progress: Progress) -> None:
        """Let the expert learn this table, and calibrate the coach, behind a progress bar."""
        calibration(self.rules, self.table.players, progress)

    def session(self, tutor: bool = False) -> "Session":
        """The tutor is on if that is asked for here, or if it was on in the saved game."""
        from golfstat.play.session import Session  # it loads numba

        file = self.file or (SaveFile(self.save) if self.save else None)
        session = Session(self.rules, self.opponents, self.seed, file)
        if self.resumes:
            session.restore(self.resumes)
        session.tutor = tutor or session.tutor
        return session


def table_of(rules: Rules, opponents: Sequence[Spec], players: int) -> Table:
    """Refuses a table that cannot be dealt, or an opponent that cannot play at it."""
    rules.packs_for(players)
    strategies = (builtin_spec("ordinary"), *(spec.checked_for(rules, players) for spec in opponents))
    return Table(Arm(name=BASE, rules=rules, strategies=strategies, players=(players,)), players)


def rehearse(table: Table) -> None:
    """Use every kernel that a game at this table needs.

    The games of a family share their kernels, so one is played that no expert has to learn.
    """
    rules = Rules(game="four", holes=1) if table.arm.rules.form.hidden else Rules(ending="final-round", holes=1)
    session = Seating(table_of(rules, [builtin_spec("ordinary")], 2), seed=0, save=None).session()
    session.advance()
    for spec in with_stand_ins(table).arm.strategies:
        if spec.source or not spec.attachment:
            session.game.suggest(spec)
    while not session.game.over:
        session.game.observe(2)
        if session.view.closer or session.view.turn < 2:
            session.hint()
        session.play(session.game.suggest("ordinary"))
    workings(session.review(1).end, {1: "", 2: ""}, rules)
