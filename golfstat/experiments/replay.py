"""How did that game go? A saved run holds no moves: its games are played again from the seed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from golfstat.common.errors import InputError
from golfstat.common.text import counted, fold, listed, pick, quoted
from golfstat.experiments.move_file import MoveFile, check_output, write_moves
from golfstat.experiments.parse_numbers import read_numbers, read_players, read_ranges
from golfstat.rules.games import MAX_HOLES
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import Plan, Table
from golfstat.runs.run import Run
from golfstat.runs.store import find_run
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.runs.sums import merged
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.simulation.replay_check import refuse_if_it_plays_differently
from golfstat.simulation.replay_frames import Selection
from golfstat.simulation.warmup import warm_up

if TYPE_CHECKING:
    from golfstat.game.transcript import Hole

MAX_GAMES = 10_000  # counted over all tables and rotations

_ON_THREADS = ExecutorSetup(partial(InProcess, 2), in_flight=4)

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
    which: dict[str, Any] = {"hole": hole, "arm": arm, "players": players, "rotation": rotation, "among": among}
    return replay_of(_for_replay(find_run(run)), game_number=game_number, trust=trust, progress=progress, **which)


def _for_replay(folder: Path) -> Run:
    """A run that this code played needs only its plan, so it replays even if its figures are damaged."""
    manifest = read_manifest(folder)
    return Run(folder, manifest, merged([])) if manifest.is_of_this_code else Run.open(folder)


def select_games(
    run: Run, tables: Sequence[Table], games: Sequence[range], trust: bool, progress: Progress | None
) -> Selection:
    """Some of a run's games, ready to be played again. Python code that this process has not played needs `trust`."""
    run.manifest.refuse_if_outdated(run.folder)
    refuse_unless_trusted(run.plan, run.folder, trust or run.was_played_here)
    may_differ = bool(run.plan.sources) or not run.manifest.is_of_this_code
    selection = Selection(run.plan, tables, games, run.folder, progress or Progress(), may_differ, run.manifest.release)
    for source in run.plan.sources:
        has_changed = source.has_changed
        if has_changed or source.seems_unseeded:
            why = f"{source.name} has changed since the run" if has_changed else "a strategy seems not to use view.rng"
            selection.progress.note(f"Warning: {why}, so this replay may not be the run.")
    warm_up(selection.warm_ups, selection.progress)
    with redirect_stdout(sys.stderr):  # a user's strategy may print
        refuse_if_it_plays_differently(run, tables, games, _ON_THREADS, selection.progress, with_luck=False)
    return selection


def replay_of(
    run: Run,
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
    plan = run.plan
    tables = _chosen_tables(plan, arm, among, players)
    games = read_ranges(1 if game_number is None else game_number, "--game-number", plan.games)
    rotations = _chosen(rotation, "--rotation", max(table.rotations for table in tables))
    holes = _chosen(hole, "--hole", max(_most_holes(table) for table in tables))
    count = sum(map(len, games)) * sum(turn <= table.rotations for table in tables for turn in rotations)
    if count > MAX_GAMES:
        raise InputError(
            f"That is {count:,} games, and a replay holds {MAX_GAMES:,}. Narrow it down, or add --out moves.parquet."
        )
    selection = select_games(run, tables, games, trust, progress)
    with redirect_stdout(sys.stderr):  # a user's strategy may print
        found = [each for each in _holes_of(selection) if each.rotation in rotations and each.told.hole in holes]
    if not found:
        raise InputError(f"{counted(sum(map(len, games)), 'game').capitalize()} ended before hole {holes[0]}.")
    return Replay(plan, found)


def export_moves(
    run: Run,
    out: Path,
    *,
    game_number: Typed = None,
    arm: str | None = None,
    players: Typed = None,
    among: str | None = None,
    force: bool = False,
    trust: bool = False,
    progress: Progress | None = None,
) -> MoveFile:
    """Write the table of a run's moves: by default, those of every game that it has played."""
    if run.holds(out):
        raise InputError(f"{out} is a part of the run. Choose another --out.")
    check_output(out, force)
    tables, games = _chosen_tables(run.plan, arm, among, players), chosen_games(game_number, run.games)
    return write_moves(select_games(run, tables, games, trust, progress), out, force)


def chosen_games(typed: int | str | Iterable[int] | None, played: int, option: str = "--game-number") -> list[range]:
    return [range(1, played + 1)] if typed is None else read_ranges(typed, option, played)


def _holes_of(selection: Selection) -> Iterator[ReplayedHole]:
    from golfstat.game.recorded_holes import holes_in  # it loads numba

    totals: Sequence[int] = ()
    for table, recording in selection.recordings(keeps_hands=True):
        for game, rotation, told in holes_in(recording, table.arm.rules, table.players):
            yield ReplayedHole(table, game, rotation, told, totals if told.hole > 1 else [0] * table.players)
            totals = told.totals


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
