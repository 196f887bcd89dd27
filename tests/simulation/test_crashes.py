import errno
import os
import random
import shutil
import signal
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from golfstat.commands.compare import compare
from golfstat.commands.report import load
from golfstat.runs.run import Run
from golfstat.simulation.executors import choose_executor
from golfstat.simulation.pool import Pool
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run
from tests.support.processes import assert_same_run, on_linux, rows_of, session_of, started, wait_for, wait_for_rows

PLAY = "compare --players 2 --games 3000 --seed 4 --workers 2 --out run"


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return compare(players=2, games=3000, seed=4, workers=1, out=tmp_path_factory.mktemp("run"))


@on_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.thorough
def test_a_signal_shows_the_figures_so_far_and_how_to_go_on(blank_charts, golfstat, stop):
    with started("compare --players 2 --games 1e6 --workers 2 --out run") as process:
        wait_for_rows("run", 4)
        golfstat("resume run").refused("Another golfstat is writing")
        golfstat("simulate --out run --force").refused("Another golfstat is writing")
        os.killpg(process.pid, stop)
        figures, message = process.communicate(timeout=30)
        wait_for(lambda: not session_of(process))
    assert process.returncode == 130 and message.endswith("golfstat resume run\n") and "Traceback" not in message
    result = load("run")
    assert not result.complete and f"{result.games:,} games" in figures
    assert rows_of("run").height == result.holes * 2
    assert "cut short" in golfstat("report run").err and "cut short" in Path("run/report.html").read_text()


@on_linux
@pytest.mark.thorough
def test_a_killed_workers_batch_is_played_again(undisturbed):
    with started(PLAY) as process:
        wait_for_rows("run")
        workers = [pid for pid in session_of(process) if b"LokyProcess" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        os.kill(workers[0], signal.SIGKILL)
        assert process.communicate(timeout=90)[1] == "" and process.returncode == 0
        wait_for(lambda: not session_of(process))
    assert_same_run("run", undisturbed)


@on_linux
@pytest.mark.thorough
def test_a_killed_run_leaves_no_process_and_resumes(golfstat, undisturbed):
    with started(PLAY) as process:
        wait_for_rows("run", 3)
        time.sleep(random.Random(1).uniform(0, 0.1))
        assert len(session_of(process)) >= 3
        process.kill()
        wait_for(lambda: not session_of(process))
    assert not load("run").complete
    assert golfstat("resume --workers 1").status == 0
    assert_same_run("run", undisturbed)


@pytest.fixture
def small():
    return compare(players=2, holes=1, games=30, seed=1, workers=1, out="whole")


def test_a_run_resumes_from_whatever_was_on_the_disk_at_any_moment(golfstat, small, monkeypatch):
    """A copy of the folder taken just before each file takes its name is what `kill -9` there would leave."""
    run, replace, moments = Run.create(small.plan, Path("run"), force=False), Path.replace, []

    def copy_then_replace(path, target):
        moments.append(shutil.copytree("run", f"moment-{len(moments)}"))
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copy_then_replace)
        play_run(run, choose_executor(run.plan, 0, 1), Progress(), batch_games=15)
    assert len(moments) == 16
    for folder in moments:
        assert golfstat("resume --workers 1", folder).status == 0
        assert_same_run(folder, small)
        assert not list(Path(folder).rglob(".*"))


@pytest.mark.parametrize("writes", [2, 3, 5, 8])
def test_a_full_disk_is_explained_and_the_run_resumes(golfstat, small, monkeypatch, writes):
    compare(players=2, holes=1, games=10, seed=1, workers=1, out="run")
    replace, room = Path.replace, iter(range(writes))

    def replace_until_full(path, target):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_until_full)
        failed = golfstat("resume run --games 30 --workers 1")
        room = iter(range(writes % 2 + 1))
        never_began = golfstat("simulate --games 5 --out new")
    assert failed.status == 1 and "no space left" in failed.err and failed.err.endswith("golfstat resume run\n")
    assert "no space left" in never_began.err and "resume" not in never_began.err and not Path("new").exists()
    assert golfstat("resume run").status == 0
    assert_same_run("run", small)


def test_rows_that_would_not_fit_are_refused_before_anything_is_played(golfstat, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100_000))
    golfstat("simulate --games 1000").refused("252 kB", "100 kB free", "--summary-only")
    assert not list(Path().iterdir())
    assert golfstat("simulate --games 1000 --summary-only").status == 0
    assert golfstat("simulate --games 300 --seed 1 --out run").status == 0
    for line in ("simulate --out run --force", "resume run"):
        golfstat(line, "--precision", "0.5%").refused("--summary-only")
        assert load("run").complete and load("run").games == 300
    golfstat("simulate --games 500 --out run --force").refused("100 kB free")  # the old run keeps its room meanwhile
    assert golfstat("simulate --holes 1 --precision 3%").status == 0  # a trial shows that it is short


def test_a_worker_that_dies_halfway_through_its_answer_is_noticed():
    die_while_sending = """
import os, struct
from multiprocessing.connection import Connection
Connection.send = lambda line, answer: (os.write(line.fileno(), struct.pack("!i", 10**6) + b"half"), os._exit(9))
"""
    with Pool(1) as pool, pytest.raises(BrokenExecutor):
        pool.submit(exec, die_while_sending, {}).result(timeout=60)


@on_linux
def test_ctrl_c_does_not_wait_for_a_batch():
    Path("bot.py").write_text("class Bot:\n    def choose(self, view):\n        while True: open('asked', 'w').close()")
    with started("simulate --strategy bot.py --games 1") as process:
        wait_for(Path("asked").exists)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(timeout=30) == 130
        wait_for(lambda: not session_of(process))


def test_a_second_ctrl_c_does_not_hide_how_to_go_on(golfstat, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("golfstat.commands.run.play_run", interrupt)
    monkeypatch.setattr("golfstat.load", interrupt)
    stopped = golfstat("simulate --games 5 --out run")
    assert stopped.status == 130 and stopped.err.endswith("golfstat resume run\n")
