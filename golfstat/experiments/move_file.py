"""`replay --out`: a run's moves as a Parquet or CSV file, written a batch at a time."""

import sys
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import BinaryIO, NamedTuple

import polars as pl

from golfstat.common.errors import InputError
from golfstat.common.files import claim_file, make_writable_folder, replacing
from golfstat.common.text import FORMULA_START
from golfstat.simulation.playing_again import Batches, Selection, lazily
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up

_ROWS_IN_A_GROUP = 200_000  # Parquet holds a whole group in memory


class MoveFile(NamedTuple):
    path: Path
    moves: int


def check_output(path: Path, force: bool) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"A table of moves has a name that ends in .parquet or .csv, unlike {path}.")
    claim_file(path, force)


def write_moves(selection: Selection, path: Path, progress: Progress) -> MoveFile:
    warm_up(selection.warm_ups, progress)
    written = 0

    def counted(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        nonlocal written
        for batch in selection.move_batches(wanted, progress):
            written += batch.height
            yield batch

    make_writable_folder(path.parent)
    # A user's strategy may print, and standard output is for the data.
    with progress.playing(selection.game_count), redirect_stdout(sys.stderr), replacing(path) as file:
        _WRITERS[path.suffix.lower()](counted, selection.move_schema(), file)
    return MoveFile(path, written)


def _write_csv(batches: Batches, schema: pl.Schema, file: BinaryIO) -> None:
    """Only the names that the user chose are kept from being formulas. A card such as -2 stays as it is."""
    names = pl.selectors.by_name("arm", "among", require_all=False)
    pl.DataFrame(schema=schema).write_csv(file)
    for batch in batches(schema.names()):
        batch.with_columns(names.str.replace(FORMULA_START, "'$1")).write_csv(file, include_header=False)


def _write_parquet(batches: Batches, schema: pl.Schema, file: BinaryIO) -> None:
    failures: list[BaseException] = []

    def until_a_failure(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        """polars would wrap an exception in one of its own, so it is kept back."""
        try:
            yield from batches(wanted)
        except Exception as error:
            failures.append(error)

    lazily(until_a_failure, schema).sink_parquet(
        file, compression="lz4", statistics=False, row_group_size=_ROWS_IN_A_GROUP
    )
    for failure in failures:
        raise failure


_WRITERS = {".parquet": _write_parquet, ".csv": _write_csv}
