"""`estimate`: the mean of any expression over rows or moves, with the same interval as a built-in figure."""

import math
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.estimate import Estimate, of_mean, of_rate
from golfstat.common.errors import InputError
from golfstat.engine import GROUPS

_FIGURE = pl.Schema({"value": pl.Float64(), "low": pl.Float64(), "high": pl.Float64(), "n": pl.Int64()})
# Working columns, under names that no user's column has. A cell is one value of `by`.
_VALUE, _GROUP, _CELL, _GAMES, _EXPERT = (f"golfstat_{name}" for name in ("value", "group", "cell", "games", "expert"))


def estimate(
    frame: pl.DataFrame | pl.LazyFrame,
    expression: pl.Expr | str,
    by: str | pl.Expr | Sequence[str | pl.Expr] | None = None,
) -> pl.DataFrame:
    """The mean of an expression and its 95% interval, for each value of `by`. Nulls are left out.

    The game is the unit, so the frame needs its `game` column. Where it has an `expert`, that is the unit.
    A true-or-false expression gives a rate.
    """
    if not isinstance(frame, pl.DataFrame | pl.LazyFrame):
        raise TypeError(f"estimate() takes a polars frame, such as result.rows() or result.moves(), not {frame!r}.")
    rows, value = frame.lazy(), pl.col(expression) if isinstance(expression, str) else expression
    keys = [by] if isinstance(by, str | pl.Expr) else list(by or [])
    is_rate, schema = _checked_type(rows, value) == pl.Boolean, rows.select(keys).collect_schema()
    for name in schema.keys() & _FIGURE.keys():
        raise InputError(f"The answer has a column '{name}' of its own, so give that one in by= another name.")
    sums = _sums(rows, value, keys, schema.names())
    if not sums["numerator"].is_finite().all():
        raise InputError("The expression is NaN or infinite in some rows. Filter those out, or make them null.")
    cells = sums.group_by(_CELL).agg(*(pl.col(name).last() for name in schema), pl.col(_GAMES).sum()).sort(_CELL)
    replicated = jackknife.replicates(sums.select(_CELL, "numerator", "denominator", **_constants()), [_CELL])
    found = zip(jackknife.errors(replicated, [_CELL]).iter_rows(), cells[_GAMES], strict=True)
    figures = [
        (_of_a_rate(mean, n, error, groups, games) if is_rate else of_mean(mean, n, error, groups)).fields
        for (_, mean, n, groups, error), games in found
    ]
    return pl.DataFrame(figures, schema=_FIGURE).select(*cells.select(schema.names()), *_FIGURE)


def _of_a_rate(rate: float, n: int, error: float | None, groups: int, games: int) -> Estimate:
    """Rows of one game are not independent, so the interval uses the effective sample size in place of `n`."""
    trials = min(n, math.ceil(rate * (1 - rate) / error**2)) if error else games
    return replace(of_rate(rate, trials, error, groups), n=n)


def _checked_type(rows: pl.LazyFrame, value: pl.Expr) -> pl.DataType:
    if "game" not in rows.collect_schema():
        raise InputError("The frame has no column 'game'. Keep it, since the interval comes from how games differ.")
    empty = pl.DataFrame(schema=rows.collect_schema()).select(value)
    if empty.width != 1 or empty.height:
        raise InputError("Give an expression with one value in each row, such as pl.col('score'). Its mean is taken.")
    if not (empty.dtypes[0].is_numeric() or empty.dtypes[0] == pl.Boolean):
        raise InputError(f"The expression gives {empty.dtypes[0]}, which has no mean. Give a number or a condition.")
    return empty.dtypes[0]


def _sums(rows: pl.LazyFrame, value: pl.Expr, keys: list[str | pl.Expr], names: list[str]) -> pl.DataFrame:
    """The sum and the count in each group of games, for each value of the keys."""
    has_experts = "expert" in rows.collect_schema() and "expert" not in names
    own = {_VALUE: value.cast(pl.Float64), _GROUP: pl.col("game") % GROUPS, _GAMES: pl.col("game")}
    own[_EXPERT] = pl.col("expert") if has_experts else pl.lit(None, pl.Int64)
    grouped = rows.select(*keys, **own).drop_nulls(_VALUE).group_by(*names, _GROUP)
    sums = grouped.agg(
        pl.col(_GAMES).n_unique(),
        pl.col(_EXPERT).max(),
        numerator=pl.col(_VALUE).sum(),
        denominator=pl.len().cast(pl.Int64),
    ).collect(engine="streaming")
    if has_experts:  # wherever any expert played, all the games of an expert's groups are one unit
        is_by_expert = pl.col(_EXPERT).is_not_null().any().over(names or pl.lit(0))
        unit = pl.coalesce(pl.when(is_by_expert).then(pl.col(_EXPERT).max().over(_GROUP) + GROUPS), _GROUP)
        sums = sums.with_columns(unit.alias(_GROUP)).group_by(*names, _GROUP).sum()
    cell = pl.struct(names).rle_id() if names else pl.lit(0)
    return sums.sort(*names, _GROUP, nulls_last=True).with_columns(cell.alias(_CELL))


def _constants() -> dict[str, pl.Expr]:
    """What the jackknife needs beside the sums, for a plain mean."""
    return {"group": pl.col(_GROUP), "squares": pl.lit(0), "scale": pl.lit(1.0), "is_spread": pl.lit(False)}
