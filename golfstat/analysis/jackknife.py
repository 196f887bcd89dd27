"""The jackknife: an estimate's error, from how it moves when each group of games is left out in turn.

A game is never split between groups, so whatever is correlated within a game is allowed for.
"""

from collections.abc import Sequence

import polars as pl

from golfstat.runs.sums import TOTALS, by_figure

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
