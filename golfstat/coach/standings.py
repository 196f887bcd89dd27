"""Playing for the game: each move's chance of winning it, from the totals so far and the holes to come."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_mean
from golfstat.analysis.odds import played_to_the_target, share, win_shares
from golfstat.engine import GROUPS
from golfstat.rules.model import Rules, of_length
from golfstat.strategies.spec import Spec

if TYPE_CHECKING:
    from golfstat.engine.jit.compiler import Record
    from golfstat.strategies.search.adviser import Adviser

_HOLES_TO_DRAW_FROM = 4_000
_FUTURES = 24_000  # in all, for each move. They are shared out among the guesses
_HOLES_TOWARDS_A_SCORE = 24


class Standings(NamedTuple):
    totals: Sequence[int]  # by seat, before this hole
    holes_after: int | None  # None in a game to a score


class GameChance(NamedTuple):
    of_winning: Estimate
    behind: Estimate  # the best move's chance, less this one's


def mean_of(sample: NDArray[np.float64]) -> Estimate:
    error = float(sample.std(ddof=1)) / len(sample) ** 0.5
    return of_mean(float(sample.mean()), len(sample), error, min(len(sample), GROUPS))


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value, 0, 0.0)


def exact_game_chances(adviser: "Adviser", view: "Record", standings: Standings) -> dict[int, GameChance] | None:
    """Only for the game's very last turn."""
    chances = adviser.exact_game_chances(view, standings.totals) if standings.holes_after == 0 else None
    if not chances:
        return None
    best = max(chances.values())
    return {action: GameChance(exactly(each), exactly(round(best - each, 12))) for action, each in chances.items()}


def game_chances(
    scores: Mapping[int, NDArray[np.int16]], standings: Standings, rules: Rules, policy: Spec, seed: int
) -> dict[int, GameChance]:
    """From every seat's score on each guess, after each action. All the actions get the same later holes."""
    guesses, players = next(iter(scores.values())).shape
    holes = _HOLES_TOWARDS_A_SCORE if standings.holes_after is None else standings.holes_after
    repeats = max(_FUTURES // guesses, 1) if holes else 1
    later = _later_holes(rules, policy, seed, (min(guesses * repeats, 4 * _FUTURES), players, holes))
    wins = {action: _wins(each.repeat(repeats, axis=0), later, standings, rules) for action, each in scores.items()}
    wins = {action: each.reshape(guesses, repeats).mean(axis=1) for action, each in wins.items()}
    best = max(wins.values(), key=np.mean)
    return {action: GameChance(share(each), mean_of(best - each)) for action, each in wins.items()}


def _wins(
    scores: NDArray[np.int16], later: NDArray[np.int16], standings: Standings, rules: Rules
) -> NDArray[np.float64]:
    """The first column's share of each game's win. `later` is used again if it has fewer games."""
    wins = []
    for start in range(0, len(scores), len(later)):
        now = scores[start : start + len(later), :, None]
        holes = np.concatenate([now, later[: len(now)]], axis=-1)
        is_to_a_score, before = standings.holes_after is None, list(standings.totals)
        totals = played_to_the_target(holes, rules, before)[0] if is_to_a_score else holes.sum(axis=-1) + before
        wins.append(win_shares(totals)[:, 0])
    return np.concatenate(wins)


def _later_holes(rules: Rules, policy: Spec, seed: int, shape: tuple[int, int, int]) -> NDArray[np.int16]:
    """Scores by game, player and hole, drawn from some holes that the policy plays. Any player may have any seat."""
    from golfstat.engine.lineup import Lineup  # it loads numba

    games, players, holes = shape
    if not holes:
        return np.zeros(shape, np.int16)
    lineup = Lineup(of_length(rules, 1), [policy.bot(rules, players)] * players, seed)
    played = np.concatenate([rows["score"].copy() for rows in lineup.play(range(1, _HOLES_TO_DRAW_FROM + 1))])
    every_way = np.concatenate([np.roll(played.reshape(-1, players), shift, axis=1) for shift in range(players)])
    return np.asarray(
        every_way[np.random.default_rng(seed).integers(len(every_way), size=(games, holes))].swapaxes(1, 2)
    )
