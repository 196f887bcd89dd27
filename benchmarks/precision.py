"""How often the intervals of `--precision` runs hold the long-run value, over 1,000 seeds of real runs."""

import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from golfstat.analysis.estimate import wilson
from golfstat.analysis.precision import headline_of
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.commands.compare import compare
from golfstat.commands.duel import duel
from golfstat.commands.simulate import simulate
from golfstat.simulation.process import ENVIRONMENT

SEEDS = range(1000)
LONG_RUN = 3_000_000  # games
CASES: dict[str, tuple[Callable[..., RunAnalysis], float]] = {
    "simulate": (simulate, 0.005),
    "compare": (compare, 0.005),
    "duel racer": (partial(duel, "racer"), 0.07),
}


def headline(experiment: Callable[..., RunAnalysis], **options: object) -> tuple[float, float, float, int]:
    with tempfile.TemporaryDirectory() as folder:
        result = experiment(players=2, summary_only=True, out=folder, **options)
    found = result.differences if result.plan.baseline else result.figures
    row = found.filter(metric=headline_of(result.plan.command).name).row(0, named=True)
    return row["value"], row["low"], row["high"], result.games


def main() -> None:
    for name, (experiment, precision) in CASES.items():
        truth, *_ = headline(experiment, games=LONG_RUN, seed=len(SEEDS))
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            futures = [pool.submit(headline, experiment, precision=precision, seed=seed, workers=1) for seed in SEEDS]
            runs = [future.result() for future in futures]
        held = sum(low <= truth <= high for _, low, high, _ in runs) / len(runs)
        low, high = wilson(held, len(runs))
        games = sorted(games for *_, games in runs)
        print(
            f"{name} --players 2 --precision {precision}: {held:.1%} ({low:.1%} to {high:.1%}), "
            f"stopping after {games[0]:,} to {games[-1]:,} games",
            flush=True,
        )


if __name__ == "__main__":
    os.environ.update(ENVIRONMENT)
    main()
