"""`Replicates`: a run's figures with each unit of its error left out in turn.

The unit is a group of games. Where a panel plays it is an expert with all their games, so that an interval also
covers the luck of learning.
"""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.engine import expert_of
from golfstat.runs.plan import Plan
from golfstat.runs.sums import at_table, in_parts, merged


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
        jackknife.replicates(_with_their_kinds(part.filter(pl.col("bin").is_null())), FigureKey._fields)
        for part in in_parts(sums, by="arm")
    )


def _with_their_kinds(sums: pl.DataFrame) -> pl.DataFrame:
    """What the jackknife needs to know of each metric."""
    kinds = [(metric.name, float(metric.scale), metric.squares is not None) for metric in METRICS.values()]
    schema = {"metric": sums.schema["metric"], "scale": pl.Float64(), "is_spread": pl.Boolean()}
    return sums.join(pl.DataFrame(kinds, schema=schema, orient="row"), on="metric", maintain_order="left")
