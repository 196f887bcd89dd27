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
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.runs.seed import read_seed
from golfstat.simulation.batch import lineup_for
from golfstat.simulation.learning import carried_experts, experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, with_stand_ins
from golfstat.strategies.spec import read_spec

if TYPE_CHECKING:
    from golfstat.engine.lineup import Lineup
    from golfstat.game.session import Session


@dataclass(frozen=True)
class Seating:
    table: Table
    seed: int
    save: Path | None

    def session(self) -> "Session":
        from golfstat.game.session import Session  # it loads numba

        return Session(self.table.arm.rules, self.table.lineup[1:], self.seed, self.save)

    def prepare_the_adviser(self, progress: Progress) -> None:
        """Let the expert learn this table behind a progress bar, if hints and reviews will need that."""
        if not self.table.arm.rules.form.hidden:
            experts_for([(self.table.arm.rules, self.table.players)], progress)

    def lineup(self) -> "Lineup":
        return lineup_for(self.table, self.seed, shuffle_seating=False)


def set_table(
    *,
    players: int | str | None = None,
    strategy: str | Sequence[str] | None = None,
    seed: int | str | None = None,
    save: Path | None = None,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Seating:
    rules, opponents = Rules(**chosen_settings(options)), read_specs(strategy)
    size = read_one_table(len(opponents) + 1 if players is None else players)
    if len(opponents) not in (1, size - 1):
        raise InputError(f"{len(opponents)} strategies were given for {size - 1} opponents. Give one, or one for each.")
    rules.packs_for(size)
    for spec in opponents:
        spec.refuse_idle_habits([rules])
        spec.refuse_if_unfit(rules, size)
    if save and (save.exists() or not make_writable_folder(save.parent)):
        raise InputError(f"{save} already exists. Choose another name for --save.")
    arm = Arm(name=BASE, rules=rules, strategies=(read_spec("ordinary"), *opponents), players=(size,))
    seating = Seating(Table(arm, size), read_seed(seed), save)
    progress = progress or Progress()
    carried_experts([seating.table], progress)
    name = "-".join(["play", rules.ending, *sorted({spec.kernels(rules) for spec in arm.strategies})])
    warm_up({name: partial(_use_the_kernels, with_stand_ins(seating.table))}, progress)
    return seating


def _use_the_kernels(table: Table) -> None:
    """Play a hole. The open forms share their kernels, so one is played that no expert has to learn."""
    rules = table.arm.rules if table.arm.rules.form.hidden else Rules(ending="final-round")
    opponents = [spec for spec in table.arm.strategies[1:] if spec.source or not spec.attachment]
    arm = Arm(name=BASE, rules=rules, strategies=(table.lineup[0], *opponents[:1]), players=(2,))
    session = Seating(Table(arm, 2), seed=0, save=None).session()
    for player in (1, 2):
        session.game.observe(player)
    session.advance()
    session.hint()
    while session.game.hole == 1 and not session.game.over:
        session.play(session.game.suggest("random"))
    session.review(1)
