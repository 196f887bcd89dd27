"""Let the experts that a command needs learn their tables first, side by side and behind a progress bar."""

import math
import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError
from functools import partial

from golfstat.common.text import spelled
from golfstat.rules.model import Rules
from golfstat.runs.plan import CarriedExpert, Table
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up
from golfstat.strategies.neural import practice, store
from golfstat.strategies.neural.weights import TrainedPlayer

Setting = tuple[Rules, int]  # the rules of a hole, and the number of players

_MOST_SECONDS_SAID = 90


def carried_experts(tables: Iterable[Table], progress: Progress, workers: int | None = None) -> list[CarriedExpert]:
    """The experts that these tables need, other than those that ship."""
    needed = dict.fromkeys((table.arm.rules, table.players) for table in tables if table.needs_its_expert)
    unshipped = [setting for setting in needed if not store.shipped_for(*setting)]
    return [
        CarriedExpert(rules=rules, players=players, file=expert.as_text())
        for (rules, players), expert in zip(unshipped, experts_for(unshipped, progress, workers), strict=True)
    ]


def experts_for(tables: Iterable[Setting], progress: Progress, workers: int | None = None) -> list[TrainedPlayer]:
    """The expert for each of these rules and table sizes. Those that neither ship nor are cached learn now."""
    settings = [(practice.rules_of_a_hole(rules), players) for rules, players in tables]
    known = {setting: store.known_for(*setting) for setting in settings}
    missing = [setting for setting, expert in known.items() if expert is None]
    learned = _learn(missing, progress, min(workers or usable_cores(), len(missing))) if missing else {}
    return [known[setting] or learned[setting] for setting in settings]


def compile_the_trainer(progress: Progress) -> None:
    warm_up({"learning": _practise_once}, progress)


def _practise_once() -> None:
    from golfstat.strategies.neural.training import Trainer, untrained

    Trainer(untrained(Rules(), 2, 0), 0).practise(1, 0.0)


def _learn(settings: list[Setting], progress: Progress, threads: int) -> dict[Setting, TrainedPlayer]:
    """Kernels release the interpreter, so threads use every core."""
    progress.note(_announcement(settings, threads))
    compile_the_trainer(progress)
    stopped = threading.Event()

    def after_a_stage(holes: int) -> None:
        if stopped.is_set():
            raise CancelledError
        progress.advance(holes, holes)

    with progress.learning(sum(practice.first_practice(*each) for each in settings)), InProcess(threads) as pool:
        try:
            futures = {setting: pool.submit(partial(store.learn, *setting, after_a_stage)) for setting in settings}
            return {setting: future.result() for setting, future in futures.items()}
        finally:
            stopped.set()


def _announcement(settings: list[Setting], threads: int) -> str:
    """Tell the user how long learning may take. The estimate assumes a slow core, so most waits are shorter."""
    each = [practice.first_practice(*setting) * practice.seconds_a_hole(*setting) for setting in settings]
    seconds = max(sum(each) / threads, *each)
    wait = f"{10 * math.ceil(seconds / 10)} seconds" if seconds < _MOST_SECONDS_SAID else f"{seconds / 60:,.0f} minutes"
    tables = "this table" if len(settings) == 1 else f"{spelled(len(settings))} tables"
    return f"The expert first learns {tables} by self-play, which may take up to {wait}. Later runs will reuse that."
