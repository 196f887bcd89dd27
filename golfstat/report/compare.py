"""The report of `compare`: what a rule changes. Its sentences call a difference one only when it is clear."""

from collections.abc import Iterator

from golfstat.analysis.measures import CLOSER, Measure
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.comparison import (
    Effect,
    counts_alike,
    effects_of,
    is_of_endings,
    kinds_by_contrast,
    strongest_effect,
)
from golfstat.analysis.verdicts.simulation import kinds_that_never_close
from golfstat.common.text import listed, sentence, spelled
from golfstat.report import compare_tables, names
from golfstat.report.charts import figures
from golfstat.report.charts.distributions import standard_charts
from golfstat.report.charts.model import Chart
from golfstat.report.parts import Finding, Page, Report
from golfstat.report.run import how_a_hole_ends, run_report
from golfstat.report.statements import (
    change_clause,
    earned_start,
    fewer_kinds,
    fullest,
    level_clause,
    measured,
    never_closing,
    paragraph,
    say,
    somewhere,
    state_trend,
)
from golfstat.rules.effects import differing_rules
from golfstat.rules.keys import KEYS
from golfstat.runs.plan import BASE, Arm, Plan

_ENDINGS = (
    "A player goes out by turning up their last card. The sudden ending stops the hole there; a final round gives "
    "each of the others one more turn."
)
_UNLIKE = "these games have different cards or layouts, so that is no measure of play"
_VISIBLE = 0.15  # a smaller change, as a share of its figure, would not show in the rounded figures
_TWOS = (
    "This comparison changes the twos too: they score 2, and not −2, when jokers worth −2 are in play. "
    "--rule two_value=-2 holds them still."
)


def report(result: RunAnalysis) -> Report:
    plan, effects, rules = result.plan, effects_of(result), [arm.rules for arm in result.plan.arms]
    lead, measures = effects[0], [effect.measure for effect in effects]
    twos_move = "two_value" in differing_rules(rules, plan.players) and all(
        each.twos_follow_the_jokers for each in rules
    )

    def further_charts() -> Iterator[Chart]:
        yield from standard_charts(result, lambda each: sentence(_headline(plan, strongest_effect(result, each))))
        yield figures.differences(result, measures, sentence(_how_many_change(plan, effects)))

    return run_report(
        result,
        title=_title(plan),
        answer=_answer(result, lead) if lead.changes.clear else _no_clear_change(result, effects),
        background=_background(plan),
        table=compare_tables.main_table(result, measures),
        page=lambda: Page(
            _chart(result, lead.measure, sentence(_headline(plan, lead) + _dependence(lead))),
            _findings(result, effects),
            compare_tables.full_tables(result, measures),
            further_charts(),
        ),
        warnings=[_TWOS] if twos_move else [],
    )


def _title(plan: Plan) -> str:
    if is_of_endings(plan):
        return "What changes if everyone gets one more turn?"
    if len(plan.arms) == 2:
        return f"What changes {_phrase(plan, plan.arms[1])}?"
    if rule := names.varied_rule(plan):
        return f"What does the {'choice of game' if rule == 'game' else f'rule on {rule}'} change?"
    return f"What changes across {spelled(len(plan.arms))} ways to play?"


def _background(plan: Plan) -> str:
    key = KEYS.get(names.varied_key(plan))
    if is_of_endings(plan):
        return _ENDINGS
    if not key or key.name == "game":
        return how_a_hole_ends(plan)
    return f"{how_a_hole_ends(plan)} The rule compared is {key.name}: {key.meaning[0].lower()}{key.meaning[1:]}"


def _answer(result: RunAnalysis, lead: Effect) -> str:
    plan, never, sizes = result.plan, never_closing(result), _amounts(result, lead)
    headline = _headline(plan, lead, against_baseline=True) + _dependence(lead)
    largest = "" if len(plan.arms) == 2 else "no other change has a larger clear effect"
    openings = (names.in_setting(plan, headline), headline, _headline(plan, lead) + _dependence(lead))
    return fullest(
        paragraph(first, *amounts, never, last) for last in (largest, "") for first in openings for amounts in sizes
    )


def _no_clear_change(result: RunAnalysis, effects: list[Effect]) -> str:
    plan, lead, never, who = result.plan, effects[0], never_closing(result), names.everybody(result.plan)
    if lead.changes.direction == "unmeasured":
        return paragraph(names.in_setting(plan, never or f"among {who}, {_headline(plan, lead)}"))
    has_one_subject = bool(result.metric) or (is_of_endings(plan) and lead.measure == CLOSER)
    statement = _headline(plan, lead) if has_one_subject else _how_many_change(plan, effects)
    depends = any(effect.contrasts.clear for effect in ([lead] if has_one_subject else effects))
    who_plays = "yet the effect depends on who plays" if depends else "nor does it clearly depend on who plays"
    return paragraph(
        names.in_setting(plan, f"among {who}, {statement}"),
        never or (who_plays if len(plan.kinds) > 1 else ""),
        f"more games{' or experts' if plan.panel > 1 else ''} might show a small change",
    )


def _phrase(plan: Plan, arm: Arm) -> str:
    return names.arm_names(plan)[arm.name].phrase


def _noun(plan: Plan, effect: Effect) -> str:
    return say(plan, effect.measure.wording.noun, effect.measure)


