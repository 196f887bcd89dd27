"""The jackknife: a figure's error, from how it moves when each unit is left out in turn.

The unit is a group of whole games, so whatever is correlated within a game is allowed for. Where a panel plays it is an
expert with all their games, so that an interval also covers the luck of learning.
"""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from golfstat.analysis.metrics import METRICS
from golfstat.engine import expert_of
from golfstat.runs.plan import FigureKey, Plan
from golfstat.runs.sums import TOTALS, at_table, by_figure, in_parts, merged

_ROUNDING = 1e-11  # an error this small is floating-point noise in a figure that does not vary


def replicates(sums: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """For each key and group: the `value`, its `n`, and the value `without` that group.

    Beside its totals, `sums` needs each metric's `scale`, and `is_spread` for a standard deviation.
    """
    own, whole = [pl.col(total).cast(pl.Float64) for total in TOTALS], [pl.col(f"whole_{total}") for total in TOTALS]
    numbered = by_figure(sums, keys)
    wholes = numbered.group_by("figure", maintain_order=True).agg(
        *(total.sum().name.prefix("whole_") for total in own), n=pl.col("denominator").sum()
    )
    return numbered.hstack(wholes.drop("figure")[numbered["figure"]]).select(
        *keys,
        "group",
        "n",
        value=_estimate(*whole),
        without=_estimate(*(everything - part for everything, part in zip(whole, own, strict=True))),
    )


def errors(replicated: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """For each key: `value`, `n`, `groups`, and the standard `error`, which is null if it cannot be had."""
    groups, without = pl.len(), pl.col("without")
    error = ((groups - 1) * without.var(ddof=0)).sqrt()
    return replicated.group_by(keys, maintain_order=True).agg(
        pl.col("value", "n").first(),
        groups=groups,
        error=pl.when((groups > 1) & (without.null_count() == 0)).then(error * (error > _ROUNDING)),
    )


def _estimate(numerator: pl.Expr, denominator: pl.Expr, squares: pl.Expr) -> pl.Expr:
    mean = numerator / (denominator * pl.col("scale"))
    spread = ((squares - numerator * mean) / (denominator - 1)).clip(lower_bound=0).sqrt()
    return (
        pl.when(pl.col("is_spread"))
        .then(pl.when(denominator > 1).then(spread))
        .otherwise(pl.when(denominator > 0).then(mean))
    )


class Replicates:
    def __init__(self, plan: Plan, sums: pl.DataFrame) -> None:
        self._panel, self._sums = plan.panel, sums
        self._expert_tables = [table for table in plan.tables if table.panel > 1]

    @cached_property
    def own(self) -> pl.DataFrame:
        """Each table by its own unit."""
        if not self._expert_tables:
            return replicate(self._sums)
        return self._by_expert(pl.any_horizontal(map(at_table, self._expert_tables)))

    def shared_by(self, keys: Sequence[FigureKey]) -> pl.DataFrame:
        """Replicates in which all these figures leave out the same games, so that they can be combined."""
        return self._all_by_expert if len(set(map(self.is_by_expert, keys))) > 1 else self.own

    def is_by_expert(self, key: FigureKey) -> bool:
        return any(key == FigureKey.at(table, key.metric, key.seat, key.player) for table in self._expert_tables)

    @cached_property
    def _all_by_expert(self) -> pl.DataFrame:
        return self._by_expert(pl.lit(True))

    def _by_expert(self, where: pl.Expr) -> pl.DataFrame:
        group = pl.col("group")
        expert = expert_of(group.cast(pl.Int64), self._panel).cast(self._sums.schema["group"])
        sums = self._sums.filter(pl.col("bin").is_null())
        return replicate(merged([sums.with_columns(group=pl.when(where).then(expert).otherwise(group))]))


def replicate(sums: pl.DataFrame) -> pl.DataFrame:
    """The replicates of some sums, with their groups as the unit."""
    return pl.concat(
        replicates(_with_their_kinds(part.filter(pl.col("bin").is_null())), FigureKey._fields)
        for part in in_parts(sums, by="arm")
    )


def _with_their_kinds(sums: pl.DataFrame) -> pl.DataFrame:
    """What the jackknife needs to know of each metric."""
    kinds = [(metric.name, float(metric.scale), metric.squares is not None) for metric in METRICS.values()]
    schema = {"metric": sums.schema["metric"], "scale": pl.Float64(), "is_spread": pl.Boolean()}
    return sums.join(pl.DataFrame(kinds, schema=schema, orient="row"), on="metric", maintain_order="left")
