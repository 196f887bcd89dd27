"""Speed and memory, as ratios of the C yardstick measured in the same run. Needs `cc` and a Unix."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HOLES = 10**7
PLAYERS = 4


@dataclass(frozen=True)
class Cost:
    output: str
    seconds: float
    cpu_seconds: float  # with those of its workers
    peak_megabytes: float  # of its largest process


def measure(*command: object, cache: Path | None = None) -> Cost:
    environment = os.environ | ({"GOLFSTAT_CACHE_DIR": str(cache)} if cache else {})
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=environment
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.yardstick = scratch / "yardstick"
        source = Path(__file__).with_name("yardstick.c")
        subprocess.run(["cc", "-O3", "-march=native", "-o", self.yardstick, source], check=True)

    def yardstick_speed(self) -> float:
        """Turns for each CPU second."""
        return float(json.loads(measure(self.yardstick, PLAYERS, HOLES // 2).output)["turns_per_second"])

    def golfstat(self, *arguments: object) -> Cost:
        out = ("--out", self.scratch / "run", "--force", "--seed", 1, "--format", "json")
        return measure(sys.executable, "-m", "golfstat", *arguments, *out, cache=self.scratch / "cache")

    def simulate(self, holes: int, *options: object, workers: int = 1) -> Cost:
        return self.golfstat("simulate", "--games", -(-holes // 9), "--workers", workers, *options)


def turns_per_cpu_second(cost: Cost) -> float:
    figures: list[dict[str, Any]] = json.loads(cost.output)["figures"]
    return float(sum(each["value"] * each["n"] for each in figures if each["metric"] == "turns")) / cost.cpu_seconds


def show(label: str, value: str) -> None:
    print(f"{label:<62}{value:>18}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        cold, warm = bench.simulate(9), bench.simulate(9)
        show("First run, which compiles", f"{cold.seconds:.1f} s, {cold.peak_megabytes:.0f} MB")
        show("The same again", f"{warm.seconds:.1f} s")
        yardstick = bench.yardstick_speed()
        show("Yardstick, turns for each CPU second", f"{yardstick:,.0f}")
        whole = bench.simulate(HOLES, "--summary-only")
        show(
            "simulate --summary-only, 10⁷ holes, against the yardstick",
            f"{turns_per_cpu_second(whole) / yardstick:.2f}",
        )
        show("  its peak memory", f"{whole.peak_megabytes:.0f} MB")
        for game in ("four", "cambio", "pablo", "cactus", "cabo"):
            bench.simulate(9, "--game", game)
            hidden = bench.simulate(HOLES // 4, "--summary-only", "--game", game, "--holes", 9, "--players", PLAYERS)
            show(
                f"  {game}, 2.5 × 10⁶ holes, against six-card",
                f"{turns_per_cpu_second(hidden) / turns_per_cpu_second(whole):.2f}",
            )
        bench.simulate(9, "--strategy", "expert")
        expert = bench.simulate(HOLES // 40, "--summary-only", "--strategy", "expert")
        show("  expert, 2.5 × 10⁵ holes, against the yardstick", f"{turns_per_cpu_second(expert) / yardstick:.3f}")
        for rules in (("--game", "nine"), ("--rule", "pairs=anywhere")):
            speed = turns_per_cpu_second(bench.simulate(HOLES // 20, "--summary-only", *rules))
            show(f"  with {' '.join(rules)}, 5 × 10⁵ holes", f"{speed / yardstick:.3f}")


if __name__ == "__main__":
    main()
