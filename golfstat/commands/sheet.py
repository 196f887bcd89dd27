"""`sheet`: how did our game night go?"""

import glob
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from golfstat.commands.answer import Answer
from golfstat.commands.options import Typed, read_games
from golfstat.commands.run import DEFAULT_GAMES
from golfstat.common.errors import InputError, option
from golfstat.common.files import as_data, is_sealed, sealed, typed_path, write_files
from golfstat.common.text import quoted
from golfstat.report.export import output_of
from golfstat.report.parts import Pointer
from golfstat.rules.options import RuleOptions, chosen_settings, refuse_unknown
from golfstat.rules.settings import Settings
from golfstat.runs.folder import REPORT
from golfstat.runs.plan import read_seed
from golfstat.seasons.report import season_report
from golfstat.seasons.simulated import simulated_season
from golfstat.sheets.blank import split_names
from golfstat.sheets.copies import without_copies
from golfstat.sheets.doubts import Hints, read_hints
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.reading import MAX_GAMES, games_on
from golfstat.simulation.progress import Progress
from golfstat.strategies.spec import read_spec

MAX_PLAYERS = 500  # on all the sheets
MAX_SAMPLE = 100_000

_TOO_MANY = f"The sheets may hold up to {MAX_GAMES:,} games and {MAX_PLAYERS} players in all."


def sheet(
    *files: str | Path | Sequence[str | Path],
    running: bool | None = None,
    names: str | Sequence[str] | None = None,
    encoding: str | None = None,
    each: str | None = None,
    handicap: str | None = None,
    column: Sequence[str] | None = None,
    tab: Sequence[str] | None = None,
    strategy: str | None = None,
    games: Typed = None,
    seed: Typed = None,
    report: bool = False,
    out: str | Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Answer:
    """How did our game night go? It adds up filled sheets, and sets each game among `games` simulated ones."""
    if not files:
        raise TypeError(
            "sheet() needs at least one filled score sheet. The command 'golfstat sheet' writes a blank one."
        )
    refuse_unknown(options, {*RuleOptions.__optional_keys__, *sheet.__annotations__} - {"options", "files", "return"})
    paths = sheet_paths([path for given in files for path in ([given] if isinstance(given, str | Path) else given)])
    page, progress = _page(paths[0], out) if report or out is not None else None, progress or Progress()
    settings, spec, seed = chosen_settings(options), read_spec(strategy or "ordinary"), read_seed(seed)
    sample = read_games(DEFAULT_GAMES if games is None else games, most=MAX_SAMPLE)
    hints = read_hints(running, split_names(names), encoding, each, handicap, column or (), tab or ())
    season = simulated_season(_written_games(paths, settings, split_names(names), hints), spec, sample, seed, progress)
    told = season_report(season)
    progress.warn_of_the_answer(told.warnings)
    if page:
        with progress.busy("Drawing the report"):
            from golfstat.report.html import render  # matplotlib is slow to load

            html = sealed(render("season.html.j2", told, season=season).encode())
        write_files({page: html}, [page] if force or is_sealed(page) else [])
    return Answer(as_data(told.fields()), replace(output_of(told), pointers=[Pointer("Report:", page)] if page else []))


def _page(first_sheet: Path, out: str | Path | None) -> Path:
    if out is None:
        return first_sheet.parent / f"{first_sheet.stem}-report.html"
    path = typed_path(out)
    if path.is_dir() or not path.suffix:
        return path / REPORT
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"With filled sheets {option('out')} names the report, which is HTML, so {path.name} would not open."
        )
    return path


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
