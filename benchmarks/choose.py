"""Does the search of `choose` find what a long run of every candidate finds? docs/choosing.md has the result."""

import itertools
import math

import golfstat
from golfstat.analysis.metrics import SECONDS_A_TURN
from golfstat.choosing.candidates import field_of
from golfstat.choosing.profile import Profile, Profiler
from golfstat.choosing.wishes import Wishes, read_wishes
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials
from golfstat.strategies.spec import builtin_spec

LONG_RUN, LONG_SEED = 100_000, 0
FIELDS = (
    (3, ["holes=1..6", "ending=sudden,final-round", "closer_penalty=0,10"]),
    (2, ["holes=2..7", "game=six,four", "opening_flips=1,2"]),
)
WISHES = (
    ["minutes<=15", "novice_wins=max"],
    ["comebacks>=30%", "minutes=min"],
    ["minutes<=12", "comebacks=max"],
    ["minutes>=10", "idle_turns=min"],
    ["novice_wins>=12%", "minutes=max"],
    ["minutes<=20", "first_seat_edge=min"],
    ["minutes>=8", "idle_turns<=20%", "novice_wins=max"],
    ["comebacks>=27%", "stalling_gain=min"],
    ["first_seat_edge<=1.2", "minutes=min"],
    ["novice_wins<=14%", "racing_gain=min"],
)


def is_as_good(wishes: Wishes, winner: Profile, best: Profile) -> bool:
    """Whether the long run cannot tell the winner from its own best."""
    assert wishes.goal
    ours, theirs = (each.figures[wishes.goal.trait] for each in (winner, best))
    behind = wishes.goal.shortfall(ours) - wishes.goal.shortfall(theirs)
    is_level = wishes.standing(winner)[:3] == wishes.standing(best)[:3]
    return is_level and behind <= math.hypot(ours.reach or 0, theirs.reach or 0)


def main() -> None:
    seeds, right = itertools.count(1), []
    for players, vary in FIELDS:
        candidates = field_of([], vary, {}, players).candidates
        with InProcess(usable_cores()) as pool:
            profiler = Profiler(Trials(LONG_SEED, pool, Progress()), players, builtin_spec("ordinary"), SECONDS_A_TURN)
            profiler.prepare(candidates, None)
            profiles = profiler.profiles(candidates, profiler.play(candidates, LONG_RUN, ""), LONG_RUN)
        truth = {each.candidate.name: each for each in profiles}
        for want in WISHES:
            found = golfstat.choose(players=players, vary=vary, want=want, seed=next(seeds))["candidates"][0]
            wishes, winner = read_wishes(want), truth[found["name"]]
            best = min(profiles, key=wishes.standing)
            right.append(not (found["meets"] and wishes.missed_by(winner)) and is_as_good(wishes, winner, best))
            print("right" if right[-1] else "WRONG", *want, "|", found["name"], "|", best.candidate.name, flush=True)
    print(f"{sum(right)} of {len(right)} searches were right.")


if __name__ == "__main__":
    main()
