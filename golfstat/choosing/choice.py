"""`Choice`: the ranked candidates, and the verdicts on them."""

import itertools
import math
from dataclasses import dataclass
from statistics import StatisticsError, correlation

from golfstat.choosing.candidates import Field
from golfstat.choosing.profile import Profile
from golfstat.choosing.wishes import Wish, Wishes
from golfstat.strategies.spec import Spec

_OPPOSED = -0.3  # the correlation below which two wishes are said to pull apart


@dataclass(frozen=True)
class Choice:
    profiles: list[Profile]  # best first
    wishes: Wishes
    field: Field
    players: int
    among: Spec
    pace: float
    games: int
    seed: int

    @property
    def first(self) -> Profile:
        return self.profiles[0]

    @property
    def fitting(self) -> list[Profile]:
        return [each for each in self.profiles if not self.wishes.missed_by(each)]

    @property
    def broken(self) -> list[Profile]:
        return [each for each in self.profiles if each.pays]

    def close_calls(self, profile: Profile) -> list[Wish]:
        return [wish for wish in self.wishes.bounds if wish.is_too_close(profile)]

    @property
    def impossible(self) -> list[Wish]:
        """The bounds that every candidate clearly misses."""
        return [wish for wish in self.wishes.bounds if not any(wish.is_met(each, 1) for each in self.profiles)]

    @property
    def level_with_the_first(self) -> list[Profile]:
        """The others that fit, are as sound, and cannot be told from the first by the goal, if there is one."""
        first, goal = self.first, self.wishes.goal
        peers = [each for each in self.fitting if each is not first and bool(each.pays) == bool(first.pays)]
        return [each for each in peers if not (goal and _clearly_beats(goal, first, each))]

    @property
    def trade_off(self) -> tuple[Wish, Wish] | None:
        """The two wishes that pull apart most. The candidate that is best for each is clearly worse for the other."""
        pairs = [pair for pair in itertools.combinations(self.wishes.each, 2) if pair[0].trait != pair[1].trait]
        pairs = [pair for pair in pairs if all(map(self._matters, pair))]
        pair = min(pairs, key=lambda each: self._agreement(*each), default=None)
        if not pair or self._agreement(*pair) > _OPPOSED:
            return None
        one, other = (self.best_for(wish, *pair) for wish in pair)
        return pair if _clearly_beats(pair[0], one, other) and _clearly_beats(pair[1], other, one) else None

    def measured_for(self, *wishes: Wish) -> list[Profile]:
        return [each for each in self.profiles if all(each.figures[wish.trait].value is not None for wish in wishes)]

    def best_for(self, wish: Wish, *others: Wish) -> Profile:
        """The candidate that goes furthest the way of a wish, among those that have these wishes' figures."""
        return max(self.measured_for(wish, *others) or [self.first], key=lambda each: _merit(wish, each))

    def _matters(self, wish: Wish) -> bool:
        return wish.limit is None or not all(map(wish.is_met, self.profiles))

    def _agreement(self, *pair: Wish) -> float:
        try:
            return correlation(*([_merit(wish, each) for each in self.measured_for(*pair)] for wish in pair))
        except StatisticsError:  # there are too few candidates, or a figure does not vary
            return 0


def _merit(wish: Wish, profile: Profile) -> float:
    return wish.way * (profile.figures[wish.trait].value or 0)


def _clearly_beats(wish: Wish, one: Profile, other: Profile) -> bool:
    """Their errors are taken as independent. They share their deals, so that errs on the side of a tie."""
    first, second = one.figures[wish.trait], other.figures[wish.trait]
    if first.reach is None or second.reach is None:
        return second.value is None
    return _merit(wish, one) - _merit(wish, other) > math.hypot(first.reach, second.reach)
