"""Sums: each metric's numerator and denominator, added up for each group of games.

They are whole numbers, so the order in which batches merge cannot change a digit. A row with a `bin`
belongs to a histogram, and its `numerator` is a count.
"""

from collections.abc import Iterable, Iterator, Sequence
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

_ROWS_AT_ONCE = 100_000


def compact(sums: Frame) -> Frame:
    return sums.cast(pl.Schema(COMPACT_KEYS))


def in_parts(frame: pl.DataFrame, by: str = "players") -> Iterator[pl.DataFrame]:
    """A large frame, a few values of one column at a time. Grouping it whole would take several times its memory."""
    if frame.height <= _ROWS_AT_ONCE:
        yield frame
        return
    values = frame[by].unique().sort().to_list()
    step = max(len(values) * _ROWS_AT_ONCE // frame.height, 1)
    for start in range(0, len(values), step):
        yield frame.filter(pl.col(by).is_in(values[start : start + step]))


def by_figure(sums: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """Sorted by some keys and then by group, with a number for each `figure` that those keys tell apart.

    A figure's rows mostly lie together. So only the first of each stretch is ranked by the keys, which is slow.
    """
    figure, group = pl.struct(keys), pl.col("group").cast(pl.Int64)
    stretch = sums.select(figure.rle_id()).to_series()
    ranks = sums.filter(stretch.diff().ne_missing(0)).select(figure.rank("dense") - 1).to_series()
    return sums.with_columns(figure=ranks[stretch]).sort(pl.col("figure") * (group.max() + 1) + group)


def in_order(sums: pl.DataFrame) -> pl.DataFrame:
    """Sorted by all the keys, so that the same run always has the same file."""
    keys = [key for key in KEYS if key != "group"]
    return pl.concat(by_figure(part, keys).drop("figure") for part in in_parts(sums, by=keys[0]))


def at_table(table: Table) -> pl.Expr:
    """A filter for the rows of one table."""
    among = pl.col("among").eq_missing(pl.lit(table.among, pl.String))
    return (pl.col("arm") == table.arm.name) & (pl.col("players") == table.players) & among


def merged(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The parts added up. The result is compact if they all are."""
    whole = pl.concat(list(parts) or [compact(pl.DataFrame(schema=SCHEMA))], how="vertical_relaxed")
    return pl.concat(part.rechunk().group_by(*KEYS, maintain_order=True).sum() for part in in_parts(whole))
