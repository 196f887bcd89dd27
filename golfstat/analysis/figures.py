"""From sums to an estimate of every metric, and of every paired difference."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.estimate import Estimate, of_difference, of_mean, of_rate, reach_if_never_parted
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.student import holm
from golfstat.runs.plan import Plan, Table


class FigureKey(NamedTuple):
    arm: str
    players: int
    metric: str
    seat: int | None = None
    player: int | None = None


class Difference(NamedTuple):
    estimate: Estimate
    clear: bool  # of 0, allowing for how many differences the run holds


_KINDS = pl.DataFrame(
    [(metric.name, float(metric.scale), metric.squares is not None) for metric in METRICS.values()],
    schema=["metric", "scale", "is_spread"],
    orient="row",
)
_SAME_FIGURE = [field for field in FigureKey._fields if field != "arm"]


def replicate(sums: pl.DataFrame) -> pl.DataFrame:
    return jackknife.replicates(sums.filter(pl.col("bin").is_null()).join(_KINDS, on="metric"), FigureKey._fields)


def estimate_figures(plan: Plan, replicated: pl.DataFrame) -> dict[FigureKey, Estimate]:
    """In the order of the plan's tables, then of the metrics."""
    tables = {(table.arm.name, table.players): table for table in plan.tables}
    figures = {}
    for *fields, value, n, groups, error in jackknife.errors(replicated, FigureKey._fields).iter_rows():
        key = FigureKey(*fields)
        if METRICS[key.metric].is_rate:
            figures[key] = of_rate(value, n, error, groups, tables[key.arm, key.players].rotations)
        else:
            figures[key] = of_mean(value, n, error, groups)
    for key, figure in figures.items():
        if key.metric.startswith("strokes_lost") and figure.value == figure.error == 0:
            figures[key] = _of_a_habit_that_never_showed(key, figures, tables[key.arm, key.players])
    rank = {name: index for index, name in enumerate([*tables, *METRICS])}

    def place(key: FigureKey) -> tuple[int, ...]:
        return rank[key.arm, key.players], rank[key.metric], key.seat or 0, key.player or 0

    return {key: figures[key] for key in sorted(figures, key=place)}


def _of_a_habit_that_never_showed(key: FigureKey, figures: dict[FigureKey, Estimate], table: Table) -> Estimate:
    """Its cost is exactly 0 only if the challenger is the field's twin."""
    challenger, field = table.arm.strategies
    score = figures[key._replace(metric="hole_score", player=1)]
    games = figures[key._replace(metric="holes_per_game")].n // table.rotations
    reach = 0.0 if challenger.plays_like(field, table.arm.rules) else reach_if_never_parted(score, score, games)
    return replace(figures[key], low=0.0 - reach, high=reach)


def estimate_differences(
    baseline: str, replicated: pl.DataFrame, figures: dict[FigureKey, Estimate], games: int
) -> dict[FigureKey, Difference]:
    """Each other arm minus the baseline. Both leave out the same games, so their shared luck cancels."""
    is_baseline = pl.col("arm") == baseline
    paired = replicated.filter(~is_baseline).join(
        replicated.filter(is_baseline), on=[*_SAME_FIGURE, "group"], nulls_equal=True, maintain_order="left"
    )
    gaps = paired.with_columns(without=pl.col("without") - pl.col("without_right"))
    found = jackknife.errors(gaps, FigureKey._fields).select(*FigureKey._fields, "error")
    errors = {FigureKey(*fields): error for *fields, error in found.iter_rows()}
    tested = {
        key: of_difference(figure, figures[key._replace(arm=baseline)], errors[key], games)
        for key, figure in figures.items()
        if key in errors
    }
    verdicts = holm([p for _, p in tested.values()])
    return {
        key: Difference(estimate, clear and not (estimate.low or 0) <= 0 <= (estimate.high or 0))
        for (key, (estimate, _)), clear in zip(tested.items(), verdicts, strict=True)
    }


def estimate_combination(replicated: pl.DataFrame, keys: Sequence[FigureKey], formula: Callable[..., Any]) -> Estimate:
    """`formula` of some figures, such as their mean or ratio. It must work on polars series."""
    parts = [
        replicated.filter(*(pl.col(name).eq_missing(value) for name, value in key._asdict().items())) for key in keys
    ]
    combined = parts[0].with_columns(
        **{name: formula(*(part[name] for part in parts)) for name in ("value", "without")}
    )
    finite = combined.with_columns(pl.when(pl.col(name).is_finite()).then(name) for name in ("value", "without"))
    _, value, n, groups, error = jackknife.errors(finite, ["metric"]).row(0)
    return of_mean(value, n, error, groups)
