"""Sums: each metric's numerator and denominator, added up for each group of games.

They are whole numbers, so the order in which batches merge cannot change a digit. A row with a `bin`
belongs to a histogram, and its `numerator` is a count.
"""

from collections.abc import Iterable

import polars as pl

from golfstat.runs.plan import Table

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


def at_table(table: Table) -> pl.Expr:
    """A filter for the rows of one table."""
    among = pl.col("among").eq_missing(pl.lit(table.among, pl.String))
    return (pl.col("arm") == table.arm.name) & (pl.col("players") == table.players) & among


def merged(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat([pl.DataFrame(schema=SCHEMA), *parts], rechunk=True).group_by(*KEYS).sum()
