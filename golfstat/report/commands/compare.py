"""The report of `compare`: what a rule changes. Its sentences call a difference one only when it is clear."""

from functools import cached_property

from golfstat.analysis.headline_metrics import CLOSER, Measure
from golfstat.analysis.verdicts.comparison import (
    Effect,
    counts_alike,
    effects_of,
    is_of_endings,
    kinds_by_contrast,
    strongest_effect,
)
from golfstat.common.text import listed, sentence, spelled
from golfstat.report.charts import figures
from golfstat.report.charts.default_charts import standard_charts
from golfstat.report.charts.model import Chart
from golfstat.report.commands import compare_tables
from golfstat.report.run_report import RunReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.statements import (
    change_clause,
    earned_start,
    fewer_kinds,
    fullest,
    level_clause,
    measured,
    paragraph,
    say,
    somewhere,
    state_trend,
)
from golfstat.rules.differences import differing_rules
from golfstat.rules.keys import KEYS
from golfstat.runs.plan import BASE, Arm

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


class CompareReport(RunReport):
    @cached_property
    def effects(self) -> list[Effect]:
        return effects_of(self.result)

    @cached_property
    def of_endings(self) -> bool:
        return is_of_endings(self.plan)

    @property
    def title(self) -> str:
        if self.of_endings:
            return "What changes if everyone gets one more turn?"
        if self._has_one_rival:
            return f"What changes {self._phrase(self.plan.arms[1])}?"
        if rule := names.varied_rule(self.plan):
            return f"What does the {'choice of game' if rule == 'game' else f'rule on {rule}'} change?"
        return f"What changes across {spelled(len(self.plan.arms))} ways to play?"

    @property
    def answer(self) -> str:
        lead = self.effects[0]
        if not lead.changes.clear:
            return self._no_clear_change(lead)
        headline = self._headline(lead, against_baseline=True) + self._dependence(lead)
        largest = "" if self._has_one_rival else "no other change has a larger clear effect"
        openings = (self.in_setting(headline), headline, self._headline(lead) + self._dependence(lead))
        endings = ([self.never_close_in_words, largest], [self.never_close_in_words])
        return fullest(
            paragraph(first, *amounts, *last)
            for last in endings
            for first in openings
            for amounts in self._amounts(lead)
        )

    @property
    def background(self) -> str:
        if self.of_endings:
            return _ENDINGS
        key = KEYS.get(names.varied_key(self.plan))
        if not key or key.name == "game":
            return super().background
        return f"{super().background} The rule compared is {key.name}: {key.meaning[0].lower()}{key.meaning[1:]}"

    def main_table(self) -> TextTable:
        return compare_tables.main_table(self.result, [effect.measure for effect in self.effects])

    def main_chart(self) -> Chart:
        lead = self.effects[0]
        title = sentence(self._headline(lead) + self._dependence(lead))
        return self._chart(lead.measure, title, of_changes=len(self.plan.kinds) > 1)

    def findings(self) -> list[Finding]:
        """Where the answer's figure ends up, each large change, and then a line for the tiny and for the unclear."""
        lead, *others = self.effects
        large = [self._finding(effect) for effect in others if effect.changes.is_large]
        tiny = [self._noun(effect.measure) for effect in others if effect.changes.is_tiny]
        unclear = [self._noun(effect.measure) for effect in others if effect.changes.direction == "unclear"]
        findings = [*self._levels(lead), *large]
        if tiny:
            text = f"among {self.who} there is a clear change in {listed(tiny)}, but too small for a table to notice"
            findings.append(Finding("Some changes are real but tiny", paragraph(text)))
        if unclear:
            text = f"among {self.who}, these games show no clear change in {listed(unclear, 'or')}"
            findings.append(Finding("The rest shows no clear change", paragraph(text)))
        return findings

    def further_charts(self) -> list[Chart]:
        def title_of(measure: Measure) -> str:
            return sentence(self._headline(strongest_effect(self.result, measure)))

        lead, measures = self.effects[0], [effect.measure for effect in self.effects]
        return [
            *standard_charts(self.result, title_of),
            figures.differences(self.result, measures, sentence(self._all(lead))),
        ]

    def tables(self) -> list[TextTable]:
        return compare_tables.full_tables(self.result, [effect.measure for effect in self.effects])

    def warnings(self) -> list[str]:
        rules = [arm.rules for arm in self.plan.arms]
        twos_follow_the_jokers = "two_value" in differing_rules(rules, self.plan.players) and all(
            each.twos_follow_the_jokers for each in rules
        )
        return super().warnings() + ([_TWOS] if twos_follow_the_jokers else [])

    @property
    def _has_one_rival(self) -> bool:
        return len(self.plan.arms) == 2

    @cached_property
    def _names(self) -> dict[str, names.ArmName]:
        return names.arm_names(self.plan)

    def _phrase(self, arm: Arm) -> str:
        return self._names[arm.name].phrase

    def _noun(self, measure: Measure) -> str:
        return say(self.plan, measure.wording.noun, measure)

    def _headline(self, effect: Effect, against_baseline: bool = False) -> str:
        """Which way a measure goes, with no figure."""
        changes, noun, arm, baseline = (
            effect.changes,
            self._noun(effect.measure),
            self._phrase(effect.arm),
            self.plan.arms[0],
        )
        names_baseline = against_baseline and not self.of_endings and baseline.name != BASE
        before = names.baseline_phrase(self.plan, effect.arm) if names_baseline else ""
        if changes.direction == "unmeasured":
            return f"too little was played to measure a change in {noun}"
        if changes.direction == "unclear":
            return f"there is no clear change in {noun} {arm if self._has_one_rival else 'under any of these rules'}"
        if changes.direction == "mixed":
            instead = f" rather than {before}" if before else ""
            tiny = "tiny " if changes.is_tiny else ""
            return f"{arm}{instead}, the {tiny}change in {noun} goes both ways"
        heading = say(self.plan, effect.measure.wording.headings[changes.direction == "rises"], effect.measure)
        than = f" than {before}" if before else ""
        return f"{somewhere(changes)}{heading} {arm}{than}{', by a tiny amount' if changes.is_tiny else ''}"

    def _dependence(self, effect: Effect) -> str:
        """The end of a headline, which says whether the change depends on who plays."""
        if not effect.contrasts.gaps or effect.contrasts.direction == "unmeasured":
            return ""
        depends = effect.contrasts.dependence
        if depends == "depends" and effect.changes.direction in ("falls", "rises"):
            return ", but how much depends on who plays"
        return f", and the effect {depends} on who plays"

    def _amounts(self, effect: Effect) -> list[list[str]]:
        """The size of a change among up to three kinds of player, and then among two, in case that is too long."""
        clause, kinds = change_clause(self.plan, effect.measure), kinds_by_contrast(self.plan, effect)
        kinds = [
            kind
            for kind in kinds
            if kind not in self.never_close or effect.changes.at(among=kind).direction != "unmeasured"
        ]
        caveat = earned_start(self.plan) if effect.measure.wording.seat else ""
        caveat = caveat or ("" if counts_alike(effect.measure, self.plan) else _UNLIKE)
        # The headline speaks of a clear change, so at least one kind of player that has one must be named.
        changed = next(kind for kind in kinds if effect.changes.at(among=kind).clear)
        kinds.sort(key=lambda kind: kind != changed)
        return [[*state_trend(self.plan, clause, effect.changes, told), caveat] for told in fewer_kinds(kinds)]

    def _no_clear_change(self, lead: Effect) -> str:
        if lead.changes.direction == "unmeasured":
            return paragraph(self.in_setting(self.never_close_in_words or f"among {self.who}, {self._headline(lead)}"))
        is_about_the_closer = self.of_endings and lead.measure == CLOSER
        statement = self._headline(lead) if is_about_the_closer else self._all(lead)
        depends = any(effect.contrasts.clear for effect in ([lead] if is_about_the_closer else self.effects))
        who_plays = "yet the effect depends on who plays" if depends else "nor does it clearly depend on who plays"
        return paragraph(
            self.in_setting(f"among {self.who}, {statement}"),
            self.never_close_in_words or (who_plays if len(self.plan.kinds) > 1 else ""),
            f"more games{' or experts' if self.plan.panel > 1 else ''} might show a small change",
        )

    def _all(self, lead: Effect) -> str:
        """How many of the main figures clearly change."""
        changed = sum(bool(effect.changes.clear) for effect in self.effects)
        arm = self._phrase(lead.arm) if self._has_one_rival else "under these rules"
        if not changed:
            return f"none of the main figures clearly changes {arm}"
        total = spelled(len(self.effects))
        count = f"all {total}" if changed == len(self.effects) else f"{spelled(changed)} of the {total}"
        return f"{count} main figures clearly {'changes' if changed == 1 else 'change'} {arm}"

    def _levels_under(self, measure: Measure, arm: Arm, short: bool = False) -> str:
        """The range of a measure over all the tables of one arm. Empty if it has no value at some."""
        keys = measure.keys(table for table in self.plan.tables if table.arm.name == arm.name)
        found = measured(self.result.estimates, keys)
        return (
            level_clause(self.plan, measure).of_levels(list(found.values()), short) if len(found) == len(keys) else ""
        )

    def _levels(self, lead: Effect) -> list[Finding]:
        """Where the main chart shows changes, this gives the figures on both sides of them."""
        baseline = self.plan.arms[0]
        after, before = self._levels_under(lead.measure, lead.arm), self._levels_under(lead.measure, baseline)
        if len(self.plan.kinds) == 1 or not (after and before):
            return []
        heading = sentence(f"{self._phrase(lead.arm)}, {after}")
        covered = f"those figures are among {self.who} {names.at_tables(self.plan.players)}"
        text = paragraph(f"{self._phrase(baseline)}, {before}", covered)
        return [Finding(heading, text, [self._chart(lead.measure, heading, of_changes=False)])]

    def _finding(self, effect: Effect) -> Finding:
        heading, has_kinds = sentence(self._headline(effect)), len(self.plan.kinds) > 1
        detail = self._detail(effect) if effect.changes.is_everywhere and not has_kinds else []
        text = fullest(paragraph(*amounts, *detail) for amounts in self._amounts(effect))
        return Finding(heading, text, [self._chart(effect.measure, heading, of_changes=has_kinds)])

    def _detail(self, effect: Effect) -> list[str]:
        """The figures on both sides of a large change."""
        after, before = (
            self._levels_under(effect.measure, effect.arm),
            self._levels_under(effect.measure, self.plan.arms[0], short=True),
        )
        return [f"so {after}, in place of {before}"] if after and before and effect.strength >= _VISIBLE else []

    def _chart(self, measure: Measure, title: str, of_changes: bool) -> Chart:
        name = figures.file_name(measure)
        if of_changes:
            return figures.changes(self.result, measure, f"{name}-change", title)
        return figures.by_table(self.result, measure, name, title)
