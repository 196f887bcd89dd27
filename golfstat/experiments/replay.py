"""How did that game go? A saved run holds no moves: its games are played again from the seed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from golfstat.common.errors import InputError
from golfstat.common.text import counted, fold, listed, pick, quoted
from golfstat.experiments.parse_numbers import read_numbers, read_players
from golfstat.rules.games import MAX_HOLES
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import Plan, Table
from golfstat.runs.store import find_run
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.simulation.batch import lineup_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import one_game_each, warm_up, with_stand_ins

if TYPE_CHECKING:
    from golfstat.game.transcript import Hole

MAX_GAMES = 10_000  # counted over all tables and rotations

Typed = int | str | None


@dataclass(frozen=True)
class ReplayedHole:
    table: Table
    game: int
    rotation: int
    told: "Hole"
    totals_before: Sequence[int] = ()  # by player


@dataclass(frozen=True)
class Replay:
    plan: Plan
    holes: Sequence[ReplayedHole]


def replay(
    run: str | Path | None = None,
    *,
    game_number: Typed = None,
    hole: Typed = None,
    arm: str | None = None,
    players: Typed = None,
    rotation: Typed = None,
    among: str | None = None,
    trust: bool = False,
    progress: Progress | None = None,
) -> Replay:
    """Play a run's games again: by default game 1, at every table and in every rotation."""
    folder = find_run(run)
    manifest = read_manifest(folder)
    manifest.refuse_if_outdated(folder)
    refuse_unless_trusted(manifest.plan, folder, trust)
    plan = manifest.plan
    if any(source.seems_unseeded for source in plan.sources):
        (progress or Progress()).note(
            "Warning: a strategy seems not to use view.rng, so this replay may not be the run."
        )
    tables = _chosen_tables(plan, arm, among, players)
    games = read_numbers(1 if game_number is None else game_number, "--game-number", plan.games, MAX_GAMES)
    rotations = _chosen(rotation, "--rotation", max(table.rotations for table in tables))
    holes = _chosen(hole, "--hole", max(_most_holes(table) for table in tables))
    wanted = [
        (table, game, turn) for table in tables for game in games for turn in rotations if turn <= table.rotations
    ]
    if len(wanted) > MAX_GAMES:
        raise InputError(f"That is {len(wanted):,} games, and a replay holds {MAX_GAMES:,}. Narrow it down.")
    steppers = {
        f"stepper-{table.arm.rules.form.family.name}": partial(_use_the_kernels, plan, with_stand_ins(table))
        for table in tables
    }
    warm_up({**one_game_each(tables), **steppers}, progress or Progress())
    with redirect_stdout(sys.stderr):  # a user's strategy may print
        found = [
            each for which in wanted for each in islice(_play_again(plan, *which), holes[-1]) if each.told.hole in holes
        ]
    if not found:
        raise InputError(f"{counted(len(games), 'game').capitalize()} ended before hole {holes[0]}.")
    return Replay(plan, found)


def _play_again(plan: Plan, table: Table, game: int, rotation: int) -> Iterator[ReplayedHole]:
    from golfstat.game.transcript import transcribe_game

    lineup = lineup_for(table, plan.seed, plan.seating == "shuffle")
    totals = [0] * table.players
    for told in transcribe_game(lineup, game, rotation):
        yield ReplayedHole(table, game, rotation, told, totals)
        totals = told.totals


def _use_the_kernels(plan: Plan, table: Table) -> None:
    next(_play_again(plan, table, 1, 1))


def _chosen_tables(plan: Plan, arm: str | None, among: str | None, players: Typed) -> list[Table]:
    tables, names = plan.tables, [each.name for each in plan.arms]
    if arm is not None:
        name = arm if arm in names else pick(arm, names, "arm")
        tables = [table for table in tables if table.arm.name == name]
    if among is not None:
        kinds = [kind.name for kind in plan.among]
        if not kinds:
            raise InputError("This run was not played with --among, so there is no kind of player to choose.")
        kind = next((name for name in (among, *kinds) if name in kinds and fold(name) == fold(among)), None)
        if kind is None:
            raise InputError(f"This run was not played among {quoted(among)}. Choose from {listed(kinds, 'or')}.")
        tables = [table for table in tables if table.among == kind]
    played = sorted({table.players for table in tables})
    sizes = played if players is None else read_players(players)
    for size in set(sizes).difference(played):
        raise InputError(f"This run has no table of {size}. It has {listed(played)} players.")
    return [table for table in tables if table.players in sizes]


def _chosen(typed: Typed, option: str, most: int) -> Sequence[int]:
    return range(1, most + 1) if typed is None else read_numbers(typed, option, most, most)


def _most_holes(table: Table) -> int:
    holes = table.arm.rules.holes
    return MAX_HOLES if holes == "off" else holes
