import os
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

from golfstat.commands.compare import compare
from golfstat.common.errors import GolfstatError
from golfstat.runs.run import Run
from golfstat.simulation.batch import batches
from golfstat.simulation.executors import ExecutorSetup, choose_executor, play_in_order
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run
from tests.support.processes import assert_same_run


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    strategies = ["ordinary", "random", "racer"]
    options = {"players": 3, "strategy": strategies, "seating": "shuffle", "games": 700, "seed": 9}
    return compare(**options, workers=1, out=tmp_path_factory.mktemp("run"))


@pytest.mark.parametrize(("workers", "batch_games"), [(1, 251), (2, 100), (5, 33)])
def test_workers_and_batch_sizes_change_nothing(reference, workers, batch_games):
    run = Run.create(reference.plan, Path("again"), force=False)
    play_run(run, choose_executor(run.plan, 0, workers, batch_games=batch_games), Progress(), batch_games)
    assert_same_run(run.folder, reference)


def test_batches_lost_with_a_worker_are_played_again(reference):
    class Flaky(InProcess):
        left = 3

        def submit(self, task, batch):
            self.left -= 1
            if self.left < 0:
                raise BrokenExecutor
            return super().submit(task, batch)

    planned = list(batches(reference.plan, 1, 100))
    assert [batch for batch, _ in play_in_order(planned, ExecutorSetup(Flaky, 2))] == planned
    Flaky.left = 0
    with pytest.raises(GolfstatError, match="keep dying"):
        list(play_in_order(planned, ExecutorSetup(Flaky, 2)))


def test_a_script_needs_no_main_guard(python):
    Path("script.py").write_text("import golfstat\nprint('ran', golfstat.compare(games=50, workers=2).games)\n")
    assert python("script.py").out == "ran 50\n"


def test_a_cache_that_cannot_be_written_is_replaced_by_a_temporary_one(python):
    Path("file").touch()
    script = "from golfstat.engine.kernel_cache import *; mark_compiled('x'); print(is_compiled('x'), kernel_folder())"
    outcome = python("-c", script, env=os.environ | {"GOLFSTAT_CACHE_DIR": "file/cache"})
    marked, folder = outcome.out.strip().split(maxsplit=1)
    assert marked == "True" and not Path(folder).exists()


def test_later_runs_do_not_compile(python):
    command = ("-m", "golfstat", "simulate", "--games", "2", "--workers", "1")
    assert python(*command).status == 0
    again = python(*command, env=os.environ | {"NUMBA_DEBUG_CACHE": "1"})
    assert "data loaded" in again.out and "saved to" not in again.out and "Compiling" not in again.err


def test_threads_do_not_disturb_each_other():
    def figures(seed):
        return compare(games=4000, players=2, seed=seed, workers=1, summary_only=True).figures

    with ThreadPoolExecutor(2) as threads:
        for seed, together in zip((1, 2), list(threads.map(figures, (1, 2))), strict=True):
            assert_frame_equal(together, figures(seed), check_exact=True)
