"""How did that game go? A saved run holds no moves: its games are played again from the seed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from golfstat.commands.answer import Answer
from golfstat.commands.move_file import write_moves
from golfstat.commands.options import Typed, read_players, read_ranges
from golfstat.commands.result import Result
from golfstat.common.errors import InputError, option
from golfstat.common.files import as_data, as_large_json, claim_file, typed_path
from golfstat.common.text import counted, fold, listed, pick, quoted
from golfstat.report.parts import Output, Pointer
from golfstat.report.replay import ReplayedHole, replay_parts
from golfstat.runs.finding import find_run
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import Plan, Table
from golfstat.runs.run import Run
from golfstat.runs.sums import merged
from golfstat.simulation.progress import Progress
from golfstat.simulation.replay import Selection, select_games

MAX_GAMES = 10_000  # counted over all tables and rotations


def replay(
    run: Result | str | Path | None = None,
    *,
    game_number: Typed = None,
    hole: Typed = None,
    arm: str | None = None,
    players: Typed = None,
    rotation: Typed = None,
    among: str | None = None,
    trust: bool = False,
    out: str | Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Answer:
    """How did that game go? `run` is a `Result` or a run's folder, and by default the latest.

    It plays game 1 unless told otherwise, at every table and in every rotation. With `out` it writes the table of
    moves, by default of every game, and returns that file's `path` and its number of `moves`.
    """
    for name in (name for name, value in (("hole", hole), ("rotation", rotation)) if None not in (value, out)):
        raise InputError(f"{option(name)} does not go with {option('out')}, which writes whole games as a table.")
    saved = run.run if isinstance(run, Result) else (_for_replay if out is None else Run.open)(find_run(run))
    tables = _chosen_tables(saved.plan, arm, among, players)
    select = partial(select_games, saved, tables, trust=trust, progress=progress or Progress())
    if out is not None:
        path = _checked_output(saved, typed_path(out), force)
        moves = write_moves(select(read_ranges(game_number, "game_number", saved.games)), path, force)
        return Answer(
            {"path": str(path), "moves": moves}, Output(lambda: [Pointer(f"Wrote {counted(moves, 'move')} to", path)])
        )
    games = read_ranges(1 if game_number is None else game_number, "game_number", saved.plan.games)
    rotations = _chosen(rotation, "rotation", max(table.rotations for table in tables))
    holes = _chosen(hole, "hole", max(table.arm.rules.most_holes for table in tables))
    count = sum(map(len, games)) * sum(turn <= table.rotations for table in tables for turn in rotations)
    if count > MAX_GAMES:
        advice = f"Narrow it down, or add {option('out', 'moves.parquet')}."
        raise InputError(f"That is {count:,} games, and a replay holds {MAX_GAMES:,}. {advice}")
    selection = select(games)
    with redirect_stdout(sys.stderr):  # a user's strategy may print
        found = [each for each in _holes_of(selection) if each.rotation in rotations and each.told.hole in holes]
    if not found:
        raise InputError(f"{counted(sum(map(len, games)), 'game').capitalize()} ended before hole {min(holes)}.")
    fields = as_data({"seed": saved.plan.seed} | saved.plan.fields) | {"holes": [each.fields for each in found]}
    return Answer(fields, Output(partial(replay_parts, saved.plan, found), {"json": partial(as_large_json, fields)}))


def _chosen(typed: Typed, name: str, last: int) -> set[int]:
    return set().union(*read_ranges(typed, name, last))


def _checked_output(run: Run, path: Path, force: bool) -> Path:
    if run.holds(path):
        raise InputError(f"{path} is a part of the run. Choose another {option('out')}.")
    if path.suffix.lower() not in (".parquet", ".csv"):
        raise InputError(f"A table of moves has a name that ends in .parquet or .csv, unlike {path}.")
    claim_file(path, force)
    return path


def _for_replay(folder: Path) -> Run:
    """A run that this code played needs only its plan, so it replays even if its figures are damaged."""
    manifest = read_manifest(folder)
    return Run(folder, manifest, merged([])) if manifest.is_of_this_code else Run.open(folder)


def _holes_of(selection: Selection) -> Iterator[ReplayedHole]:
    from golfstat.game.transcript import holes_in  # it loads numba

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
            raise InputError(
                f"This run was not played with {option('among')}, so there is no kind of player to choose."
            )
        kind = next((name for name in (among, *kinds) if name in kinds and fold(name) == fold(among)), None)
        if kind is None:
            raise InputError(f"This run was not played among {quoted(among)}. Choose from {listed(kinds, 'or')}.")
        tables = [table for table in tables if table.among == kind]
    played = sorted({table.players for table in tables})
    sizes = played if players is None else read_players(players)
    for size in set(sizes).difference(played):
        raise InputError(f"This run has no table of {size}. It has {listed(played)} players.")
    return [table for table in tables if table.players in sizes]
