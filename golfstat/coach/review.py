"""A person's moves beside the best, hole by hole, and how much of their result was luck.

Skill is the strokes that the others' moves lost, on average, less the strokes that the person's lost. Luck is the rest.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate, of_sample
from golfstat.coach.evaluator import Evaluator, Option, Ranking
from golfstat.game.events import HoleEnded
from golfstat.game.move import Move
from golfstat.game.view import View

YARDSTICKS = ("novice", "ordinary")  # the strategies whose moves are judged in the person's own positions


class Decision(NamedTuple):
    """A move by any player, and what they had been shown."""

    view: View
    move: Move
    yardsticks: Mapping[str, Move]  # for the person's moves: what each of `YARDSTICKS` would have done


@dataclass(frozen=True)
class JudgedMove:
    ranking: Ranking
    move: Move
    yardstick_losses: Mapping[str, float]

    @property
    def played(self) -> Option:
        return self.ranking.option_of(self.move)

    @property
    def turn(self) -> int:
        """Which of the player's turns in the hole it was, from 1. It is 0 for an opening flip."""
        view = self.ranking.view
        finished = view.turn - 1 if view.phase == "calling" else view.turn
        return 0 if view.phase == "opening" else finished // len(view.totals) + 1


class Outcome(NamedTuple):
    """A result against the others' mean, in strokes. Above 0 is good for the person."""

    lead: float
    skill: float

    @property
    def luck(self) -> float:
        return self.lead - self.skill


@dataclass(frozen=True)
class HoleReview:
    player: int
    end: HoleEnded
    moves: tuple[JudgedMove, ...]  # the person's, where they had a choice
    losses: Mapping[int, tuple[float, ...]]  # by player: the strokes lost at each decision

    @property
    def costly(self) -> list[JudgedMove]:
        """The person's costly moves, costliest first."""
        return sorted((each for each in self.moves if each.played.is_costly), key=lambda each: -each.played.loss)

    @property
    def outcome(self) -> Outcome:
        lost = {player: sum(losses) for player, losses in self.losses.items()}
        return Outcome(_lead(self.player, self.end.scores), _lead(self.player, lost))


@dataclass(frozen=True)
class GameReview:
    """The reviews of one or more finished holes, taken together."""

    holes: Sequence[HoleReview]

    @property
    def outcome(self) -> Outcome:
        return Outcome(*map(sum, zip(*(hole.outcome for hole in self.holes), strict=True)))

    def error_rate(self, player: int) -> Estimate:
        """The mean strokes that a player lost at a decision."""
        return of_sample([loss for hole in self.holes for loss in hole.losses[player]])

    def yardstick_rate(self, strategy: str) -> Estimate:
        """The mean strokes that a strategy would have lost at the person's decisions."""
        return of_sample([move.yardstick_losses[strategy] for hole in self.holes for move in hole.moves])


def review_hole(evaluator: Evaluator, player: int, decisions: Iterable[Decision], end: HoleEnded) -> HoleReview:
    judged: dict[int, list[JudgedMove]] = {each: [] for each in end.scores}
    for view, move, yardsticks in decisions:
        ranking = evaluator.rank(view)
        if len(ranking.options) > 1:
            losses = {name: ranking.option_of(other).loss for name, other in yardsticks.items()}
            judged[view.player].append(JudgedMove(ranking, move, losses))
    lost = {each: tuple(move.played.loss for move in moves) for each, moves in judged.items()}
    return HoleReview(player, end, tuple(judged[player]), lost)


def _lead(player: int, strokes: Mapping[int, float]) -> float:
    return fmean(each for other, each in strokes.items() if other != player) - strokes[player]
