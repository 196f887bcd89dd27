"""`SheetGames`: simulated games to set beside those of score sheets."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import numpy as np

from golfstat.analysis.odds import HoleScores, Totals, played_to_the_target
from golfstat.rules.model import Rules
from golfstat.rules.settings import overlaid, read_settings
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.seasons.season import Season
from golfstat.sheets.game import WrittenGame, totals_so_far
from golfstat.simulation.batch import games_at_a_time, lineup_for
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.spec import Spec

_HOLES_TOWARDS_A_SCORE = 9  # simulated for a game that must be played on to a score


class SheetGames:
    """Written games that have the same rules and number of players share one sample of simulated holes."""

    def __init__(self, games: Sequence[WrittenGame], spec: Spec) -> None:
        rules = {game.rules.model_dump_json(): game.rules for game in games}
        holes: dict[tuple[str, int], int] = {}
        for game in games:
            holes[_key(game)] = max(holes.get(_key(game), 0), _holes_needed(game))
        self.tables = {key: _table(rules[key[0]], key[1], most, spec) for key, most in holes.items()}
        self._scores: dict[tuple[str, int], HoleScores] = {}
        self._totals: dict[tuple[tuple[str, int], int], tuple[Totals, int]] = {}

    def play(self, sample: int, seed: int, progress: Progress) -> None:
        """Play `sample` games at each table. No two tables share a deal."""
        for index, (key, table) in enumerate(self.tables.items()):
            lineup, step, scores = lineup_for(table, seed, shuffle_seating=False), games_at_a_time(table), []
            numbers = range(index * sample + 1, (index + 1) * sample + 1)
            for start in range(0, sample, step):
                for rows in lineup.play(numbers[start : start + step]):
                    scores.append(rows["score"].reshape(-1, int(table.arm.rules.holes), table.players).astype(np.int16))
                    progress.advance(len(scores[-1]), len(rows["score"]) // table.players)
            self._scores[key] = np.concatenate(scores).swapaxes(1, 2)

    def like(self, game: WrittenGame) -> tuple[Totals, int]:
        """The totals of games as long as this one, and that length. Where it is unknown, it is the simulated mean."""
        key, scores = (_key(game), game.holes), self._scores[_key(game)]
        if key not in self._totals and game.holes:
            self._totals[key] = totals_so_far(scores[..., : game.holes], game.rules)[..., -1].copy(), game.holes
        elif key not in self._totals:
            totals, lengths = played_to_the_target(scores, game.rules)
            self._totals[key] = totals, round(lengths.mean())
        return self._totals[key]

    def played_on(self, game: WrittenGame) -> Totals:
        return played_on(game, self._scores[_key(game)])


def played_on(game: WrittenGame, scores: HoleScores) -> Totals:
    """The final totals of an unfinished game, once for each simulated game."""
    totals, gross = list(game.totals.values()), list(game.gross.values())
    if game.holes_planned:
        return np.asarray(scores[..., : game.holes_planned - game.holes].sum(axis=-1) + totals)
    return np.asarray(played_to_the_target(scores, game.rules, gross, game.falls)[0] + np.subtract(totals, gross))


def _key(game: WrittenGame) -> tuple[str, int]:
    return game.rules.model_dump_json(), len(game.scores)


def _holes_needed(game: WrittenGame) -> int:
    if game.holes_planned:
        return max(game.holes, game.holes_planned - game.holes)
    return game.holes if game.last_hole else max(game.holes, _HOLES_TOWARDS_A_SCORE)


def _table(rules: Rules, players: int, holes: int, spec: Spec) -> Table:
    """A table that plays this many holes, however the game was meant to end."""
    rules = Rules(**overlaid(rules.settings, read_settings([("holes", holes)])))
    return Table(
        Arm(name=BASE, rules=rules, strategies=(spec.checked_for(rules, players),), players=(players,)), players
    )


def simulated_season(played: Sequence[WrittenGame], spec: Spec, sample: int, seed: int, progress: Progress) -> Season:
    """Set each written game among `sample` simulated ones."""
    simulated = SheetGames(played, spec)
    tables = list(simulated.tables.values())
    experts_for(((table.arm.rules, table.players) for table in tables if table.seats_experts), progress)
    warm_up(warm_ups_for(tables), progress)
    with progress.stage("Playing", sample * len(tables)), redirect_stdout(sys.stderr):  # a user's strategy may print
        simulated.play(sample, seed, progress)
    totals, holes = zip(*map(simulated.like, played), strict=True)
    unfinished = ((index, simulated.played_on(game)) for index, game in enumerate(played) if not game.is_finished)
    return Season.of(played, totals, spec.label, seed, unfinished, holes)
