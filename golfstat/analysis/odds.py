"""The odds of winning a game: from behind, with a handicap, and played on to a score."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_rate, wilson
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.model import Rules

Totals = NDArray[np.int64]  # a row for each simulated game, and a column for each player

HOLES_LEFT = (1, 2, 3, 5, 8)

_STEPS_BEHIND = (1, 2, 3, 4, 6)
_SHARES_OF_THE_TARGET = (0.2, 0.4, 0.6, 0.8)
_ROUND_NUMBERS = np.outer(10 ** np.arange(4), (1, 2, 5)).ravel()


HoleScores = NDArray[Any]  # by simulated game, player and hole


def win_shares(totals: Totals) -> NDArray[np.float64]:
    """Each player's share of each game's win. Tied players share one."""
    wins = totals == totals.min(axis=1, keepdims=True)
    return np.asarray(wins / wins.sum(axis=1, keepdims=True))


def share(by_game: NDArray[Any]) -> Estimate:
    """The share of games in which something holds. Games are independent, so its error is that of a plain mean."""
    games = len(by_game)
    error = float(by_game.std(ddof=1)) / math.sqrt(games) if games > 1 else None
    return of_rate(float(by_game.mean()), games, error, games)


@dataclass(frozen=True)
class Chance:
    """The chance that a player wins from behind, when all the others are level."""

    behind: int
    stage: int  # the holes left or, in a game to a score, the others' total
    of_winning: Estimate


def even_handicap(totals: Totals) -> Estimate:
    """The whole strokes off player 1's total that bring their share of wins nearest to an even one.

    Its interval holds the handicaps whose share cannot be told from even.
    """
    games, players = totals.shape
    needed = totals[:, 0] - totals[:, 1:].min(axis=1)
    shares = [1 / players, *wilson(1 / players, games)]
    middle, low, high = map(int, np.quantile(needed, shares, method="nearest"))

    def miss(strokes: int) -> float:
        wins = win_shares(totals - strokes * (np.arange(players) == 0))[:, 0]
        return float(abs(wins.mean() - 1 / players))

    strokes = min(range(middle - 1, middle + 2), key=miss)
    return Estimate(strokes, min(low, strokes), max(high, strokes), games)


def chances_from_behind(scores: HoleScores, rules: Rules) -> list[Chance]:
    """A small table of chances. Its steps are round numbers that suit the spread of a hole's score."""
    step = _round_number(0.7 * float(scores.std()))
    gaps = [step * steps for steps in _STEPS_BEHIND]
    if rules.holes != "off":
        stages = [left for left in HOLES_LEFT if left < rules.holes]
        return [Chance(gap, left, _chance(scores[..., :left], rules, 0, gap)) for gap in gaps for left in stages]
    target = int(rules.play_to)
    unit = _round_number(target / 20)
    totals = sorted({unit * round(part * target / unit) for part in _SHARES_OF_THE_TARGET})
    # Where a total of exactly the target is halved, nobody starts a hole on it.
    highest_total = target - 1 if rules.most_falls else target
    going_on = [(gap, total) for gap in gaps for total in totals if total + gap <= highest_total]
    return [Chance(gap, total, _chance(scores, rules, total, gap)) for gap, total in going_on]


def _round_number(near: float) -> int:
    return int(_ROUND_NUMBERS[np.abs(np.log(_ROUND_NUMBERS / max(near, 1))).argmin()])


def _chance(scores: HoleScores, rules: Rules, level: int, behind: int) -> Estimate:
    """Player 1 is behind. The first deal moves on with each game, so they have every seat as often."""
    start = [level + behind, *[level] * (scores.shape[1] - 1)]
    totals = scores.sum(axis=-1) + start if rules.holes != "off" else played_to_the_target(scores, rules, start)[0]
    return share(win_shares(totals)[:, 0])


def played_to_the_target(
    scores: HoleScores, rules: Rules, start: list[int] | int = 0, falls_so_far: list[int] | int = 0
) -> tuple[Totals, NDArray[np.int64]]:
    """The totals once one has passed `play_to`, and how many holes that took.

    A game that uses up its own simulated holes goes on with those of the next.
    """
    games, players, holes = scores.shape
    totals, falls = (np.zeros((games, players), np.int64) + each for each in (start, falls_so_far))
    lengths, playing = np.zeros(games, np.int64), np.arange(games)
    for hole in range(MAX_HOLES):
        now, fallen = totals[playing] + scores[(playing + hole // holes) % games, :, hole % holes], falls[playing]
        halve_exact_totals(now, fallen, rules)
        totals[playing], falls[playing], lengths[playing] = now, fallen, hole + 1
        playing = playing[now.max(axis=1) <= int(rules.play_to)]
        if not len(playing):
            break
    return totals, lengths


def halve_exact_totals(totals: NDArray[np.int64], falls: NDArray[np.int64], rules: Rules) -> None:
    """Halve, in place, each total that is exactly `play_to` and may still fall, and count that in `falls`."""
    falling = (totals == rules.play_to) & (falls < rules.most_falls)
    totals[falling] //= 2
    falls += falling
