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
        finished = view.turn - (view.phase == "calling" and not view.rules.form.hidden)
        return 0 if view.phase == "opening" else finished // len(view.totals) + 1


class Outcome(NamedTuple):
    """A result against the others' mean, in tenths of a stroke, so that what is shown adds up. Above 0 is good."""

    lead: float
    skill: float
    falls: float = 0  # the part of a game's lead that came from totals being halved

    @property
    def luck(self) -> float:
        return round(self.lead - self.skill - self.falls, 1)


@dataclass(frozen=True)
class HoleReview:
    player: int
    end: HoleEnded
    moves: tuple[JudgedMove, ...]  # the person's, where they had a choice
    losses: Mapping[int, tuple[float, ...]]  # by player: the strokes lost at each decision
    earlier_lead: float = 0  # from the scores of the holes before

    @property
    def costly(self) -> list[JudgedMove]:
        """The person's costly moves, costliest first."""
        return sorted((each for each in self.moves if each.played.is_costly), key=lambda each: -each.played.loss)

    @property
    def strokes_lost(self) -> tuple[float, float]:
        """By the person, and by the average opponent."""
        others = (sum(losses) for player, losses in self.losses.items() if player != self.player)
        return round(sum(self.losses[self.player]), 1), round(fmean(others), 1)

    @property
    def outcome(self) -> Outcome:
        """The lead is rounded as a running total, so that the holes add up to the game."""
        own, theirs = self.strokes_lost
        lead = round(self.earlier_lead + _lead(self.player, self.end.scores), 1) - round(self.earlier_lead, 1)
        return Outcome(round(lead, 1), round(theirs - own, 1))


@dataclass(frozen=True)
class GameReview:
    """The reviews of one or more finished holes, taken together."""

    holes: Sequence[HoleReview]

    @property
    def outcome(self) -> Outcome:
        last, outcomes = self.holes[-1], [hole.outcome for hole in self.holes]
        by_scores = round(sum(each.lead for each in outcomes), 1)
        lead = (
            round(_lead(last.player, last.end.totals), 1) if any(hole.end.halved for hole in self.holes) else by_scores
        )
        return Outcome(lead, round(sum(each.skill for each in outcomes), 1), round(lead - by_scores, 1))

    @property
    def costly(self) -> list[JudgedMove]:
        """Costliest first."""
        return sorted((each for hole in self.holes for each in hole.costly), key=lambda each: -each.played.loss)

    def error_rate(self, player: int) -> Estimate:
        """The mean strokes that a player lost at a decision."""
        return of_sample([loss for hole in self.holes for loss in hole.losses[player]])

    def yardstick_rate(self, strategy: str) -> Estimate:
        """The mean strokes that a strategy would have lost at the person's decisions."""
        return of_sample([move.yardstick_losses[strategy] for hole in self.holes for move in hole.moves])


def review_hole(
    evaluator: Evaluator, player: int, decisions: Iterable[Decision], ends: Sequence[HoleEnded]
) -> HoleReview:
    """The review of one hole. `ends` has the game's holes up to and including it."""
    *earlier, end = ends
    judged: dict[int, list[JudgedMove]] = {each: [] for each in end.scores}
    for view, move, yardsticks in decisions:
        ranking = evaluator.rank(view, move, *yardsticks.values())
        if len(ranking.options) > 1:
            losses = {name: ranking.option_of(other).loss for name, other in yardsticks.items()}
            judged[view.player].append(JudgedMove(ranking, move, losses))
    lost = {each: tuple(move.played.loss for move in moves) for each, moves in judged.items()}
    return HoleReview(player, end, tuple(judged[player]), lost, sum(_lead(player, each.scores) for each in earlier))


def _lead(player: int, strokes: Mapping[int, float]) -> float:
    return fmean(each for other, each in strokes.items() if other != player) - strokes[player]
