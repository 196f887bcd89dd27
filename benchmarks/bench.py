"""Speed and memory, as ratios within one run. docs/performance.md explains each."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from clicks import click_times
from costs import Bench, Cost, measure

HOLES = 10**7
ROUNDS = 3


def show(label: str, value: str) -> None:
    print(f"{label:<76}{value:>16}", flush=True)


def quickest(*commands: Callable[[], Cost]) -> list[Cost]:
    """Other work on the machine only ever adds time. The commands take turns, so that they meet the same."""
    rounds = [[command() for command in commands] for _ in range(ROUNDS)]
    return [min(costs, key=lambda cost: cost.seconds) for costs in zip(*rounds, strict=True)]


def start_up(bench: Bench) -> None:
    cold = bench.simulate(9)
    show("First run, which compiles", f"{cold.seconds:.1f} s, {cold.peak_megabytes:.0f} MB")
    compare, imports, *yardsticks = quickest(
        lambda: bench.play("compare"),
        lambda: measure(sys.executable, "-c", "import numba, polars"),
        *(partial(bench.yardstick, 2 * 90_000, players) for players in (2, 3, 4)),
    )
    least = imports.seconds + sum(each.seconds for each in yardsticks)
    show("Default compare, over the imports and the yardstick's time", f"{compare.seconds / least:.2f}")


def main_job(bench: Bench) -> tuple[Cost, Cost, float]:
    """Returns the yardstick, the whole command and the gain of two yardsticks, for what follows."""
    yardstick, yardsticks, kernel, whole, two, with_rows = quickest(
        lambda: bench.yardstick(HOLES),
        lambda: bench.two_yardsticks(HOLES),
        bench.kernel,
        lambda: bench.simulate(HOLES),
        lambda: bench.simulate(HOLES, workers=2),
        lambda: bench.simulate(HOLES, rows=True),
    )
    gain, most = whole.seconds / two.seconds, 2 * yardstick.seconds / yardsticks.seconds
    show("Yardstick, turns for each CPU second", f"{yardstick.speed:,.0f}")
    show("The kernel alone, against the yardstick", f"{kernel.speed / yardstick.speed:.2f}")
    show("simulate --summary-only, 10⁷ holes, against the yardstick", f"{whole.speed / yardstick.speed:.2f}")
    show("  saving rows adds", f"{with_rows.cpu_seconds / whole.cpu_seconds - 1:.0%}")
    show(f"  two workers gain {gain:.2f}, and two yardsticks {most:.2f}: a share of", f"{gain / most:.2f}")
    return yardstick, whole, most


def other_tables(bench: Bench, yardstick: Cost, six_card: Cost) -> None:
    def speed(holes: int, *options: str) -> float:
        bench.simulate(9, *options)  # compiles
        return quickest(lambda: bench.simulate(holes, *options))[0].speed

    for game in ("four", "cambio", "pablo", "cactus", "cabo"):
        holes = HOLES // (2 if game == "four" else 5)
        show(
            f"--game {game}, {holes:,} holes, against six-card", f"{speed(holes, '--game', game) / six_card.speed:.2f}"
        )
    for holes, *options in (
        (500_000, "--game", "nine"),
        (100_000, "--game", "play-nine"),
        (500_000, "--game", "skyjo"),
        (200_000, "--rule", "pairs=anywhere"),
        (200_000, "--strategy", "expert"),
    ):
        label = f"{' '.join(options)}, {holes:,} holes, against the yardstick"
        show(label, f"{speed(holes, *options) / yardstick.speed:.3f}")


def python_strategy(bench: Bench) -> None:
    bot = bench.template()
    bench.play("duel", bot, "random", "--games", 1)  # compiles
    alone, against_random = quickest(
        lambda: bench.simulate(30_000, "--strategy", bot),
        lambda: bench.play("duel", bot, "random", "--games", 4000, "--players", 2, "--workers", 1),
    )
    show("The template strategy in every seat, turns for each CPU second", f"{alone.speed:,.0f}")
    show("  heads-up against random, both players' turns", f"{against_random.speed:,.0f}")


def web_table() -> None:
    for options in (
        "--players 2",
        "--players 4 --strategy expert",
        "--game skyjo --players 2",
        "--game cambio --players 4",
    ):
        for what, seconds in click_times(options.split()).items():
            label = f"play --web {options}: {what}, median and slowest"
            show(label, f"{1000 * median(seconds):.0f} ms, {1000 * max(seconds):.0f} ms")


def moves_as_data(bench: Bench) -> None:
    bench.simulate(9)
    bench.replay("--format", "json")  # compiles
    rounds = [
        (bench.simulate(HOLES // 10, rows=True), bench.export("parquet"), bench.export("csv")) for _ in range(ROUNDS)
    ]
    for index, kind in ((1, "Parquet"), (2, "CSV")):
        ratio = median(costs[index].cpu_seconds / costs[0].cpu_seconds for costs in rounds)
        memory = max(costs[index].peak_megabytes for costs in rounds)
        show(
            f"The moves of 10⁶ holes as {kind}: CPU time over simulate's, and peak memory",
            f"{ratio:.1f}, {memory:.0f} MB",
        )
    replays = [bench.replay("--game-number", "1-1000", "--format", "json") for _ in range(ROUNDS)]
    show("A JSON replay of 1,000 games", f"{median(cost.seconds for cost in replays):.1f} s")
    steps = measure(sys.executable, Path(__file__).with_name("environment.py")).output
    show("The PettingZoo environment, steps a second", f"{float(steps):,.0f}")


def growth(bench: Bench, most_gain: float) -> None:
    costs = {holes: (bench.simulate(holes), bench.report()) for holes in (HOLES // 10, HOLES, HOLES * 10)}
    for index, command in enumerate(("simulate", "report")):
        middle = costs[HOLES][index]
        for holes, both in costs.items():
            cost = both[index]
            label = f"{command}, {holes:,} holes: time over that of 10⁷, and peak memory"
            show(label, f"{cost.seconds / middle.seconds:.2f}, {cost.peak_megabytes:.0f} MB")
    gain = costs[HOLES * 10][0].seconds / bench.simulate(HOLES * 10, workers=2).seconds
    show(f"At 10⁸ holes two workers gain {gain:.2f}: a share of the yardsticks' of", f"{gain / most_gain:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        start_up(bench)
        yardstick, six_card, most_gain = main_job(bench)
        other_tables(bench, yardstick, six_card)
        python_strategy(bench)
        moves_as_data(bench)
        web_table()
        growth(bench, most_gain)


if __name__ == "__main__":
    main()
