"""Reduce the rows of some whole games to sums.

Summing equal blocks of rows is ten times quicker than grouping them. So the rows are cut into blocks that never
straddle two games, and only the blocks are grouped.
"""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.metrics import HISTOGRAMS, METRICS, Histogram, Metric
from golfstat.engine import GROUPS, expert_of
from golfstat.runs.plan import Table
from golfstat.runs.sums import SCHEMA, TOTALS

# Histograms have many bins, and make do with fewer groups: a prime number again, and no fewer than any panel has.
HISTOGRAM_GROUPS = 31

_NOTHING = pl.col("player") < 0
_OF_A_HOLE = {"hole", "last_hole"}  # a term of these columns alone has one sum for every seat and player
_NO_SUMS = pl.DataFrame(schema=SCHEMA)


@dataclass(frozen=True, eq=False)
class _Recipe:
    terms: list[pl.Expr]  # each distinct expression, summed over each block
    lines: pl.DataFrame  # the `metric`, `seat` and `player` of each figure, and the term for each of its TOTALS


def tally(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    metrics = tuple(metric for metric in METRICS.values() if metric.applies(table))
    return labelled([*tally_metrics(rows, metrics), *_tally_histograms(rows, table)], table)


def tally_metrics(rows: pl.DataFrame, metrics: tuple[Metric, ...]) -> list[pl.DataFrame]:
    games = _game_of_each_block(rows)
    recipe = _recipe(metrics, rows["players"][0], rows.height // len(games))
    sums = rows.select(recipe.terms).group_by(pl.Series("group", games % GROUPS, pl.UInt8)).sum()
    by_term = sums.drop("group").to_numpy().T
    lines = recipe.lines[np.arange(recipe.lines.height).repeat(sums.height)]
    totals = {total: by_term[recipe.lines[total]] for total in TOTALS}
    for metric in (metric for metric in metrics if metric.against_table):
        seats = (recipe.lines["metric"] == metric.name).to_numpy()
        totals["numerator"][seats] = _against_the_table(totals["numerator"][seats], metric.scale)
    columns = {total: by_line.ravel() for total, by_line in totals.items()}
    return [lines.with_columns(group=np.tile(sums["group"], recipe.lines.height), **columns)]


def _against_the_table(by_seat: NDArray[np.int64], scale: int) -> NDArray[np.int64]:
    """Each seat's sums less the mean over the seats, in parts of `scale`, which the number of seats divides."""
    return np.asarray(by_seat * scale - by_seat.sum(axis=0) * (scale // len(by_seat)))


def labelled(parts: list[pl.DataFrame], table: Table) -> pl.DataFrame:
    sums = pl.concat([_NO_SUMS, *parts], how="diagonal_relaxed")
    return sums.with_columns(
        pl.col(*TOTALS).fill_null(0),
        arm=pl.lit(table.arm.name),
        among=pl.lit(table.among, pl.String),
        players=pl.lit(table.players, pl.Int64),
    )


def _game_of_each_block(rows: pl.DataFrame) -> NDArray[np.int64]:
    """A block is a whole game if all are equally long, and at the least a hole."""
    games = rows["game"].to_numpy()
    return games[:: np.gcd.reduce(np.flatnonzero(games[1:] != games[:-1]) + 1, initial=len(games))]


def _block_sums(term: pl.Expr, block: int) -> pl.Expr:
    return term.reshape((-1, block)).arr.sum().cast(pl.Int64)


@functools.lru_cache(maxsize=256)
def _recipe(metrics: tuple[Metric, ...], players: int, block: int) -> _Recipe:
    terms: list[pl.Expr] = []

    def index_of(term: pl.Expr | None, among: dict[Any, int]) -> int:
        if term is None:
            summed = _block_sums(_NOTHING, block)
        else:
            among = {"player": 1} if among and _OF_A_HOLE.issuperset(term.meta.root_names()) else among
            summed = _block_sums(term.filter(**among), block // players) if among else _block_sums(term, block)
        if not any(map(summed.meta.eq, terms)):
            terms.append(summed)
        return list(map(summed.meta.eq, terms)).index(True)

    lines = [
        {"metric": metric.name, **among, **{total: index_of(getattr(metric, total), among) for total in TOTALS}}
        for metric in metrics
        for split in metric.splits
        for among in ([{split: number} for number in range(1, players + 1)] if split else [{}])
    ]
    return _Recipe(
        [term.alias(f"term{index}") for index, term in enumerate(terms)],
        pl.DataFrame(lines, {name: SCHEMA[name] for name in ("metric", "seat", "player", *TOTALS)}),
    )


def _tally_histograms(rows: pl.DataFrame, table: Table) -> list[pl.DataFrame]:
    games = _game_of_each_block(rows)
    groups = expert_of(games, table.panel) if table.panel > 1 else games % HISTOGRAM_GROUPS
    return [_histogram_sums(rows, groups, each) for each in HISTOGRAMS if METRICS[each.name].applies(table)]


def _histogram_sums(rows: pl.DataFrame, groups: NDArray[np.int64], histogram: Histogram) -> pl.DataFrame:
    """The counts in each bin of the histograms.

    Bins are few and dense, so counting into an array is several times quicker than a group-by.
    """
    value, in_each_block = histogram.value, np.array(rows.height // len(groups))
    if histogram.among is not None:
        value = value.filter(histogram.among)
        in_each_block = rows.select(_block_sums(histogram.among, int(in_each_block))).to_series().to_numpy()
    values = rows.select(value).to_series().to_numpy()
    least = int(values.min(initial=0))
    width = int(values.max(initial=0)) - least + 1
    cells = (groups * width - least).repeat(in_each_block)
    cells += values
    counts = np.bincount(cells, minlength=HISTOGRAM_GROUPS * width).reshape(-1, width).T
    bins, group = np.nonzero(counts)
    metric = pl.repeat(histogram.label, len(bins), eager=True)
    return pl.DataFrame({"metric": metric, "bin": bins + least, "group": group, "numerator": counts[bins, group]})
