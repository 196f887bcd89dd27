"""From histogram sums to the share of each bin, with its interval."""

import itertools
from collections.abc import Sequence

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.estimate import FEW_EVENTS, of_rate
from golfstat.runs.plan import Plan, Table
from golfstat.runs.sums import at_table

MOST_BINS = 60
TAIL = 0.0005  # the share at each end of each table's values that may be left off

_TABLE = ["arm", "among", "players"]
_CELL = [*_TABLE, "group", "bin"]
_SCHEMA = {
    "arm": pl.String,
    "among": pl.String,
    "players": pl.Int64,
    "from": pl.Int64,
    "to": pl.Int64,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "n": pl.Int64,
}


def distribution(plan: Plan, sums: pl.DataFrame, metric: str, tables: Sequence[Table] = ()) -> pl.DataFrame:
    """The share of values between `from` and `to`, ends included, on bins that all the run's tables share.

    With `tables`, only those have rows.
    """
    counts = _counts(sums, metric)
    bins = _bins(counts, MOST_BINS)
    if tables:
        counts = counts.filter(pl.any_horizontal(map(at_table, tables)))
    sizes = counts.group_by(*_TABLE, "group").agg(denominator=pl.col("numerator").sum())
    cells = sizes.join(pl.DataFrame({"bin": bins}, schema={"bin": pl.Int64}), how="cross")
    return _rates(plan, cells.join(_binned(counts, bins), on=_CELL, how="left", nulls_equal=True), bins)


def success(plan: Plan, sums: pl.DataFrame, metric: str) -> pl.DataFrame:
    """The closer's win rate in each bin of `knock_hand` or `knock_turn` that holds enough holes to tell."""
    counts = _counts(sums, metric)
    bins = _bins(counts, MOST_BINS // 3)
    tried = _binned(counts, bins).rename({"numerator": "denominator"})
    cells = tried.join(_binned(_counts(sums, f"{metric} won"), bins), on=_CELL, how="left", nulls_equal=True)
    return _rates(plan, cells, bins).filter(pl.col("n") >= FEW_EVENTS)


def _counts(sums: pl.DataFrame, label: str) -> pl.DataFrame:
    return sums.filter(pl.col("bin").is_not_null(), metric=label).cast({"bin": pl.Int64})


def _binned(counts: pl.DataFrame, bins: range) -> pl.DataFrame:
    return counts.group_by(*_TABLE, "group", bin=pl.col("bin") // bins.step * bins.step).agg(pl.col("numerator").sum())


def _rates(plan: Plan, cells: pl.DataFrame, bins: range) -> pl.DataFrame:
    keys = [*_TABLE, "bin"]
    sums = cells.with_columns(pl.col("numerator").fill_null(0), squares=0, scale=1, is_spread=False)
    found = jackknife.errors(jackknife.replicates(sums, keys), keys)
    rows, by_table = [], found.rows_by_key(_TABLE)
    for table in plan.tables:
        where = (table.arm.name, table.among, table.players)
        for start, value, n, groups, error in by_table.get(where, []):
            rate = of_rate(value, n, error, groups, table.rotations)
            rows.append((*where, start, start + bins.step - 1, rate.value, rate.low, rate.high, n))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row").drop([] if plan.among else "among")


def _bins(counts: pl.DataFrame, most: int) -> range:
    """The start of each bin. Widths are 1, 2, 5, 10 and so on."""
    if counts.is_empty():
        return range(0)
    count = pl.col("numerator")
    totals = counts.group_by(*_TABLE, "bin").agg(count.sum()).sort("bin")
    up_to, everything = count.cum_sum().over(_TABLE), count.sum().over(_TABLE)
    body = totals.filter(up_to > TAIL * everything, up_to - count < (1 - TAIL) * everything)
    first, last = body["bin"][0], body["bin"][-1]
    widths = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    width = next(width for width in widths if (last - first) // width < most)
    return range(first // width * width, last + 1, width)
