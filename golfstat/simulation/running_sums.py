"""`RunningSums`: a run's sums as they grow."""

import polars as pl

from golfstat.analysis.metrics import METRICS
from golfstat.runs.sums import compact, merged

_ROWS_BEFORE_MERGING = 150_000


class RunningSums:
    """Adds up batches' sums. Games count once every table has played them, so arms always share their deals."""

    def __init__(self, sums: pl.DataFrame, tables: int) -> None:
        self._tables = tables
        self._merged = compact(sums)
        self._counted: list[pl.DataFrame] = []
        self._waiting: list[pl.DataFrame] = []
        # A run that began without a metric must not gain it: it would cover only the later games.
        self._left_out = [] if sums.is_empty() else sorted(METRICS.keys() - set(sums["metric"].unique()))

    @property
    def is_between_rounds(self) -> bool:
        return not self._waiting

    def add(self, sums: pl.DataFrame) -> None:
        self._waiting.append(compact(sums.remove(pl.col("metric").is_in(self._left_out)) if self._left_out else sums))
        if len(self._waiting) < self._tables:
            return
        if self._merged.is_empty():
            self._merged = pl.concat(self._waiting)  # the tables of one round have nothing to add together
        else:
            self._counted += self._waiting
        self._waiting = []
        if sum(part.height for part in self._counted) > _ROWS_BEFORE_MERGING:
            self.sums()

    def sums(self) -> pl.DataFrame:
        if self._counted:
            self._merged, self._counted = merged([self._merged, *self._counted]), []
        return self._merged
