"""Sums: each metric's numerator and denominator, added up for each group of games.

They are whole numbers, so the order in which batches merge cannot change a digit. A row with a `bin`
belongs to a histogram, and its `numerator` is a count.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import polars as pl

from golfstat.runs.plan import Table

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)

KEYS = {
    "arm": pl.String,
    "among": pl.String,
    "players": pl.Int64,
    "metric": pl.String,
    "seat": pl.Int64,
    "player": pl.Int64,
    "bin": pl.Int64,
    "group": pl.Int64,
}
TOTALS = ("numerator", "denominator", "squares")
SCHEMA = pl.Schema(KEYS | dict.fromkeys(TOTALS, pl.Int64))

# A run of many tables has millions of rows of sums, so it holds them in these types, which take 0.4 of the memory.
COMPACT_KEYS = {
    **dict.fromkeys(("arm", "among", "metric"), pl.Categorical()),
    **dict.fromkeys(("players", "seat", "player", "group"), pl.UInt8()),
    "bin": pl.Int32(),
}

_ROWS_AT_ONCE = 300_000


def compact(sums: Frame) -> Frame:
    return sums.cast(pl.Schema(COMPACT_KEYS))


def in_parts(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """A large frame, a few table sizes at a time, since grouping it whole would take several times its memory."""
    if frame.height <= _ROWS_AT_ONCE:
        yield frame
        return
    sizes = frame["players"].unique().sort().to_list()
    step = max(len(sizes) * _ROWS_AT_ONCE // frame.height, 1)
    for start in range(0, len(sizes), step):
        yield frame.filter(pl.col("players").is_in(sizes[start : start + step]))


def at_table(table: Table) -> pl.Expr:
    """A filter for the rows of one table."""
    among = pl.col("among").eq_missing(pl.lit(table.among, pl.String))
    return (pl.col("arm") == table.arm.name) & (pl.col("players") == table.players) & among


def merged(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The parts added up. They must be all compact, or none."""
    whole = pl.concat(list(parts) or [pl.DataFrame(schema=SCHEMA)])
    return pl.concat(part.rechunk().group_by(*KEYS, maintain_order=True).sum() for part in in_parts(whole))
