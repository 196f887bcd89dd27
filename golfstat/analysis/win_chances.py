"""Playing a game on from its written scores, with simulated holes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.luck import Totals
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.model import Rules
from golfstat.sheets.game import WrittenGame, halve_exact_totals

HoleScores = NDArray[Any]  # by simulated game, player and hole


def played_on(game: WrittenGame, scores: HoleScores) -> Totals:
    """The final totals of an unfinished game, once for each simulated game."""
    adjustments = np.subtract(list(game.totals.values()), list(game.gross.values()))
    if game.holes_planned:
        return np.asarray(scores[..., : game.holes_planned - game.holes].sum(axis=-1) + list(game.totals.values()))
    totals, _ = played_to_the_target(scores, game.rules, list(game.gross.values()), game.falls)
    return np.asarray(totals + adjustments)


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
