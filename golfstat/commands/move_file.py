"""`replay --out`: a run's moves as a Parquet or CSV file, written a batch at a time."""

import io
import sys
import threading
from collections.abc import Collection, Iterator
from concurrent.futures import wait
from contextlib import redirect_stdout
from itertools import takewhile
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from golfstat.common.files import make_writable_folder, writing
from golfstat.report.export import as_csv
from golfstat.simulation.pool import InProcess
from golfstat.simulation.replay import Batches, Selection, lazily

_ROWS_IN_A_GROUP = 200_000  # Parquet holds a whole group in memory
_SECONDS_TO_STOP = 2


def write_moves(selection: Selection, path: Path, force: bool) -> int:
    """Returns how many moves were written."""
    written = 0

    def counted(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        nonlocal written
        for batch in selection.move_batches(wanted):
            written += batch.height
            yield batch

    make_writable_folder(path.parent)
    # A user's strategy may print, and standard output is for the data.
    with (
        selection.progress.stage("Playing", selection.game_count),
        redirect_stdout(sys.stderr),
        writing(path, replace=force) as file,
    ):
        _WRITERS[path.suffix.lower()](counted, selection.move_schema(), file)
    return written


def _write_csv(batches: Batches, schema: pl.Schema, file: BinaryIO) -> None:
    """A user's name that a spreadsheet would take for a formula is escaped. A card such as -2 is not."""
    names = pl.selectors.by_name("arm", "among", require_all=False)
    file.write(pl.DataFrame(schema=schema).write_csv().encode())
    for batch in batches(schema.names()):
        file.write(as_csv(batch, header=False, users_text=names).encode())


def _write_parquet(batches: Batches, schema: pl.Schema, file: BinaryIO) -> None:
    """Write in a second thread, so that Ctrl-C still reaches this one.

    An error in making or writing a batch is raised here afterwards, because polars would garble it, or abort.
    """
    failures: list[BaseException] = []
    stopped = threading.Event()

    class Sink(io.BytesIO):
        def write(self, data: Any) -> int:
            try:
                file.write(data)
            except OSError as error:
                failures.append(error)
                stopped.set()
            return len(data)

    def until_stopped(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        try:
            yield from takewhile(lambda batch: not stopped.is_set(), batches(wanted))
        except Exception as error:
            failures.append(error)

    how: dict[str, Any] = {"compression": "lz4", "statistics": False, "row_group_size": _ROWS_IN_A_GROUP}
    with InProcess() as thread:
        sinking = thread.submit(lambda: lazily(until_stopped, schema).sink_parquet(Sink(), **how))
        try:
            sinking.result()
        finally:
            stopped.set()
            wait([sinking], timeout=_SECONDS_TO_STOP)
    if failures:
        raise failures[0]


_WRITERS = {".parquet": _write_parquet, ".csv": _write_csv}