def _headline(plan: Plan, effect: Effect, against_baseline: bool = False) -> str:
    """Which way a measure goes, with no figure."""
    changes, noun, arm = effect.changes, _noun(plan, effect), _phrase(plan, effect.arm)
    names_baseline = against_baseline and not is_of_endings(plan) and plan.arms[0].name != BASE
    before = names.baseline_phrase(plan, effect.arm) if names_baseline else ""
    if changes.direction == "unmeasured":
        return f"too little was played to measure a change in {noun}"
    if changes.direction == "unclear":
        return f"there is no clear change in {noun} {arm if len(plan.arms) == 2 else 'under any of these rules'}"
    if changes.direction == "mixed":
        instead = f" rather than {before}" if before else ""
        return f"{arm}{instead}, the {'tiny ' if changes.is_tiny else ''}change in {noun} goes both ways"
    heading = say(plan, effect.measure.wording.headings[changes.direction == "rises"], effect.measure)
    than = f" than {before}" if before else ""
    return f"{somewhere(changes)}{heading} {arm}{than}{', by a tiny amount' if changes.is_tiny else ''}"


def _dependence(effect: Effect) -> str:
    """The end of a headline, which says whether the change depends on who plays."""
    if not effect.contrasts.gaps or effect.contrasts.direction == "unmeasured":
        return ""
    if effect.contrasts.dependence == "depends" and effect.changes.direction in ("falls", "rises"):
        return ", but how much depends on who plays"
    return f", and the effect {effect.contrasts.dependence} on who plays"


def _amounts(result: RunAnalysis, effect: Effect) -> list[list[str]]:
    """The size of a change among up to three kinds of player, and then among two, in case that is too long."""
    plan, changes, never = result.plan, effect.changes, kinds_that_never_close(result)
    kinds = kinds_by_contrast(plan, effect)
    kinds = [kind for kind in kinds if kind not in never or changes.at(among=kind).direction != "unmeasured"]
    caveat = earned_start(plan) if effect.measure.wording.seat else ""
    caveat = caveat or ("" if counts_alike(effect.measure, plan) else _UNLIKE)
    # The headline speaks of a clear change, so at least one kind of player that has one must be named.
    changed = next(kind for kind in kinds if changes.at(among=kind).clear)
    kinds.sort(key=lambda kind: kind != changed)
    clause = change_clause(plan, effect.measure)
    return [[*state_trend(plan, clause, changes, told), caveat] for told in fewer_kinds(kinds)]


def _how_many_change(plan: Plan, effects: list[Effect]) -> str:
    changed, total = sum(bool(effect.changes.clear) for effect in effects), spelled(len(effects))
    arm = _phrase(plan, effects[0].arm) if len(plan.arms) == 2 else "under these rules"
    if not changed:
        return f"none of the main figures clearly changes {arm}"
    count = f"all {total}" if changed == len(effects) else f"{spelled(changed)} of the {total}"
    return f"{count} main figures clearly {'changes' if changed == 1 else 'change'} {arm}"


def _findings(result: RunAnalysis, effects: list[Effect]) -> list[Finding]:
    """Where the answer's figure ends up, each large change, and then a line for the tiny and for the unclear."""
    (lead, *others), plan, who = effects, result.plan, names.everybody(result.plan)
    findings = [*_levels(result, lead), *(_finding(result, effect) for effect in others if effect.changes.is_large)]
    if tiny := [_noun(plan, effect) for effect in others if effect.changes.is_tiny]:
        text = f"among {who} there is a clear change in {listed(tiny)}, but too small for a table to notice"
        findings.append(Finding("Some changes are real but tiny", paragraph(text)))
    if unclear := [_noun(plan, effect) for effect in others if effect.changes.direction == "unclear"]:
        text = f"among {who}, these games show no clear change in {listed(unclear, 'or')}"
        findings.append(Finding("The rest shows no clear change", paragraph(text)))
    return findings


def _levels_under(result: RunAnalysis, measure: Measure, arm: Arm, short: bool = False) -> str:
    """The range of a measure over all the tables of one arm. Empty if it has no value at some."""
    found = [figure for key, figure in measured(result, measure).items() if key.arm == arm.name]
    is_whole = len(found) == len(arm.players) * len(result.plan.kinds)
    return level_clause(result.plan, measure).of_levels(found, short) if is_whole else ""


def _levels(result: RunAnalysis, lead: Effect) -> list[Finding]:
    """Where the main chart shows changes, this gives the figures on both sides of them."""
    plan = result.plan
    after, before = (_levels_under(result, lead.measure, arm) for arm in (lead.arm, plan.arms[0]))
    if len(plan.kinds) == 1 or not (after and before):
        return []
    heading = sentence(f"{_phrase(plan, lead.arm)}, {after}")
    covered = f"those figures are among {names.everybody(plan)} {names.at_tables(plan.players)}"
    text = paragraph(f"{_phrase(plan, plan.arms[0])}, {before}", covered)
    return [Finding(heading, text, [figures.by_table(result, lead.measure, heading)])]


def _finding(result: RunAnalysis, effect: Effect) -> Finding:
    """A change that shows everywhere, among one kind of player, is also told by the figures on both sides of it."""
    plan, heading = result.plan, sentence(_headline(result.plan, effect))
    after = _levels_under(result, effect.measure, effect.arm)
    before = _levels_under(result, effect.measure, plan.arms[0], short=True)
    shows = effect.changes.is_everywhere and len(plan.kinds) == 1 and effect.strength >= _VISIBLE
    detail = f"so {after}, in place of {before}" if shows and after and before else ""
    text = fullest(paragraph(*amounts, detail) for amounts in _amounts(result, effect))
    return Finding(heading, text, [_chart(result, effect.measure, heading)])


def _chart(result: RunAnalysis, measure: Measure, title: str) -> Chart:
    return (figures.changes if len(result.plan.kinds) > 1 else figures.by_table)(result, measure, title)
