"""The search among candidates: successive halving, and then a new measurement of the finalists on fresh deals."""

import math
from collections.abc import Sequence

import polars as pl

from golfstat.choosing.candidates import Candidate
from golfstat.choosing.profile import Profile, Profiler
from golfstat.choosing.wishes import Wishes
from golfstat.runs.sums import merged

FINALISTS = 12

_FIRST_SHARE, _MOST_TIMES = 32, 8  # of the finalists' games: the first round's share, and the most for a close call
_FEWEST_GAMES, _FEWEST_KEPT = 100, 4
_DOUBT = 1.5  # half-widths of an interval, which is about three standard errors
_DEAD_HEAT = 0.5  # likewise


def ranked(profiler: Profiler, candidates: Sequence[Candidate], wishes: Wishes, games: int) -> list[Profile]:
    """Every candidate, best first. The search settles the first, and the finalists then play `games` fresh games."""
    order = _Search(profiler, candidates, wishes).run(games)
    finalists = [profile.candidate for profile in order[:FINALISTS]]
    first, *others = profiler.profiles(finalists, profiler.play(finalists, games, "Measuring the finalists"), games)
    return [first, *_in_order(others, wishes), *order[FINALISTS:]]


def _in_order(profiles: Sequence[Profile], wishes: Wishes) -> list[Profile]:
    return sorted(profiles, key=wishes.standing)


class _Search:
    def __init__(self, profiler: Profiler, candidates: Sequence[Candidate], wishes: Wishes) -> None:
        self._profiler, self._wishes, self._sums = profiler, wishes, merged([])
        self._alive, self._games = list(candidates), 0
        self._profiles: dict[str, Profile] = {}

    def _order(self) -> list[Profile]:
        """Those still in the running, and then those that were dropped. A dead heat goes to the more usual rules."""
        alive = _in_order([self._profiles[each.name] for each in self._alive], self._wishes)
        best = self._wishes.standing(alive[0])
        level = [each for each in alive if self._wishes.standing(each)[:3] == best[:3]]
        level = [each for each in level if self._wishes.standing(each, _DEAD_HEAT).goal <= best.goal]
        first = min(level, key=lambda each: each.candidate.strangeness)
        dropped = [each for each in self._profiles.values() if each.candidate not in self._alive]
        return [first, *(each for each in alive if each is not first), *_in_order(dropped, self._wishes)]

    def run(self, games: int) -> list[Profile]:
        """Double the games in each round, and drop at least half of the candidates."""
        count = min(max(games // _FIRST_SHARE, _FEWEST_GAMES), games)
        while not self._games or (len(self._alive) > 1 and self._games + count <= _MOST_TIMES * games):
            self._play(count)
            self._alive, count = self._survivors(), self._games
        return self._order()

    def _play(self, games: int) -> None:
        sums = self._profiler.play(self._alive, games, f"Trying {len(self._alive)} candidates")
        self._games += games
        self._sums = merged([self._sums.filter(pl.col("arm").is_in(sums["arm"].unique().implode())), sums])
        profiles = self._profiler.profiles(self._alive, self._sums, self._games)
        self._profiles |= {profile.candidate.name: profile for profile in profiles}

    def _survivors(self) -> list[Candidate]:
        """The leaders, and the most promising of those that might yet beat them."""
        standing, profiles = self._wishes.standing, [self._profiles[each.name] for each in self._alive]
        leader, surest = min(profiles, key=standing), min(profiles, key=lambda each: standing(each, -_DOUBT))
        hopefuls = [each for each in profiles if standing(each, _DOUBT) < standing(surest, -_DOUBT)]
        hopefuls.sort(key=lambda each: standing(each, _DOUBT))
        kept = [leader, surest, *hopefuls[: max(math.ceil(len(profiles) / 2), _FEWEST_KEPT)]]
        return [each.candidate for each in profiles if any(each is one for one in kept)]
