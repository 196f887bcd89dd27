"""Speed and memory, as ratios within one run. docs/performance.md explains each."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median

from clicks import click_times
from costs import Bench, Cost, measure

from golfstat import Rules
from golfstat.rules.options import rule_arguments
from golfstat.strategies.neural.practice import first_practice

HOLES = 10**7
ROUNDS = 3
WIDE = "compare joker_value=-31..0 --rule jokers=2 --players 2-12 --games 100"
SEARCH = (
    "--vary holes=1..10 --vary ending=sudden,final-round --vary closer_penalty=0..9 "
    "--want minutes<=20 --want comebacks>=30% --want novice_wins=max"
)
QUICK_COMMANDS = (
    ("rules",),
    ("score", "K 5 7 / K 3 9"),
    ("advise", "9 ? 4 / ? ? 4", "--opponent", "K 3 ? / ? 3 ?", "--pile", "9"),
)
OTHER_TABLES = (
    (HOLES // 2, "--game four"),
    *((HOLES // 5, f"--game {game}") for game in ("cambio", "pablo")),
    (800_000, "--game cactus"),
    (HOLES // 20, "--game cabo"),
    (HOLES // 10, "--game nine"),
    (HOLES // 20, "--game skyjo"),
    (HOLES // 10, "--game play-nine"),
    (HOLES // 5, "--rule four_of_a_kind=-10"),
    (HOLES // 5, "--rule square=-20"),
    (HOLES // 5, "--rule pairs=anywhere"),
    (HOLES // 20, "--game nine --rule pairs=lines"),
    (HOLES // 50, "--strategy expert"),
    (HOLES // 100, "--strategy expert --game four"),
    (HOLES // 500, "--strategy expert --game cabo"),
)
STILL_LEARNING = (
    (4, {"game": "skyjo"}),
    (2, {"ending": "final-round", "pairs": "anywhere"}),
    (3, {"ending": "final-round", "call": "after-turn", "closer_penalty": "10"}),
)


def show(label: str, value: str) -> None:
    print(f"{label:<76}{value:>28}", flush=True)


def in_rounds(*commands: Callable[[], Cost]) -> list[list[Cost]]:
    """Each command's costs. The commands take turns, so that in each round they meet the same load on the machine."""
    rounds = [[command() for command in commands] for _ in range(ROUNDS)]
    return [list(costs) for costs in zip(*rounds, strict=True)]


def spread(values: Iterable[float], form: str = ".2f") -> str:
    """The median of some rounds, and their range."""
    ordered = sorted(values)
    return f"{median(ordered):{form}} ({ordered[0]:{form}} to {ordered[-1]:{form}})"


def speed_ratios(costs: list[Cost], others: list[Cost]) -> list[float]:
    return [cost.speed / other.speed for cost, other in zip(costs, others, strict=True)]


def time_ratios(costs: list[Cost], others: list[Cost]) -> list[float]:
    return [cost.seconds / other.seconds for cost, other in zip(costs, others, strict=True)]


def cpu_ratios(costs: list[Cost], others: list[Cost]) -> list[float]:
    return [cost.cpu_seconds / other.cpu_seconds for cost, other in zip(costs, others, strict=True)]


def start_up(bench: Bench) -> None:
    cold, warm = in_rounds(lambda: bench.cold("compare"), lambda: bench.play("compare"))
    show("Default compare on a cold cache, in seconds", spread((each.seconds for each in cold), ".1f"))
    show("  over its time on a warm one", spread(time_ratios(cold, warm), ".1f"))
    costs = in_rounds(
        lambda: bench.play("compare"),
        lambda: measure(sys.executable, "-c", "import numba, polars"),
        *(partial(bench.yardstick, 2 * 90_000, players) for players in (2, 3, 4)),
    )
    ratios = (compare.seconds / sum(each.seconds for each in least) for compare, *least in zip(*costs, strict=True))
    show("Default compare, over the imports and the yardstick's time", spread(ratios))


