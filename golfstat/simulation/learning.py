"""Let the experts that a command needs learn their tables first, side by side and behind a progress bar."""

import math
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from functools import partial

from golfstat.common.errors import InputError, option
from golfstat.common.text import counted
from golfstat.rules.model import Rules
from golfstat.runs.plan import CarriedExpert, Table
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up
from golfstat.strategies.neural import practice, store
from golfstat.strategies.neural.store import Training
from golfstat.strategies.neural.weights import TrainedPlayer

PANEL = 8  # the experts who share a table's games, unless the user asks for another number
FEWEST_IN_A_PANEL = 4
MOST_CARRIED = 1024  # in one run

_MOST_SECONDS_SAID = 90
_USUAL_SPEED = 7  # of a core, against the one that `practice.seconds_a_hole` is for


def carried_experts(tables: Sequence[Table], progress: Progress, workers: int | None = None) -> list[CarriedExpert]:
    """The experts that a run's tables need, other than those that ship. At each size all have the same practice."""
    needy = [table for table in tables if table.needs_an_expert]
    holes = {
        size: store.common_practice([table.arm.rules for table in needy if table.players == size], size)
        for size in {table.players for table in needy}
    }
    trainings = {
        (table.arm.rules, table.players, number): Training(
            practice.rules_of_a_hole(table.arm.rules), table.players, holes[table.players], number
        )
        for table in needy
        for number in range(1, table.panel + 1)
    }
    unshipped = {place: training for place, training in trainings.items() if not store.shipped(training)}
    if len(unshipped) > MOST_CARRIED:
        raise InputError(
            f"This run would learn {len(unshipped):,} experts, and a run holds {MOST_CARRIED:,}. "
            f"Ask for fewer arms, table sizes or {option('experts')}."
        )
    experts = _trained(list(unshipped.values()), progress, workers)
    return [
        CarriedExpert(rules=rules, players=players, number=number, file=expert.as_text())
        for (rules, players, number), expert in zip(unshipped, experts, strict=True)
    ]


def experts_for(tables: Iterable[tuple[Rules, int]], progress: Progress) -> list[TrainedPlayer]:
    """The first expert for each of these rules and table sizes."""
    return _trained([Training.first(rules, players) for rules, players in tables], progress, None)


def _trained(trainings: Sequence[Training], progress: Progress, workers: int | None) -> list[TrainedPlayer]:
    """Those that neither ship nor are cached learn now."""
    known = {training: store.known(training) for training in trainings}
    missing = [training for training, expert in known.items() if expert is None]
    learned = _learn(missing, progress, min(workers or usable_cores(), len(missing))) if missing else {}
    return [known[training] or learned[training] for training in trainings]


def compile_the_trainers(tables: Iterable[Rules], progress: Progress) -> None:
    warm_up({f"learning-{rules.form.family.name}": partial(_practise_once, rules) for rules in tables}, progress)


def _practise_once(rules: Rules) -> None:
    from golfstat.strategies.neural.training import Trainer, untrained

    Trainer(untrained(rules, 2, 0), 0).practise(1, 0.0)


def _learn(trainings: list[Training], progress: Progress, threads: int) -> dict[Training, TrainedPlayer]:
    """Kernels release the interpreter, so threads use every core."""
    progress.note(_announcement(trainings, threads))
    compile_the_trainers((each.rules for each in trainings), progress)
    stopped = threading.Event()

    def after_a_stage(holes: int) -> None:
        if stopped.is_set():
            raise CancelledError
        progress.advance(holes, holes)

    with progress.learning(sum(each.holes for each in trainings)), InProcess(threads) as pool:
        try:
            futures = {each: pool.submit(partial(store.learn, each, after_a_stage)) for each in trainings}
            return {training: future.result() for training, future in futures.items()}
        finally:
            stopped.set()


def seconds_to_practise(rules: Rules, players: int, holes: float) -> float:
    return holes * practice.seconds_a_hole(rules, players) / _USUAL_SPEED


def wait_in_words(seconds: float) -> str:
    return f"{10 * math.ceil(seconds / 10)} seconds" if seconds < _MOST_SECONDS_SAID else f"{seconds / 60:,.0f} minutes"


def _announcement(trainings: list[Training], threads: int) -> str:
    times = [seconds_to_practise(each.rules, each.players, each.holes) for each in trainings]
    wait = wait_in_words(max(sum(times) / threads, *times))
    tables = len({(each.rules, each.players) for each in trainings})
    who = "The expert first learns" if len(trainings) == 1 else f"First {counted(len(trainings), 'expert')} learn"
    what = "this table" if tables == 1 else counted(tables, "table")
    return f"{who} {what} by self-play, which takes about {wait}. Later runs will reuse that."
