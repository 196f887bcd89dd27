"""Tot up the rows of some whole games into sums."""

import functools
from dataclasses import dataclass

import numpy as np
import polars as pl

from golfstat.analysis.metrics import HISTOGRAMS, METRICS, Histogram, Metric, Split
from golfstat.runs.plan import Table
from golfstat.runs.sums import SCHEMA, TOTALS

# Games fall into groups by their number. Both counts are prime, so the rotating dealer cannot line up
# with them. Histograms have many bins, and make do with fewer groups.
GROUPS = 251
HISTOGRAM_GROUPS = 31


@dataclass(frozen=True, eq=False)
class _Recipe:
    terms: dict[str, pl.Expr]  # each distinct expression, under a short name
    metrics: dict[Metric, list[str | None]]  # the names of each metric's numerator, denominator and squares


def tally(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    metrics = tuple(metric for metric in METRICS.values() if metric.applies(table))
    return labelled([*tally_metrics(rows, metrics), *_tally_histograms(rows, table)], table)


def tally_metrics(rows: pl.DataFrame, metrics: tuple[Metric, ...]) -> list[pl.DataFrame]:
    recipe, group = _recipe(metrics), (pl.col("game") % GROUPS).cast(pl.UInt8)
    # The only pass over the rows that the metrics need: every split is a sum of these cells.
    cells = rows.select("player", "seat", group=group, **recipe.terms).group_by("group", "player", "seat").sum()
    splits = dict.fromkeys(split for metric in metrics for split in metric.splits)
    return [_metric_sums(cells, recipe, split) for split in splits]


def labelled(parts: list[pl.DataFrame], table: Table) -> pl.DataFrame:
    sums = pl.concat([pl.DataFrame(schema=SCHEMA), *parts], how="diagonal_relaxed")
    return sums.with_columns(
        pl.col(*TOTALS).fill_null(0), arm=pl.lit(table.arm.name), players=pl.lit(table.players, pl.Int64)
    )


@functools.cache
def _recipe(metrics: tuple[Metric, ...]) -> _Recipe:
    terms: dict[str, pl.Expr] = {}

    def name_of(term: pl.Expr | None) -> str | None:
        if term is None:
            return None
        name = next((name for name, known in terms.items() if known.meta.eq(term)), f"term{len(terms)}")
        terms[name] = term
        return name

    names = {metric: [name_of(getattr(metric, total)) for total in TOTALS] for metric in metrics}
    return _Recipe(terms, names)


def _metric_sums(cells: pl.DataFrame, recipe: _Recipe, split: Split) -> pl.DataFrame:
    keys = ["group", split] if split else ["group"]
    metrics = {metric.name: terms for metric, terms in recipe.metrics.items() if split in metric.splits}
    used = {name for terms in metrics.values() for name in terms if name}
    sums = cells.group_by(keys).agg(pl.col(*used).cast(pl.Int64).sum())
    zeros = pl.zeros(sums.height, pl.Int64, eager=True)
    totals = {
        total: pl.concat([sums[name] if name else zeros for name in names])
        for total, names in zip(TOTALS, zip(*metrics.values(), strict=True), strict=True)
    }
    labels = pl.Series(list(metrics)).gather(np.arange(len(metrics)).repeat(sums.height))
    return pl.DataFrame({"metric": labels} | {key: pl.concat([sums[key]] * len(metrics)) for key in keys} | totals)


def _tally_histograms(rows: pl.DataFrame, table: Table) -> list[pl.DataFrame]:
    grouped = rows.with_columns(histogram_group=(pl.col("game") % HISTOGRAM_GROUPS).cast(pl.Int32))
    return [_histogram_sums(grouped, histogram) for histogram in HISTOGRAMS if METRICS[histogram.name].applies(table)]


def _histogram_sums(rows: pl.DataFrame, histogram: Histogram) -> pl.DataFrame:
    """Bins are few and dense, so counting into an array is several times quicker than a group-by."""
    values = rows.select("histogram_group", bin=histogram.value.cast(pl.Int32), among=histogram.among)
    least = values.select(pl.col("bin").min()).item()
    cell = (pl.col("bin") - least) * HISTOGRAM_GROUPS + pl.col("histogram_group")
    counts = np.bincount(values.select(cell.filter("among")).to_series().to_numpy())
    filled = np.flatnonzero(counts)
    bins, groups = np.divmod(filled, HISTOGRAM_GROUPS)
    return pl.DataFrame(
        {
            "metric": pl.repeat(histogram.label, len(bins), eager=True),
            "bin": bins + least,
            "group": groups,
            "numerator": counts[filled],
        }
    )