def quick_commands(bench: Bench) -> None:
    for words in QUICK_COMMANDS:
        bench.run(*words)  # compiles
        costs, imports = in_rounds(partial(bench.run, *words), lambda: measure(sys.executable, "-c", "import numba"))
        seconds = median(each.seconds for each in costs)
        show(
            f"{words[0]}, in {seconds:.2f} s: over the time of importing numba",
            spread(time_ratios(costs, imports), ".1f"),
        )


def wide_run(bench: Bench) -> None:
    bench.simulate(9)  # compiles
    *wide, default = in_rounds(
        lambda: bench.play(*WIDE.split(), form="table"), bench.report, lambda: bench.play("compare")
    )
    for name, costs in zip(("A comparison of 352 tables", "  its report"), wide, strict=True):
        seconds, memory = median(each.seconds for each in costs), max(each.peak_megabytes for each in costs)
        label = f"{name}, in {seconds:.1f} s and {memory:.0f} MB: over the default compare"
        show(label, spread(time_ratios(costs, default), ".1f"))


def main_job(bench: Bench) -> None:
    bench.simulate(9)  # compiles
    yardstick, whole, kernel, yardsticks, two, with_rows = in_rounds(
        lambda: bench.yardstick(HOLES),
        lambda: bench.simulate(HOLES),
        bench.kernel,
        lambda: bench.two_yardsticks(HOLES),
        lambda: bench.simulate(HOLES, workers=2),
        lambda: bench.simulate(HOLES, rows=True),
    )
    most_gains = [2 * ratio for ratio in time_ratios(yardstick, yardsticks)]
    show("Yardstick, millions of turns for each CPU second", spread((each.speed / 1e6 for each in yardstick), ".0f"))
    show("The kernel alone, against the yardstick", spread(speed_ratios(kernel, yardstick)))
    show("simulate --summary-only, 10⁷ holes, against the yardstick", spread(speed_ratios(whole, yardstick)))
    show("  as typed, saving rows", spread(speed_ratios(with_rows, yardstick)))
    show(
        "  two workers' gain, as a share of two yardsticks'", spread(map(truediv, time_ratios(whole, two), most_gains))
    )


