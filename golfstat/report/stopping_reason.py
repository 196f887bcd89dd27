"""Why a run to a precision stopped, in words."""

import math
from dataclasses import dataclass

from golfstat.analysis.estimate import critical_t
from golfstat.analysis.measures import measure_of
from golfstat.analysis.precision import FEWEST_GAMES, Sharpness, StopReason, headline_in, sharpness, stop_reason
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.text import counted, roughly
from golfstat.engine import MAX_PANEL
from golfstat.report import numbers
from golfstat.report.statements import say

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
    headline = say(plan, "{noun}", measure_of(plan.metric)) if plan.metric else headline
    figure = plan.form.say(f"the change in {headline}" if plan.baseline else headline)
    asked = f"±{target * scale:.9f}".rstrip("0").rstrip(".") + f" {numbers.unit_of_change(metric)}"
    is_one_of_several = len(plan.tables) > (2 if plan.baseline else 1)
    if reason == "unmeasured":
        lack = "too little was seen" if plan.metric else plan.form.say("too few holes had a {closer}")
        return f"Stopped after {games}: {lack} to measure {figure}."
    if reason == "precision":
        fewest = ", the fewest that it judges by" if result.games == FEWEST_GAMES else ""
        everywhere = " at every table" if is_one_of_several else ""
        may_be_a_slip = metric.is_rate and target >= _SUSPICIOUSLY_WIDE
        hint = f" For ±{target:g} points, write --precision {target:g}%." if may_be_a_slip else ""
        return f"Stopped after {games}{fewest}: {figure} reached the precision of {asked}{everywhere}.{hint}"
    now = f"±{numbers.at_most((sharp.reach or 0) * scale)}{' at its widest' if is_one_of_several else ''}"
    if reason == "experts":
        return (
            f"Stopped after {games}: {figure} is {now}, and only more experts could narrow that much, not more games. "
            f"{_more_experts(plan.panel, sharp.floor / target, asked)}"
        )
    stopped = f"Stopped at the cap of {games}" if reason == "games" else f"Cut short after {games}"
    if sharp.games < FEWEST_GAMES:
        return f"{stopped}: a precision is judged only from {FEWEST_GAMES:,} games."
    if sharp.floor > target:
        more = _more_experts(plan.panel, sharp.floor / target, asked)
        return (
            f"{stopped}: {figure} is {now}, and the experts seem to differ by more than games can make up for. {more}"
        )
    forecast = f"about {roughly(sharp.games_for(target))} games"
    if (sharp.reach or 0) <= target:
        return f"{stopped}: {figure} is {now}, but its experts may agree by luck. To be sure would take {forecast}."
    or_more = " or more" if plan.panel > 1 else ""
    return f"{stopped}: {figure} is {now}, and a precision of {asked} would take {forecast}{or_more}."


def _more_experts(panel: int, times_too_wide: float, asked: str) -> str:
    def is_enough(size: int) -> bool:
        return critical_t(size - 1) / math.sqrt(size) * times_too_wide <= critical_t(panel - 1) / math.sqrt(panel)

    if size := next(filter(is_enough, range(panel + 1, MAX_PANEL + 1)), None):
        return f"A precision of {asked} would take a new run with --experts {size} or more."
    return f"Even --experts {MAX_PANEL}, which is the most, would not give a precision of {asked}."
