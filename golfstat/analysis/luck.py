"""`Lead`: a margin on the next player, and how often equal players give one as large."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_rate

Totals = NDArray[np.int64]  # a row for each simulated game, and a column for each player

ROUNDING = 1e-9


@dataclass(frozen=True)
class Lead:
    leaders: list[str]
    margin: float  # on the next best
    by_luck: Estimate  # how often equal players give a margin as large


def win_shares(totals: Totals) -> NDArray[np.float64]:
    """Each player's share of each game's win. Tied players share one."""
    wins = totals == totals.min(axis=1, keepdims=True)
    return np.asarray(wins / wins.sum(axis=1, keepdims=True))


def share(by_game: NDArray[Any]) -> Estimate:
    """The share of games in which something holds. Games are independent, so its error is that of a plain mean."""
    games = len(by_game)
    error = float(by_game.std(ddof=1)) / math.sqrt(games) if games > 1 else None
    return of_rate(float(by_game.mean()), games, error, games)
