"""From histogram sums to the share of each bin, with its interval."""

import itertools

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.estimate import of_rate
from golfstat.runs.plan import Plan

MOST_BINS = 60
TAIL = 0.0005  # the share at each end of each table's values that may be left off

_TABLE = ["arm", "players"]
_SCHEMA = {
    "arm": pl.String,
    "players": pl.Int64,
    "from": pl.Int64,
    "to": pl.Int64,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "n": pl.Int64,
}


def distribution(plan: Plan, sums: pl.DataFrame, metric: str) -> pl.DataFrame:
    """The share of values between `from` and `to`, ends included, on bins that all the tables share."""
    counts = sums.filter(pl.col("bin").is_not_null(), metric=metric)
    bins = _bins(counts)
    sizes = counts.group_by(*_TABLE, "group").agg(denominator=pl.col("numerator").sum())
    binned = counts.group_by(*_TABLE, "group", bin=pl.col("bin") // bins.step * bins.step).agg(
        pl.col("numerator").sum()
    )
    cells = (
        sizes.join(pl.DataFrame({"bin": bins}), how="cross")
        .join(binned, on=[*_TABLE, "group", "bin"], how="left")
        .with_columns(pl.col("numerator").fill_null(0), squares=0, scale=1, is_spread=False)
    )
    keys = [*_TABLE, "bin"]
    found = jackknife.errors(jackknife.replicates(cells, keys), keys).partition_by(_TABLE, as_dict=True)
    rows = []
    for table in plan.tables:
        for arm, players, start, value, n, groups, error in found[table.arm.name, table.players].iter_rows():
            share = of_rate(value, n, error, groups, table.rotations)
            rows.append((arm, players, start, start + bins.step - 1, share.value, share.low, share.high, n))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def _bins(counts: pl.DataFrame) -> range:
    """The start of each bin. Widths are 1, 2, 5, 10 and so on."""
    count = pl.col("numerator")
    totals = counts.group_by(*_TABLE, "bin").agg(count.sum()).sort("bin")
    up_to, everything = count.cum_sum().over(_TABLE), count.sum().over(_TABLE)
    body = totals.filter(up_to > TAIL * everything, up_to - count < (1 - TAIL) * everything)
    first, last = body["bin"][0], body["bin"][-1]
    widths = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    width = next(width for width in widths if (last - first) // width < MOST_BINS)
    return range(first // width * width, last + 1, width)
