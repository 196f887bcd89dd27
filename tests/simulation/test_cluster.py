import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import golfstat as package
from golfstat.commands.compare import compare
from tests.support.processes import DASK, assert_same_run, on_linux, started, wait_for, wait_for_rows

pytestmark = on_linux

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    note = tmp_path_factory.mktemp("scheduler") / "scheduler.json"
    where = "--host 127.0.0.1 --port 0 --no-dashboard --dashboard-address 127.0.0.1:0"
    with started(f"scheduler {where} --scheduler-file {note}", DASK, cwd=note.parent, **QUIET):
        wait_for(lambda: note.exists() and note.read_text().endswith("}"))
        yield json.loads(note.read_text())["address"]


@contextmanager
def workers(scheduler, count, folder):
    """In a folder of their own, so that they share no files with the run."""
    from distributed import Client

    Path(folder).mkdir(exist_ok=True)
    line = f"worker {scheduler} --host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"
    with ExitStack() as stack, Client(scheduler, set_as_default=False) as client:
        wait_for(lambda: not client.nthreads())
        processes = [stack.enter_context(started(line, DASK, cwd=folder, **QUIET)) for _ in range(count)]
        client.wait_for_workers(count, timeout=90)
        yield processes


@pytest.mark.thorough
def test_a_cluster_gives_the_same_run_even_if_a_worker_is_killed(scheduler):
    local = compare(among="ordinary,novice", players=2, games=3000, seed=4, workers=1, out="local")
    line = f"compare --among ordinary,novice --players 2 --games 3000 --seed 4 --scheduler {scheduler} --out run"
    with workers(scheduler, 2, "elsewhere") as (victim, _), started(line) as process:
        wait_for_rows("run", 2)
        victim.kill()
        assert process.poll() is None
        assert process.communicate(timeout=90)[1] == "" and process.returncode == 0
    assert_same_run("run", local)
    assert not list(Path("elsewhere").iterdir())


def test_a_worker_with_another_engine_is_refused(golfstat, scheduler):
    other = shutil.copytree(Path(package.__file__).parent, "other/golfstat")
    engine = Path(other, "engine/__init__.py")
    engine.write_text(engine.read_text() + "VERSION = 999\n")
    with workers(scheduler, 1, "other"):
        golfstat(f"simulate --scheduler {scheduler} --out run").refused("engine version 999", "same golfstat")
    assert not Path("run").exists()


@pytest.mark.parametrize("takes_the_call", [False, True])
def test_a_scheduler_that_does_not_answer_is_named(golfstat, monkeypatch, takes_the_call):
    monkeypatch.setattr("golfstat.simulation.cluster.SECONDS_TO_ANSWER", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if takes_the_call:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        golfstat(f"simulate --scheduler {address}").refused("No Dask scheduler answered", address)
    golfstat("simulate --scheduler http://a:b").refused("tcp://HOST:8786")
