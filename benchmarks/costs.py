"""What a command costs. Needs `cc` and a Unix."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PLAYERS = 4


@dataclass(frozen=True)
class Cost:
    output: str
    seconds: float
    cpu_seconds: float  # with those of its workers
    peak_megabytes: float  # of its largest process

    @property
    def speed(self) -> float:
        """Turns for each CPU second."""
        found = json.loads(self.output)
        if "turns_per_second" in found:
            return float(found["turns_per_second"])
        turns = sum(each["value"] * each["n"] for each in found["figures"] if each["metric"] == "turns")
        return float(turns) / self.cpu_seconds


def measure(*command: object) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self._cache = scratch / "cache"
        os.environ["GOLFSTAT_CACHE_DIR"] = str(self._cache)
        compileall.compile_dir(Path(__file__).parents[1] / "golfstat", quiet=1)  # as installing it would
        self._run, self._yardstick = scratch / "run", scratch / "yardstick"
        self.player = scratch / "expert.npz"
        source = Path(__file__).with_name("yardstick.c")
        subprocess.run(["cc", "-O3", "-march=native", "-o", self._yardstick, source], check=True)

    def yardstick(self, holes: int, players: int = PLAYERS) -> Cost:
        return measure(self._yardstick, players, holes)

    def two_yardsticks(self, holes: int) -> Cost:
        return measure("sh", "-c", '"$0" "$@" & "$0" "$@"; wait', self._yardstick, PLAYERS, holes)

    def kernel(self) -> Cost:
        return measure(sys.executable, Path(__file__).with_name("kernel.py"))

    def run(self, *arguments: object) -> Cost:
        return measure(sys.executable, "-m", "golfstat", *arguments)

    def play(self, *arguments: object, form: str = "json") -> Cost:
        shutil.rmtree(self._run, ignore_errors=True)
        return self.run(*arguments, "--out", self._run, "--seed", 1, "--format", form)

    def cold(self, *arguments: object) -> Cost:
        """The cost of playing with nothing yet compiled."""
        shutil.rmtree(self._cache, ignore_errors=True)
        return self.play(*arguments)

    def simulate(self, holes: int, *options: object, workers: int = 1, rows: bool = False) -> Cost:
        size = ("--games", -(-holes // 9), "--holes", 9, "--players", PLAYERS)
        return self.play("simulate", *size, "--workers", workers, *options, *["--summary-only"] * (not rows))

    def report(self) -> Cost:
        """Of the last run."""
        return self.run("report", self._run)

    def replay(self, *arguments: object) -> Cost:
        """The cost of replaying the last run."""
        return self.run("replay", self._run, *arguments)

    def export(self, suffix: str) -> Cost:
        file = self._run.with_name(f"moves.{suffix}")
        cost = self.replay("--out", file)
        file.unlink()
        return cost

    def template(self) -> Path:
        file = self._run.with_name("mybot.py")
        file.write_text(self.run("strategies", "--template").output)
        return file
