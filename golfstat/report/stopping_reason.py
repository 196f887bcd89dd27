"""Why a run to a precision stopped, in words."""

import math
from dataclasses import dataclass

from golfstat.analysis.precision import FEWEST_GAMES, Sharpness, StopReason, headline_in, sharpness, stop_reason
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.text import counted, roughly
from golfstat.engine import MAX_PANEL
from golfstat.report import numbers

_SUSPICIOUSLY_WIDE = 0.05  # a rate's precision this wide was probably meant as a percentage


@dataclass(frozen=True)
class Stop:
    target: float
    reached: float | None  # the widest interval's reach
    reason: StopReason
    why: str


def stop_of(result: RunAnalysis) -> Stop | None:
    """Why a run to a precision stopped where it did. Any other run gives None."""
    target = result.plan.precision
    if target is None:
        return None
    sharp = sharpness(result.plan, result.run.sums, result.games)
    reason = stop_reason(sharp, target, result.complete)
    return Stop(target, sharp.reach, reason, _why(result, sharp, target, reason))


def _why(result: RunAnalysis, sharp: Sharpness, target: float, reason: StopReason) -> str:
    plan, metric, games = result.plan, headline_in(result.plan), counted(result.games, "game")
    scale, headline = numbers.scale_of(metric), "the {closer}'s win rate" if metric.is_rate else "the challenger's cost"
    figure = plan.form.say(f"the change in {headline}" if plan.baseline else headline)
    asked = f"±{target * scale:.9f}".rstrip("0").rstrip(".") + f" {numbers.unit_of_change(metric)}"
    is_one_of_several = len(plan.tables) > (2 if plan.baseline else 1)
    if reason == "unmeasured":
        return f"Stopped after {games}: {plan.form.say('too few holes had a {closer}')} to measure {figure}."
    if reason == "precision":
        fewest = ", the fewest that it judges by" if result.games == FEWEST_GAMES else ""
        everywhere = " at every table" if is_one_of_several else ""
        may_be_a_slip = metric.is_rate and target >= _SUSPICIOUSLY_WIDE
        hint = f" For ±{target:g} points, write --precision {target:g}%." if may_be_a_slip else ""
        return f"Stopped after {games}{fewest}: {figure} reached the precision of {asked}{everywhere}.{hint}"
    now = f"±{numbers.at_most((sharp.reach or 0) * scale)}{' at its widest' if is_one_of_several else ''}"
    if reason == "experts":
        needed = math.ceil(plan.panel * ((sharp.reach or 0) / target) ** 2)
        advice = (
            f"--experts {needed}" if needed <= MAX_PANEL else f"{roughly(needed)} experts, and the limit is {MAX_PANEL}"
        )
        return (
            f"Stopped after {games}: {figure} is {now}, and only more experts could narrow that, not more games. "
            f"A precision of {asked} would take about {advice}."
        )
    stopped = f"Stopped at the cap of {games}" if reason == "games" else f"Cut short after {games}"
    if sharp.games < FEWEST_GAMES:
        return f"{stopped}: a precision is judged only from {FEWEST_GAMES:,} games."
    forecast = roughly(sharp.games_for(target))
    experts = ", if the experts agree closely enough" if plan.panel > 1 else ""
    return f"{stopped}: {figure} is {now}, and a precision of {asked} would take about {forecast} games{experts}."
