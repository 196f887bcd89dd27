"""`Season`: games from score sheets, set among simulated games of equal players."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_rate
from golfstat.analysis.significance import holm
from golfstat.sheets.game import WrittenGame

Totals = NDArray[np.int64]  # a row for each simulated game, and a column for each player

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Lead:
    leaders: list[str]
    margin: float  # on the next best
    by_luck: Estimate  # how often equal players give a margin as large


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

    @classmethod
    def of(cls, games: Sequence[WrittenGame], simulated: Iterable[Totals], strategy: str, seed: int) -> "Season":
        """Set real games among simulated ones. `simulated` has games as long as each, with as many players."""
        names, beaten, leads = _names(games), [], []
        real, lucky = _Standings(names), _Standings(names)
        for game, totals in zip(games, simulated, strict=True):
            written = np.array([list(game.totals.values())])
            beaten.append({name: _share((totals > total).mean(axis=1)) for name, total in game.totals.items()})
            leads.append(_lead(list(game.totals), written, totals))
            real.add(game, written)
            lucky.add(game, totals)
        everybody = list(names.values())
        overall = _lead(everybody, real.against_table, lucky.against_table) if len(games) > 1 else None
        standings = _standings(games, names, real.against_table[0])
        return cls(games, strategy, seed, len(totals), beaten, leads, overall, standings)

    def is_clear(self, lead: Lead) -> bool:
        """Whether the lead is more than luck, by Holm's test over all the leads shown.

        The top of each chance's interval serves as its p-value.
        """
        leads = [*self.leads, *filter(None, [self.overall])]
        verdicts = holm([each.by_luck.high for each in leads])
        return next(clear for each, clear in zip(leads, verdicts, strict=True) if each is lead)

    def is_rare(self, lead: Lead) -> bool:
        """Whether the lead would be clear if it were the only one looked at."""
        return holm([lead.by_luck.high])[0]

    def race(self, index: int) -> dict[str, list[float]]:
        """Each player's total after each hole of one game, less the table's mean."""
        progress = self.games[index].progress
        totals = np.array(list(progress.values()))
        return dict(zip(progress, (totals - totals.mean(axis=0)).tolist(), strict=True))


class _Standings:
    """For one season, or many simulated ones at once: each player's strokes a hole above their tables' mean."""

    def __init__(self, names: dict[str, str]) -> None:
        self._column = {key: index for index, key in enumerate(names)}
        self._strokes, self._holes = np.zeros((1, len(names))), np.zeros(len(names))

    def add(self, game: WrittenGame, totals: Totals) -> None:
        columns = [self._column[name.casefold()] for name in game.scores]
        gaps = np.zeros((len(totals), len(self._column)))
        gaps[:, columns] = totals - totals.mean(axis=1, keepdims=True)
        self._strokes = self._strokes + gaps
        self._holes[columns] += game.holes

    @property
    def against_table(self) -> NDArray[np.float64]:
        return self._strokes / self._holes


def _names(games: Sequence[WrittenGame]) -> dict[str, str]:
    """The players' names. Case does not tell two players apart, and each keeps the spelling that came first."""
    names: dict[str, str] = {}
    for name in (name for game in games for name in game.scores):
        names.setdefault(name.casefold(), name)
    return names


def _lead(names: list[str], real: NDArray[Any], simulated: NDArray[Any]) -> Lead:
    """Whoever leads a simulated game counts, since the real leader was not named beforehand."""
    margin, lucky = (np.diff(np.sort(totals, axis=1)[:, :2])[:, 0] for totals in (real, simulated))
    leaders = [name for name, total in zip(names, real[0], strict=True) if total < real.min() + _ROUNDING]
    return Lead(leaders, round(float(margin[0]), 9), _share(lucky > margin[0] - _ROUNDING))


def _share(by_game: NDArray[Any]) -> Estimate:
    """The share of games in which something holds. Games are independent, so its error is that of a plain mean."""
    games = len(by_game)
    error = float(by_game.std(ddof=1)) / math.sqrt(games) if games > 1 else None
    return of_rate(float(by_game.mean()), games, error, games)


def _standings(games: Sequence[WrittenGame], names: dict[str, str], against_table: NDArray[np.float64]) -> pl.DataFrame:
    """The players' standings, best first. Only a finished game counts as won."""
    rows = [
        (names[name.casefold()], (game.is_finished and name in game.winners) / len(game.winners), game.holes, total)
        for game in games
        for name, total in game.totals.items()
    ]
    return (
        pl.DataFrame(rows, schema=["name", "wins", "holes", "strokes"], orient="row")
        .group_by("name", maintain_order=True)
        .agg(pl.len().alias("games"), pl.all().sum())
        .with_columns(strokes_a_hole=pl.col("strokes") / pl.col("holes"), against_table=against_table.round(9) + 0.0)
        .select(pl.col("against_table").rank("min").alias("rank"), pl.all())
        .sort("rank", maintain_order=True)
    )
