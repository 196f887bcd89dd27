"""`sheet`: how did our game night go?"""

import glob
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Unpack

from golfstat.analysis.season import Season
from golfstat.common.errors import InputError
from golfstat.common.files import typed_path
from golfstat.common.text import quoted
from golfstat.experiments.blank_sheet import split_names
from golfstat.experiments.parse_numbers import read_games
from golfstat.experiments.run_experiment import DEFAULT_GAMES, given
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.rules.settings import Settings
from golfstat.runs.seed import read_seed
from golfstat.sheets.copies import without_copies
from golfstat.sheets.doubts import Hints, read_hints
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.reading import MAX_GAMES, games_on
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.sheet_games import SheetGames
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.spec import read_spec

MAX_PLAYERS = 500  # on all the sheets
MAX_SAMPLE = 100_000

_TOO_MANY = f"The sheets may hold up to {MAX_GAMES:,} games and {MAX_PLAYERS} players in all."


def read_sheets(
    files: Sequence[str | Path],
    *,
    running: bool | None = None,
    names: str | Sequence[str] | None = None,
    encoding: str | None = None,
    each: str | None = None,
    handicap: str | None = None,
    column: Sequence[str] | None = None,
    tab: Sequence[str] | None = None,
    strategy: str | None = None,
    games: int | str | None = None,
    seed: int | str | None = None,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Season:
    """Add up filled score sheets, and set each game among `games` simulated ones. No run is saved."""
    settings, spec, seed = chosen_settings(options), read_spec(strategy or "ordinary"), read_seed(seed)
    sample = read_games(given(games, DEFAULT_GAMES), most=MAX_SAMPLE)
    hints = read_hints(running, split_names(names), encoding, each, handicap, column or (), tab or ())
    played = _written_games(sheet_paths(files), settings, split_names(names), hints)
    simulated, progress = SheetGames(played, spec), progress or Progress()
    experts_for(((each.arm.rules, each.players) for each in simulated.tables.values() if each.seats_experts), progress)
    warm_up(warm_ups_for(list(simulated.tables.values())), progress)
    with progress.playing(sample * len(simulated.tables)), redirect_stdout(sys.stderr):  # a user's strategy may print
        simulated.play(sample, seed, progress)
    totals, holes = zip(*map(simulated.like, played), strict=True)
    unfinished = ((index, simulated.played_on(game)) for index, game in enumerate(played) if not game.is_finished)
    return Season.of(played, totals, spec.label, seed, unfinished, holes)


def sheet_paths(files: Sequence[str | Path]) -> list[Path]:
    """The files that were named. Wildcards are expanded here, since the shells of Windows leave them as typed."""
    paths: list[Path] = []
    for path in (typed_path(file, "FILE") for file in files):
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207 (it may be absolute)
        paths += [Path(match) for match in matches if not Path(match).name.startswith("~$")] or [path]
        if len(paths) > MAX_GAMES:
            raise InputError(_TOO_MANY)
    first: dict[Path, Path] = {}
    for path in paths:
        if first.setdefault(path.absolute(), path) is not path:
            raise InputError(f"{path} is given twice, which would count its games twice.")
    return paths


def _written_games(paths: list[Path], settings: Settings, wanted: list[str], hints: Hints) -> list[WrittenGame]:
    played: list[WrittenGame] = []
    found: set[str] = set()
    for path in paths:
        games = games_on(path, settings, hints)
        played += games
        found |= {name.casefold() for game in games for name in game.scores}
        if len(played) > MAX_GAMES or len(found) > MAX_PLAYERS:
            raise InputError(_TOO_MANY)
    for name in (name for name in wanted if name.casefold() not in found):
        raise InputError(f"No sheet has scores for {quoted(name)}.")
    return without_copies(played)
