"""Whatever stops a command, and whoever else writes, the old content or the new is there whole."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from golfstat.commands.report import load
from golfstat.commands.simulate import simulate
from golfstat.common import files
from golfstat.runs.run import Run
from tests.support.processes import assert_same_run, on_linux, rows_of, started, wait_for_rows

FORCE = "simulate --players 2 --holes 1 --games 30 --seed 2 --workers 1 --out run --force"
STEPS = ("replace", "rename", "unlink")  # every change that a reader could see is one of these


@pytest.fixture
def runs():
    old = simulate(players=3, holes=1, games=20, seed=1, workers=1, out="old")
    new = simulate(players=2, holes=1, games=30, seed=2, workers=1, out="new")
    shutil.copytree("old", "run")
    return {1: old, 2: new}


def seed_of_the_whole_run(folder, runs):
    seed = load(folder).plan.seed
    assert load(folder).complete and not load(folder).run.manifest.damaged_files
    assert_same_run(folder, runs[seed])
    return seed


def before_each_step(patch, act):
    for name in STEPS:
        step = getattr(Path, name)
        patch.setattr(Path, name, lambda *given, step=step, **more: (act(), step(*given, **more))[1])


@pytest.mark.thorough
def test_a_kill_at_any_step_of_force_leaves_one_whole_run(golfstat, runs, monkeypatch):
    """A copy of the folder taken just before a step is what `kill -9` there would leave."""
    moments = []
    with monkeypatch.context() as patch:
        before_each_step(patch, lambda: moments.append(shutil.copytree("run", f"moments/{len(moments)}")))
        assert golfstat(FORCE).status == 0
    again = shutil.copytree("moments", "again")
    seeds = [seed_of_the_whole_run(folder, runs) for folder in moments]
    assert seeds == sorted(seeds) and seeds.count(1) > 10 and seeds.count(2) > 5
    for folder in [Path("run"), *Path(again).iterdir()]:
        assert golfstat(FORCE.replace("--out run", ""), "--out", folder).status == 0
        assert seed_of_the_whole_run(folder, runs) == 2 and not list(folder.rglob(".[rm]*"))


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))], ids=repr)
@pytest.mark.thorough
def test_ctrl_c_or_a_full_disk_at_any_step_of_force_leaves_one_whole_run(golfstat, runs, monkeypatch, fault):
    seeds, taken = [], []

    def fail_once():
        taken.append(True)
        if len(taken) == len(seeds) + 1:
            raise fault

    while not seeds or len(taken) >= len(seeds):
        shutil.rmtree("run")
        shutil.copytree("old", "run")
        taken.clear()
        with monkeypatch.context() as patch:
            before_each_step(patch, fail_once)
            assert "Traceback" not in golfstat(FORCE).err
        seeds.append(seed_of_the_whole_run("run", runs))
    assert seeds.count(1) > 10 and seeds.count(2) > 5


def test_a_failing_strategy_leaves_the_old_run(golfstat, runs):
    Path("bot.py").write_text("class Bot:\n    def choose(self, view):\n        return 1 / 0")
    assert golfstat(FORCE, "--strategy", "bot.py").status == 2
    assert seed_of_the_whole_run("run", runs) == 1 and not list(Path("run").glob(".*"))


@on_linux
def test_an_interrupted_replacement_is_resumed_and_then_takes_the_runs_place(golfstat, runs):
    with started("simulate --players 2 --games 1e8 --workers 1 --out run --force") as process:
        wait_for_rows("run/.replacement", 2)
        golfstat("resume run --games 40").refused("Another golfstat is writing")
        os.killpg(process.pid, signal.SIGINT)
        message = process.communicate(timeout=30)[1]
    assert "run stays as it was" in message and message.endswith("golfstat resume run/.replacement\n")
    assert seed_of_the_whole_run("run", runs) == 1
    games = load("run/.replacement").games + 1
    assert golfstat("resume run/.replacement --games", games).status == 0
    assert load("run").games == games and rows_of("run").height == games * 9 * 2 and not list(Path("run").glob(".*"))


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        "replay run --out theirs.csv",
        "replay run --out theirs.parquet",
        "report run --out theirs.html",
        "sheet --out theirs.csv",
        "train --players 2 --practice 100 --out theirs.npz",
    ],
)
def test_a_file_that_appears_meanwhile_is_left_alone(golfstat, runs, monkeypatch, line, has_links):
    def no_links(*arguments):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    theirs = Path(line.split()[-1])
    monkeypatch.setattr(files, "_flush", lambda file: "theirs" in file.name and theirs.write_text("written first"))
    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    result = golfstat(line)
    assert result.status == 2 and f"{theirs} appeared" in result.err
    assert theirs.read_text() == "written first" and not list(Path().glob(".*"))
    assert Path("theirs-2.npz").exists() == line.startswith("train")


@on_linux
@pytest.mark.parametrize("name", ["moves.csv", "moves.parquet"])
def test_moves_that_do_not_fit_leave_one_message_and_the_old_file(golfstat, name):
    assert golfstat("simulate --games 3000 --workers 1 --out run").status == 0
    assert golfstat("replay run --game-number 1 --out", name).status == 0
    old = Path(name).read_bytes()
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6));"
        "from golfstat.cli.main import main; main()"
    )
    command = [sys.executable, "-c", limited, "replay", "run", "--out", name, "--force"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and f"file too large ({name})" in done.stderr
    assert Path(name).read_bytes() == old and set(Path().iterdir()) == {Path(name), Path("run")}


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_without_a_lock_only_a_folder_that_was_just_made_is_written(golfstat, monkeypatch, code):
    def no_locks(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_locks)
    assert golfstat("simulate --games 5 --out run").status == 0
    golfstat("resume run --games 10").refused("Cannot lock run")
    golfstat("simulate --games 10 --out run --force").refused("Cannot lock run")
    assert load("run").games == 5


def test_a_run_with_a_bracket_in_its_path_is_checked_like_any_other(golfstat, runs, monkeypatch):
    shutil.copytree("old", "run[1]")
    monkeypatch.setattr("golfstat.runs.manifest.code_digest", lambda: "another")
    assert golfstat("replay run[1]").status == 0
    [rows] = Path("run[1]/holes").iterdir()
    pl.read_parquet(rows, glob=False).with_columns(pl.col("score") + 1).write_parquet(rows)
    golfstat("replay run[1]").refused("differently")


def test_an_abandoned_replacement_spares_a_run_that_has_changed_since(golfstat, runs):
    Run.create(runs[2].plan, Path("run"), force=True)
    assert golfstat("resume run --games 40").status == 0
    golfstat("resume").refused("has changed since --force")
    assert (load("run").plan.seed, load("run").games) == (1, 40)
    assert seed_of_the_whole_run("run/.replacement", runs) == 2


@on_linux
def test_a_replaced_file_keeps_its_mode_and_its_links(golfstat):
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    assert golfstat("sheet --out link.csv --force").status == 0 and Path("link.csv").is_symlink()
    assert "Hole" in Path("real.csv").read_text("utf-8") and Path("real.csv").stat().st_mode & 0o777 == 0o600


@on_linux
def test_resuming_a_run_of_links_spares_the_files_that_they_lead_to(golfstat, runs):
    shutil.copytree("old", "linked", copy_function=lambda source, link: Path(link).symlink_to(Path(source).resolve()))
    assert golfstat("resume linked --games 40").status == 0
    assert (load("linked").games, load("old").games) == (40, 20)
