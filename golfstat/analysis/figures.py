"""From sums to an estimate of every metric, of every paired difference, and of the contrasts between differences."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from golfstat.analysis import jackknife
from golfstat.analysis.estimate import (
    FEW_EVENTS,
    Estimate,
    Name,
    clear_of,
    holm,
    of_contrast,
    of_difference,
    of_mean,
    of_rate,
    reach_if_never_parted,
)
from golfstat.analysis.jackknife import Replicates
from golfstat.analysis.metrics import METRICS
from golfstat.runs.plan import FigureKey, Plan, Table
from golfstat.runs.sums import in_parts


class Difference(NamedTuple):
    """An estimated gap, and whether it is clearly not 0, allowing for how many were tested with it."""

    estimate: Estimate
    clear: bool


def estimate_figures(plan: Plan, replicated: pl.DataFrame) -> dict[FigureKey, Estimate]:
    """Every figure, in the order of the plan's tables and then of the metrics."""
    tables = {(table.arm.name, table.players, table.among): table for table in plan.tables}
    figures = {}
    found = pl.concat(jackknife.errors(part, FigureKey._fields) for part in in_parts(replicated))
    for *fields, value, n, groups, error in found.iter_rows():
        key = FigureKey(*fields)
        if METRICS[key.metric].is_rate:
            figures[key] = of_rate(value, n, error, groups, tables[key.arm, key.players, key.among].rotations)
        else:
            figures[key] = of_mean(value, n, error, groups)
    for key in [key for key, cost in figures.items() if key.metric == "strokes_lost" and cost.value == cost.error == 0]:
        figures |= _of_a_level_duel(key, figures, plan, tables[key.arm, key.players, key.among])
    rank = {name: index for index, name in enumerate([*tables, *METRICS])}

    def place(key: FigureKey) -> tuple[int, ...]:
        return rank[key.arm, key.players, key.among], rank[key.metric], key.seat or 0, key.player or 0

    return {key: figures[key] for key in sorted(figures, key=place)}


def _of_a_level_duel(
    cost: FigureKey, figures: dict[FigureKey, Estimate], plan: Plan, table: Table
) -> dict[FigureKey, Estimate]:
    """New intervals for a duel in which the challenger never changed a score.

    It might on other deals, so its costs are given some width. But it is taken to play exactly like the field if it is
    the field's twin, or if there were enough games and other values in the same sweep did change scores.
    Then its costs and its even shares are exact.
    """
    challenger, field = table.arm.strategies
    arms = [arm for arm in plan.arms if plan.command == "duel" and cost.players in arm.players]
    swept = [figures[cost._replace(arm=arm.name)] for arm in arms]
    keys, reach = [cost._replace(metric=name) for name in METRICS if name.startswith("strokes_lost")], 0.0
    games = figures[cost._replace(metric="holes_per_game")].n // table.rotations
    if challenger.plays_like(field, table.arm.rules) or (games >= FEW_EVENTS and any(other.error for other in swept)):
        keys += [cost._replace(metric=metric) for metric in ("head_to_head", "close_rate_opposite")]
        for player, metric in itertools.product(range(1, table.players + 1), ("close_rate", "game_win_share")):
            keys.append(cost._replace(metric=metric, player=player))
    else:
        score = figures[cost._replace(metric="hole_score", player=1)]
        reach = reach_if_never_parted(score, score, games)
    steady = {key: figure for key in keys if (figure := figures.get(key)) and figure.error == 0}
    return {
        key: replace(figure, low=(figure.value or 0) - reach, high=(figure.value or 0) + reach)
        for key, figure in steady.items()
    }


def estimate_differences(
    baseline: str, replicated: pl.DataFrame, figures: dict[FigureKey, Estimate], games: int
) -> dict[FigureKey, Difference]:
    """Each other arm minus the baseline, among the same players."""
    errors = _errors(_paired_gaps(part, "arm", baseline) for part in in_parts(replicated))
    return _judged(
        {
            key: of_difference(figure, figures[key._replace(arm=baseline)], errors[key], games)
            for key, figure in figures.items()
            if key in errors
        }
    )


def estimate_contrasts(
    plan: Plan, replicates: Replicates, figures: dict[FigureKey, Estimate], changes: dict[FigureKey, Difference]
) -> dict[FigureKey, Difference]:
    """Each difference minus the same difference among the first kind of player."""
    baseline, first_kind = plan.arms[0].name, plan.among[0].name
    errors: dict[FigureKey, float | None] = {}
    for kind, key in {key.among: key for key in changes if key.among != first_kind}.items():
        both = replicates.shared_by([key, key._replace(among=first_kind)]).filter(
            pl.col("among").is_in([first_kind, kind])
        )
        errors |= _errors(
            _paired_gaps(_paired_gaps(part, "arm", baseline), "among", first_kind) for part in in_parts(both)
        )
    tested = {}
    for key in (key for key in changes if key in errors):
        pair = (key, key._replace(among=first_kind))
        is_rare = any(figures[each._replace(arm=arm)].is_rare for each in pair for arm in (key.arm, baseline))
        change, first_change = (changes[each].estimate for each in pair)
        tested[key] = of_contrast(change, first_change, errors[key], is_rare)
    return _judged(tested)


def _paired_gaps(replicated: pl.DataFrame, field: str, reference: str) -> pl.DataFrame:
    """Each replicate minus the one whose `field` is `reference`. They share their games, so luck cancels."""
    is_reference, same = pl.col(field) == reference, [name for name in (*FigureKey._fields, "group") if name != field]
    paired = replicated.filter(~is_reference).join(
        replicated.filter(is_reference).select(*same, reference="without"),
        on=same,
        nulls_equal=True,
        maintain_order="left",
    )
    return paired.with_columns(without=pl.col("without") - pl.col("reference")).drop("reference")


def _errors(replicated: Iterable[pl.DataFrame]) -> dict[FigureKey, float | None]:
    found = pl.concat(jackknife.errors(part, FigureKey._fields) for part in replicated).select(
        *FigureKey._fields, "error"
    )
    return {FigureKey(*fields): error for *fields, error in found.iter_rows()}


def _judged(tested: dict[FigureKey, tuple[Estimate, float | None]]) -> dict[FigureKey, Difference]:
    """Mark each gap as clear or not.

    A gap is clear if its p-value passes Holm's test over them all, and its interval leaves out 0.
    """
    passes = holm([p for _, p in tested.values()])
    return {
        key: Difference(estimate, passed and estimate.excludes(0))
        for (key, (estimate, _)), passed in zip(tested.items(), passes, strict=True)
    }


def judge_gaps(gaps: Mapping[Name, Estimate], looks: int = 0) -> dict[Name, Difference]:
    """Test some gaps against 0, as one family. `looks` is as in `clear_of`."""
    clear = clear_of(0, gaps, looks)
    return {name: Difference(gap, clear[name] and gap.excludes(0)) for name, gap in gaps.items()}


def estimate_combination(replicated: pl.DataFrame, keys: Sequence[FigureKey], formula: Callable[..., Any]) -> Estimate:
    """Estimate a `formula` of some figures, such as their mean or ratio. It must work on polars series."""
    parts = [
        replicated.filter(*(pl.col(name).eq_missing(value) for name, value in key._asdict().items())) for key in keys
    ]
    combined = parts[0].with_columns(
        **{name: formula(*(part[name] for part in parts)) for name in ("value", "without")}
    )
    finite = combined.with_columns(pl.when(pl.col(name).is_finite()).then(name) for name in ("value", "without"))
    _, value, n, groups, error = jackknife.errors(finite, ["metric"]).row(0)
    return of_mean(value, n, error, groups)
