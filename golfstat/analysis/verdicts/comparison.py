"""The verdicts of a comparison: what changed most, under which arm, and whether that depends on who plays."""

from dataclasses import dataclass

from golfstat.analysis.measures import CLOSER, Measure, games_won_by, main_measures_of, measure_of
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import Trend
from golfstat.rules.effects import differing_rules
from golfstat.runs.plan import Arm, FigureKey, Plan


@dataclass(frozen=True)
class Effect:
    """What one arm does to one measure."""

    measure: Measure
    arm: Arm  # the arm that changes the measure most
    changes: Trend  # against the baseline, at each table size and among each kind of player
    contrasts: Trend  # of those changes, against the first kind of player
    strength: float  # the largest clear change, as a share of the larger of its two figures


def effects_of(result: RunAnalysis) -> list[Effect]:
    """An effect for each main measure. The first is the answer, and the rest follow from large to unclear."""
    plan = result.plan
    effects = sorted((strongest_effect(result, each) for each in main_measures_of(result)), key=_rank, reverse=True)
    lead = max(
        [each for each in effects if _may_answer(each.measure, plan)] or effects,
        key=lambda each: (each.changes.is_large, bool(each.changes.clear), each.measure.wording.may_lead),
    )
    if is_of_endings(plan):  # a comparison of endings always leads with the closer
        lead = next((effect for effect in effects if effect.measure == CLOSER), lead)
    if result.metric:
        asked = measure_of(result.metric)
        return [strongest_effect(result, asked), *(effect for effect in effects if effect.measure != asked)]
    effects.sort(key=lambda effect: effect is not lead)
    if plan.is_mixed:  # with mixed strategies, lead with a player who is affected, and not with the table's mean
        players = range(1, len(plan.arms[0].strategies) + 1)
        affected = max((strongest_effect(result, games_won_by(each)) for each in players), key=_rank)
        return [affected, *effects] if affected.changes.is_large else effects
    return effects


def strongest_effect(result: RunAnalysis, measure: Measure) -> Effect:
    """The effect of the arm whose clear change in this measure is largest."""
    effects = (_effect_of(result, measure, arm) for arm in result.plan.arms[1:])
    return max(effects, key=lambda each: (each.changes.is_large, each.changes.largest, _rank(each)))


def _effect_of(result: RunAnalysis, measure: Measure, arm: Arm) -> Effect:
    keys = [measure.key(arm.name, size, kind) for kind in result.plan.kinds for size in arm.players]
    changes = Trend.of(result.changes, keys)
    strength = max((_relative_change(result, key) for key in changes.clear), default=0.0)
    return Effect(measure, arm, changes, Trend.of(result.change_contrasts, keys), strength)


def kinds_by_contrast(plan: Plan, effect: Effect) -> list[str | None]:
    """The first kind of player, and then the others, from the one that differs most from it."""
    return plan.kinds[:1] + sorted(plan.kinds[1:], key=lambda kind: -effect.contrasts.at(among=kind).largest)


def is_of_endings(plan: Plan) -> bool:
    return list(differing_rules([arm.rules for arm in plan.arms], plan.players)) == ["ending"]


def counts_alike(measure: Measure, plan: Plan) -> bool:
    """Whether a measure means the same in every arm. Strokes and cards do not, from one game to another."""
    every = [arm.rules for arm in plan.arms]
    games = {(rules.game, rules.form.slots, rules.pack if rules.deck.is_numbered else ()) for rules in every}
    return len(games) == 1 or measure.metric.unit not in ("strokes", "cards")


def _may_answer(measure: Measure, plan: Plan) -> bool:
    """Whether a measure may lead the answer. A seat's may not where the start is earned, since it mixes in skill."""
    is_earned = measure.wording.seat and any(arm.rules.start_is_earned for arm in plan.arms)
    return counts_alike(measure, plan) and not is_earned


def _rank(effect: Effect) -> tuple[bool, float, bool]:
    changes = effect.changes
    return changes.is_large, effect.strength, changes.direction != "unmeasured"


def _relative_change(result: RunAnalysis, key: FigureKey) -> float:
    after, before = (result.estimates[key._replace(arm=arm)].value or 0 for arm in (key.arm, result.plan.arms[0].name))
    if METRICS[key.metric].against_table:  # it lies near 0, so it is measured against the table's whole score
        return abs(after - before) / (
            abs(result.estimates[key._replace(metric="hole_score", seat=None)].value or 0) or 1
        )
    return abs(after - before) / (max(abs(after), abs(before)) or 1)