def other_tables(bench: Bench) -> None:
    for holes, options in OTHER_TABLES:
        bench.simulate(9, *options.split())  # compiles
        costs = in_rounds(partial(bench.simulate, holes, *options.split()), partial(bench.yardstick, HOLES // 4))
        show(f"{options}, {holes:,} holes, against the yardstick", spread(speed_ratios(*costs), ".3f"))


def first_use(bench: Bench) -> None:
    for game, players in (("four", 2), ("cabo", 2), ("cabo", 4)):
        holes = first_practice(Rules(game=game), players)
        words = ("train", "--game", game, "--players", str(players), "--seed", "1", "--force")
        bench.run(*words, "--practice", "1", "--out", bench.player)  # compiles
        cost = bench.run(*words, "--practice", str(holes), "--out", bench.player)
        yardstick = bench.yardstick(HOLES)
        label = f"First practice, {game} for {players}: CPU seconds, and over the yardstick's 10⁷ holes"
        show(label, f"{cost.cpu_seconds:.0f}, {cost.cpu_seconds / yardstick.cpu_seconds:.1f}")


def practice(bench: Bench) -> None:
    """Two players from `train`, in a duel that takes out the cards' luck. They learn side by side."""
    for players, settings in STILL_LEARNING:
        rules = Rules.model_validate(settings)
        holes, table = first_practice(rules, players), [*rule_arguments(rules.settings), "--players", players]
        files = [bench.player.with_stem(name) for name in ("longer", "first")]
        lengths = (("--practice", 10 * holes, "--seed", 2), ("--practice", holes, "--seed", 1))
        with ThreadPoolExecutor() as pool:
            lines = [
                ("train", *table, *how, "--force", "--out", file) for how, file in zip(lengths, files, strict=True)
            ]
            list(pool.map(lambda words: bench.run(*words), lines))
        duel = ("duel", *(f"expert:weights={file}" for file in files), *table, "--holes", 9, "--games", 2000)
        figures = json.loads(bench.play(*duel, "--luck-adjusted", "--summary-only").output)["figures"]
        (lost,) = (each for each in figures if each["metric"] == "strokes_lost_adjusted")
        label = f"10 times the practice gains, {' '.join(map(str, settings.values()))}"
        show(label, f"{-lost['value']:.2f} ±{lost['high'] - lost['value']:.2f}")


def guide(bench: Bench) -> None:
    page = ("guide", "--seed", 1, "--force", "--out", bench.player.with_suffix(".html"))
    bench.run(*page, "--rule", "columns=2", "--games", 20)  # compiles, and the trainer too
    for game in ("six", "skyjo"):
        cost, yardstick = bench.run(*page, "--game", game), bench.yardstick(HOLES)
        label = f"guide --game {game}, with any learning: seconds, and over the yardstick's 10⁷ holes"
        show(label, f"{cost.seconds:.0f}, {cost.seconds / yardstick.seconds:.0f}")


def choosing(bench: Bench) -> None:
    for label, words in (("every built-in game", ""), ("a search of 200 candidates", SEARCH)):
        command = ("choose", "--players", "3", "--seed", "1", *words.split())
        bench.run(*command, "--games", "2")  # compiles
        costs, yardsticks = in_rounds(partial(bench.run, *command), partial(bench.yardstick, HOLES // 4))
        label = f"choose, {label}, in {median(each.seconds for each in costs):.0f} s: over the yardstick's 10⁷ holes"
        show(label, spread((ratio / 4 for ratio in time_ratios(costs, yardsticks)), ".1f"))


def python_strategy(bench: Bench) -> None:
    bot = bench.template()
    bench.play("duel", bot, "random", "--games", 1)  # compiles
    alone, against_random = in_rounds(
        lambda: bench.simulate(30_000, "--strategy", bot),
        lambda: bench.play("duel", bot, "random", "--games", 4000, "--players", 2, "--workers", 1),
    )
    show(
        "The template strategy in every seat, turns for each CPU second", spread((each.speed for each in alone), ",.0f")
    )
    show("  heads-up against random, both players' turns", spread((each.speed for each in against_random), ",.0f"))


def web_table(_: Bench) -> None:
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
    simulated, *exports, replays = in_rounds(
        lambda: bench.simulate(HOLES // 10, rows=True),
        lambda: bench.export("parquet"),
        lambda: bench.export("csv"),
        lambda: bench.replay("--game-number", "1-1000", "--format", "json"),
    )
    for kind, costs in zip(("Parquet", "CSV"), exports, strict=True):
        ratio, memory = spread(cpu_ratios(costs, simulated), ".1f"), max(cost.peak_megabytes for cost in costs)
        show(
            f"The moves of 10⁶ holes as {kind}: CPU time over simulate's, and peak memory", f"{ratio}, {memory:.0f} MB"
        )
    show("A JSON replay of 1,000 games, in seconds", spread((cost.seconds for cost in replays), ".1f"))
    steps = measure(sys.executable, Path(__file__).with_name("environment.py")).output
    show("The PettingZoo environment, steps a second", f"{float(steps):,.0f}")


def growth(bench: Bench) -> None:
    bench.simulate(9)  # compiles
    costs = {holes: (bench.simulate(holes), bench.report()) for holes in (HOLES // 10, HOLES, HOLES * 10)}
    for index, command in enumerate(("simulate", "report")):
        middle = costs[HOLES][index]
        for holes, both in costs.items():
            cost = both[index]
            label = f"{command}, {holes:,} holes: time over that of 10⁷, and peak memory"
            show(label, f"{cost.seconds / middle.seconds:.2f}, {cost.peak_megabytes:.0f} MB")
    gain = costs[HOLES * 10][0].seconds / bench.simulate(HOLES * 10, workers=2).seconds
    show("At 10⁸ holes two workers gain", f"{gain:.2f}")


PARTS = {
    part.__name__: part
    for part in (
        start_up,
        quick_commands,
        wide_run,
        main_job,
        other_tables,
        first_use,
        practice,
        guide,
        choosing,
        python_strategy,
        moves_as_data,
        web_table,
        growth,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Any of {', '.join(PARTS)}. Default: all.")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for name in names:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
