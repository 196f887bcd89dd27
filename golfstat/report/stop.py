"""Why a run to a precision stopped."""

from dataclasses import dataclass
from typing import Literal

from golfstat.analysis.precision import FEWEST_GAMES, headline_of, sharpness
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import numbers
from golfstat.report.words import say
from golfstat.rules.text import counted, roughly

_SUSPICIOUSLY_WIDE = 0.05


@dataclass(frozen=True)
class Stop:
    target: float
    reached: float | None  # the widest interval's reach
    reason: Literal["precision", "games", "interrupted", "unmeasured"]
    why: str


def stop_of(result: RunAnalysis) -> Stop | None:
    plan, target = result.plan, result.plan.precision
    if target is None:
        return None
    sharp, metric = sharpness(plan, result.run.sums, result.games), headline_of(plan.command)
    scale, unit = 100 if metric.is_rate else 1, numbers.unit_of_change(metric)
    figure = say(plan, "the closer's win rate" if metric.is_rate else "the challenger's cost")
    figure = "the change in " * bool(plan.baseline) + figure
    games, asked = counted(result.games, "game"), f"±{target * scale:.9f}".rstrip("0").rstrip(".") + f" {unit}"
    widest = " at its widest" * (len(plan.tables) > 1 + bool(plan.baseline))
    now = f"is ±{numbers.at_most((sharp.reach or 0) * scale)}{widest}"
    if sharp.is_within(target) and sharp.unmeasured:
        lack = say(plan, "too few holes had a closer")
        return Stop(target, sharp.reach, "unmeasured", f"Stopped after {games}: {lack} to measure {figure}.")
    if sharp.is_within(target):
        fewest = ", the fewest that it judges by" * (result.games == FEWEST_GAMES)
        met = f"{figure} reached the precision of {asked}{' at every table' * bool(widest)}"
        may_be_a_slip = metric.is_rate and target >= _SUSPICIOUSLY_WIDE
        hint = f" For ±{target:g} points, write --precision {target:g}%." * may_be_a_slip
        return Stop(target, sharp.reach, "precision", f"Stopped after {games}{fewest}: {met}.{hint}")
    where = f"Stopped at the cap of {games}" if result.complete else f"Cut short after {games}"
    if sharp.games < FEWEST_GAMES:
        lack = f"a precision is judged only from {FEWEST_GAMES:,} games"
    else:
        forecast = roughly(sharp.games_for(target))
        lack = f"{figure} {now}, and a precision of {asked} would take about {forecast} games"
    return Stop(target, sharp.reach, "games" if result.complete else "interrupted", f"{where}: {lack}.")
