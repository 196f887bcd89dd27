"""The factor that makes the coach's strokes true on average at one table.

A network's estimates run a little high or low, which over a hole would pass for luck. So a novice plays among experts,
and the strokes that the coach counts are held against those that are really lost. The result is cached with the expert.
"""

import math
from contextlib import suppress

import numpy as np

from golfstat.common.files import write_own_file
from golfstat.rules.model import Rules, of_length
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.simulation.batch import Regret, regret_in
from golfstat.simulation.learning import experts_for
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials
from golfstat.strategies.neural.store import Training, cache_file
from golfstat.strategies.spec import builtin_spec

_SEED = 2**62  # its deals are none that a person is likely to play
_FIRST_HOLES = 2_000  # They show how many more are needed.
_ERROR = 0.04  # the standard error to aim at, in strokes a hole
_MOST_OF_THE_PRACTICE = 0.5  # the holes that it may play, as a share of the expert's first practice
_LIMITS = (0.5, 2.0)
_PARTS = 8

_known: dict[Training, float] = {}


def calibration(rules: Rules, players: int, progress: Progress) -> float:
    training = Training.first(rules, players)
    if training not in _known:
        _known[training] = _cached_or_measured(
            training, experts_for([(rules, players)], progress)[0].as_text(), progress
        )
    return _known[training]


def _cached_or_measured(training: Training, expert: str, progress: Progress) -> float:
    path = cache_file(training).with_suffix(".calibration")
    with suppress(OSError, ValueError):
        if _LIMITS[0] <= (factor := float(path.read_text())) <= _LIMITS[1]:
            return factor
    factor = _measured(training, expert, progress)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        write_own_file(path, repr(factor).encode())
    return factor


def _measured(training: Training, expert: str, progress: Progress) -> float:
    players, specs = training.players, (builtin_spec("novice"), builtin_spec("expert"))
    arm = Arm(name=BASE, rules=of_length(training.rules, 1), strategies=specs, players=(players,), duel=True)
    table, most = Table(arm, players, experts=(expert,)), training.holes * _MOST_OF_THE_PRACTICE
    with InProcess(usable_cores()) as pool, progress.stage("Calibrating the coach", 2 * _PARTS):
        trials = Trials(_SEED, pool, progress)

        def play(holes: float) -> list[Regret]:
            jobs = [(table, trials.fresh_games(math.ceil(min(holes, most) / players / _PARTS))) for _ in range(_PARTS)]
            return [part for parts, _ in trials.play(regret_in, jobs, steps=1) for part in parts]

        first = play(_FIRST_HOLES)
        by_deal = np.concatenate([part.margins for part in first]).reshape(-1, players).mean(axis=1)
        parts = [*first, *play(players * max(by_deal.var(), 1) / _ERROR**2)]
    lost, estimated = sum(part.margins.sum() - part.exact for part in parts), sum(part.estimated for part in parts)
    return float(np.clip(lost / estimated, *_LIMITS)) if estimated else 1.0
