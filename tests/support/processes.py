"""Real golfstat processes, and ways to watch them."""

import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from golfstat.commands.report import load

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="watches processes through /proc")


# Small batches leave time to interfere with a small run.
GOLFSTAT = (
    "-c",
    "import golfstat.simulation.batch as b; b.ROWS_IN_A_BATCH = 1000; import golfstat.cli.main as m; m.main()",
)
DASK = ("-m", "dask")


@contextmanager
def started(line, program=GOLFSTAT, **options):
    """In a session of its own, so that all its descendants can be found."""
    with subprocess.Popen(
        [sys.executable, *program, *shlex.split(line)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job's is ignored
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def session_of(process):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(session) == process.pid and state != "Z":
            found.append(int(stat.parent.name))
    return found


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_rows(folder, more=1):
    def count():
        return len(list(Path(folder, "holes").glob("*.parquet")))

    enough = count() + more
    wait_for(lambda: count() >= enough)


def rows_of(folder):
    return pl.read_parquet(Path(folder) / "holes/*").sort(
        pl.selectors.matches("^among$"), "arm", "players", "game", "rotation", "hole", "player"
    )


def assert_same_run(folder, reference, lacking=()):
    """`lacking` names the metrics that are newer than the run. They add tests, and so may change what is clear."""
    result, kept = load(folder), ~pl.col("metric").is_in(list(lacking))
    assert result.complete
    assert_frame_equal(result.figures, reference.figures.filter(kept), check_exact=True)
    alike = pl.exclude("clear") if lacking else pl.all()
    assert_frame_equal(
        result.differences.select(alike), reference.differences.filter(kept).select(alike), check_exact=True
    )
    assert_frame_equal(rows_of(folder), rows_of(reference.run.folder))
