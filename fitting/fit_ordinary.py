"""Fit the numbers of `ordinary` and `racer` to the published rows marked `fit`, and to no others.

    pip install ".[fit]" && python fitting/fit_ordinary.py

It prints the numbers for golfstat/strategies/catalog.py. Every trial plays the same deals, so it is repeatable.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from golfstat.analysis.figures import estimate_figures
from golfstat.analysis.jackknife import replicate
from golfstat.analysis.published import claims
from golfstat.commands.study import arms_for
from golfstat.runs.plan import Arm, Plan
from golfstat.simulation.executors import choose_executor, sums_of
from golfstat.simulation.progress import Progress
from golfstat.strategies.spec import Spec

SEED = 20_000_001  # used for nothing else
GAMES = 20_000
TRIALS = 5

# Eleven rows cannot pin six numbers down, so straying a step from the start counts as a miss of this size.
PULL = 0.25

RACERS_BONUS = "racer's cover_bonus"

# Round numbers near those of an earlier fit, to start from, and how far to move each to see what it does.
START_AND_STEP = {
    "hope": (0.5, 0.04),
    "cover_bonus": (2.0, 0.3),
    "pair_bonus": (1.0, 0.5),
    "denial": (0.5, 0.08),
    "lead": (-3.0, 0.7),
    RACERS_BONUS: (8.0, 0.7),
}
START, STEPS = np.array(list(START_AND_STEP.values())).T
# The reshuffles were fitted with a habit, going out when the stock runs low, and not with these numbers.
FITTED_ROWS = [claim for claim in claims().values() if claim.use == "fit" and claim.id != "reshuffle-4"]

Vector = NDArray[np.float64]


def with_numbers(spec: Spec, numbers: dict[str, float]) -> Spec:
    changed = {name: value for name, value in numbers.items() if name != RACERS_BONUS}
    if spec.name == "racer":
        changed["cover_bonus"] = numbers[RACERS_BONUS]
        del changed["lead"]
    return spec.model_copy(update={"parameters": spec.parameters | changed})


def arms_with(numbers: dict[str, float]) -> Sequence[Arm]:
    return [
        arm.model_copy(update={"strategies": tuple(with_numbers(spec, numbers) for spec in arm.strategies)})
        for arm in arms_for(FITTED_ROWS)
    ]


def misses(numbers: Vector) -> Vector:
    """Each fitted row's miss, in units of its tolerance, and then each number's distance from its start."""
    arms = arms_with(dict(zip(START_AND_STEP, numbers.round(3).tolist(), strict=True)))
    plan = Plan(command="study", arguments=(), seed=SEED, games=GAMES, summary_only=True, arms=tuple(arms))
    figures = estimate_figures(plan, replicate(sums_of(plan, choose_executor(plan, 0, workers=1), Progress())))
    rows = [((figures[row.key].value or 0) - row.published) / row.tolerance for row in FITTED_ROWS]
    return np.concatenate([rows, PULL * (numbers - START) / STEPS])


def slopes(numbers: Vector) -> Vector:
    """Play changes in jumps, so the steps are wide and go both ways."""
    trials = [numbers + sign * step for sign, step in product((1, -1), np.diag(STEPS))]
    with ThreadPoolExecutor(2) as threads:
        above, below = np.split(np.array(list(threads.map(misses, trials))), 2)
    return np.asarray((above - below).T / (2 * STEPS))


def main() -> None:
    fit = least_squares(misses, START, slopes, x_scale=STEPS, max_nfev=TRIALS)
    for name, value in zip(START_AND_STEP, fit.x, strict=True):
        print(f"{name:<22}{value:8.3f}")
    for row, miss in zip(FITTED_ROWS, fit.fun, strict=False):
        print(f"{row.id:<22}{miss:+8.2f} tolerances")


if __name__ == "__main__":
    main()
