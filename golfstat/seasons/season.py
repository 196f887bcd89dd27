"""`Season`: games from score sheets, set among simulated games of equal players."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np
import polars as pl

from golfstat.analysis.estimate import Estimate, holm
from golfstat.analysis.odds import Totals, share, win_shares
from golfstat.seasons.standings import Lead, Standings
from golfstat.sheets.game import WrittenGame


@dataclass(frozen=True)
class Season:
    games: Sequence[WrittenGame]
    strategy: str  # the label of the simulated players
    seed: int
    sample: int  # simulated games for each real one
    beaten: list[dict[str, Estimate]]  # for each game and player: the simulated totals that are higher
    leads: list[Lead]  # in each game
    overall: Lead | None  # over several games, in strokes a hole against the table
    standings: pl.DataFrame
    differences_by_luck: Estimate | None = None  # over several games: the p-value of all playing equally well
    chances: dict[int, dict[str, Estimate]] = field(default_factory=dict)  # of winning, by unfinished game's index
    results: pl.DataFrame = field(default_factory=pl.DataFrame)  # a row for each game and player

    @classmethod
    def of(
        cls,
        games: Sequence[WrittenGame],
        simulated: Iterable[Totals],
        strategy: str,
        seed: int,
        played_on: Iterable[tuple[int, Totals]] = (),
        holes: Sequence[int] = (),
    ) -> "Season":
        """Set real games among simulated ones. `simulated` has games as long as each, with as many players.

        `played_on` has the index and the simulated final totals of each unfinished game. `holes` is each game's
        length, for use where a sheet does not give them all.
        """
        totals = list(simulated)
        benchmarks = {key: _Benchmark(each) for key, each in {id(each): each for each in totals}.items()}
        pairs = [(game, benchmarks[id(each)]) for game, each in zip(games, totals, strict=True)]
        standings = Standings(games, totals, holes or [game.holes for game in games], seed)
        is_a_series = len(games) > 1
        return cls(
            games,
            strategy,
            seed,
            sample=len(totals[0]),
            beaten=[{name: model.higher(total) for name, total in game.gross.items()} for game, model in pairs],
            leads=[model.lead_in(game) for game, model in pairs],
            overall=standings.lead if is_a_series else None,
            standings=standings.table,
            differences_by_luck=standings.differences_by_luck if is_a_series else None,
            chances={index: _chances(games[index], final) for index, final in played_on},
            results=standings.results,
        )

    @property
    def skill_differs(self) -> bool:
        return self.differences_by_luck is not None and holm([self.differences_by_luck.high])[0]

    def is_clear(self, lead: Lead) -> bool:
        """Whether a lead is more than luck. The top of each chance's interval serves as its p-value.

        The season's lead is a question of its own, asked once the players are known to differ. Single games' leads
        are judged by Holm's test over them all.
        """
        if lead == self.overall:
            return self.skill_differs and self.is_rare(lead)
        return lead.by_luck.high is not None and lead.by_luck.high <= self._largest_clear_chance

    def is_rare(self, lead: Lead) -> bool:
        """Whether the lead would be clear if it were the only one looked at."""
        return holm([lead.by_luck.high])[0]

    @property
    def all_met_alike(self) -> bool:
        """Whether every player played in every game, and so had the same opponents."""
        return bool((self.standings["games"] == len(self.games)).all())

    def race(self, index: int) -> dict[str, list[float]]:
        """Each player's total after each hole of one game, less the table's mean."""
        progress = self.games[index].progress
        totals = np.array(list(progress.values()))
        return dict(zip(progress, (totals - totals.mean(axis=0)).tolist(), strict=True))

    @property
    def history(self) -> pl.DataFrame:
        """Each player's `strokes` against their tables so far, after each `game` that they played."""
        return self.results.select("game", "name", strokes=pl.col("gap").cum_sum().over("name"))

    @cached_property
    def _largest_clear_chance(self) -> float:
        verdicts = holm([lead.by_luck.high for lead in self.leads])
        return max((lead.by_luck.high or 0 for lead in compress(self.leads, verdicts)), default=-1)


class _Benchmark:
    """Simulated games at one table. A long season asks them the same questions often, so the answers are kept."""

    def __init__(self, totals: Totals) -> None:
        margins = np.diff(np.sort(totals, axis=1)[:, :2])[:, 0]
        self.higher = functools.cache(lambda total: share((totals > total).mean(axis=1)))
        self._margin_as_large = functools.cache(lambda margin: share(margins >= margin))

    def lead_in(self, game: WrittenGame) -> Lead:
        """Whoever leads a simulated game counts, since the real leader was not named beforehand."""
        best, second = sorted(game.totals.values())[:2]
        return Lead(game.winners, float(second - best), self._margin_as_large(second - best))


def _chances(game: WrittenGame, final: Totals) -> dict[str, Estimate]:
    """Each player's share of the simulated wins. Tied players share one, so the chances add up to 1."""
    return dict(zip(game.totals, map(share, win_shares(final).T), strict=True))
