"""Seat a person, as player 1, at a table of strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder
from golfstat.experiments.options import read_specs
from golfstat.experiments.parse_numbers import read_one_table
from golfstat.game.saved_game import SavedGame, SaveFile
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.runs.seed import read_seed
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, with_stand_ins
from golfstat.strategies.catalog import STRATEGIES
from golfstat.strategies.spec import Spec, builtin_spec

if TYPE_CHECKING:
    from golfstat.game.session import Session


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
        """Let the expert learn this table behind a progress bar, if the coach will need that."""
        if self.rules.form.family.has_an_expert:
            experts_for([(self.rules, self.table.players)], progress)

    def session(self, tutor: bool = False) -> "Session":
        """The tutor is on if that is asked for here, or if it was on in the saved game."""
        from golfstat.game.session import Session  # it loads numba

        file = self.file or (SaveFile(self.save) if self.save else None)
        session = Session(self.rules, self.opponents, self.seed, file)
        if self.resumes:
            session.restore(self.resumes)
        session.tutor = (tutor or session.tutor) and session.has_a_coach
        return session


def set_table(
    *,
    players: int | str | None = None,
    strategy: str | Sequence[str] | None = None,
    seed: int | str | None = None,
    save: Path | None = None,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Seating:
    """A table that is ready to play. If `save` holds an unfinished game, it is that game's table."""
    seating = read_seating(players=players, strategy=strategy, seed=seed, save=save, **options)
    if seating.resumes and seating.resumes.is_over:
        raise InputError(
            f"{save} already exists, and its game is over. Choose another --save, or add --web to review it."
        )
    seating.prepare(progress or Progress())
    return seating


def read_seating(
    *,
    players: int | str | None = None,
    strategy: str | Sequence[str] | None = None,
    seed: int | str | None = None,
    save: Path | None = None,
    **options: Unpack[RuleOptions],
) -> Seating:
    """The table that the options ask for, or that of the game in `save`. Nothing is compiled yet."""
    rules, opponents = Rules(**chosen_settings(options)), read_specs(strategy)
    size = read_one_table(len(opponents) + 1 if players is None else players)
    if len(opponents) not in (1, size - 1):
        raise InputError(f"{len(opponents)} strategies were given for {size - 1} opponents. Give one, or one for each.")
    table, seed = table_of(rules, opponents, size), read_seed(seed)
    if save is None:
        return Seating(table, seed, None)
    make_writable_folder(save.parent)
    file = SaveFile(save)
    if not save.exists():
        return Seating(table, seed, save, file)
    saved = file.read()
    opponents = tuple(_saved_opponent(label, opponents, save) for label in saved.opponents)
    return Seating(table_of(saved.rules, opponents, len(opponents) + 1), saved.seed, save, file, saved)


def table_of(rules: Rules, opponents: Sequence[Spec], players: int) -> Table:
    """Refuses a table that cannot be dealt, or an opponent that cannot play at it."""
    rules.packs_for(players)
    for spec in opponents:
        spec.refuse_idle_habits([rules])
        spec.refuse_if_unfit(rules, players)
    arm = Arm(name=BASE, rules=rules, strategies=(builtin_spec("ordinary"), *opponents), players=(players,))
    return Table(arm, players)


def _saved_opponent(label: str, given: Sequence[Spec], save: Path) -> Spec:
    """A saved game never runs a Python file that the user has not named again."""
    name, _, parameters = label.partition(":")
    if spec := next((spec for spec in given if spec.label == label), None):
        return spec
    if name not in STRATEGIES:
        raise InputError(f"The game in {save} is against a strategy of your own. To go on, add: --strategy {label}")
    return builtin_spec(name, parameters)


def rehearse(table: Table) -> None:
    """Use every kernel that a game at this table needs.

    The open forms share their kernels, so one is played that no expert has to learn.
    """
    rules = table.arm.rules if table.arm.rules.form.hidden else Rules(ending="final-round")
    session = Seating(table_of(rules, [builtin_spec("ordinary")], 2), seed=0, save=None).session()
    session.advance()
    session.hint()
    for spec in with_stand_ins(table).arm.strategies:
        if spec.source or not spec.attachment:
            session.game.suggest(spec)
    while session.game.hole == 1 and not session.game.over:
        session.game.observe(2)
        session.play(session.game.suggest("ordinary"))
