"""How did our game night go?"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Unpack

import numpy as np

from golfstat.analysis.season import Season, Totals
from golfstat.common.errors import InputError
from golfstat.common.files import typed_path
from golfstat.common.text import quoted
from golfstat.experiments.blank_sheet import read_names
from golfstat.experiments.parse_numbers import read_games
from golfstat.experiments.run_experiment import DEFAULT_GAMES, given
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.rules.settings import overlaid, read_settings
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.runs.seed import read_seed
from golfstat.sheets.game import WrittenGame, totals_so_far
from golfstat.sheets.reading import MAX_GAMES, games_on
from golfstat.simulation.batch import games_at_a_time, lineup_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import one_game_each, warm_up
from golfstat.strategies.spec import Spec, read_spec

MAX_PLAYERS = 100  # on all the sheets
MAX_SAMPLE = 100_000


def read_sheets(
    files: Sequence[str | Path],
    *,
    running: bool = False,
    names: str | Sequence[str] | None = None,
    strategy: str | None = None,
    games: int | str | None = None,
    seed: int | str | None = None,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Season:
    """Add up filled score sheets, and set each game among `games` simulated ones. No run is saved."""
    settings, spec, seed = chosen_settings(options), read_spec(strategy or "ordinary"), read_seed(seed)
    sample = read_games(given(games, DEFAULT_GAMES), most=MAX_SAMPLE)
    wanted = read_names(names)
    played = [game for path in _distinct(files) for game in games_on(path, settings, running, wanted)]
    found = {name.casefold() for game in played for name in game.scores}
    for name in (name for name in wanted if name.casefold() not in found):
        raise InputError(f"No sheet has scores for {quoted(name)}.")
    if len(played) > MAX_GAMES or len(found) > MAX_PLAYERS:
        raise InputError(f"The sheets may hold up to {MAX_GAMES} games and {MAX_PLAYERS} players in all.")
    tables, progress = [_table_like(game, spec) for game in played], progress or Progress()
    warm_up(one_game_each(tables), progress)
    with progress.playing(sample * len(tables)), redirect_stdout(sys.stderr):  # a user's strategy may print
        return Season.of(played, _simulated(played, tables, sample, seed, progress), spec.label, seed)


def _distinct(files: Sequence[str | Path]) -> list[Path]:
    paths = [typed_path(file, "FILE") for file in files]
    for index, path in enumerate(paths):
        if any(path.absolute() == earlier.absolute() for earlier in paths[:index]):
            raise InputError(f"{path} is given twice, which would count its games twice.")
    return paths


def _table_like(game: WrittenGame, spec: Spec) -> Table:
    """A table that plays as many holes as this game had, however it was meant to end."""
    rules, players = Rules(**overlaid(game.rules.settings, read_settings([("holes", game.holes)]))), len(game.scores)
    spec.refuse_idle_habits([rules])
    spec.refuse_if_unfit(rules, players)
    return Table(Arm(name=BASE, rules=rules, strategies=(spec,), players=(players,)), players)


def _simulated(
    games: Sequence[WrittenGame], tables: Sequence[Table], sample: int, seed: int, progress: Progress
) -> Iterator[Totals]:
    """Simulated games to set beside the real ones. No two tables share a deal, as no two real games do."""
    for index, (game, table) in enumerate(zip(games, tables, strict=True)):
        lineup, step, totals = lineup_for(table, seed, shuffle_seating=False), games_at_a_time(table), []
        numbers = range(index * sample + 1, (index + 1) * sample + 1)
        for start in range(0, sample, step):
            for rows in lineup.play(numbers[start : start + step]):
                scores = rows["score"].reshape(-1, game.holes, table.players).swapaxes(1, 2)
                totals.append(totals_so_far(scores, game.rules)[..., -1].copy())
                progress.advance(len(totals[-1]), len(rows["total"]) // table.players)
        yield np.concatenate(totals)
