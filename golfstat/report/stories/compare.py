"""The story of a comparison. Its sentences call a difference one only when it is `clear`."""

from functools import cached_property

from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.report import gallery, numbers
from golfstat.report.grid import Grid, Row
from golfstat.report.measures import (
    CLOSER,
    COMEBACK,
    FACE_DOWN,
    FIRST_SEAT,
    HOLES,
    KNOCK_HAND,
    KNOCK_TURN,
    SCORE,
    SPREAD,
    TURNS,
    Measure,
    games_won_by,
    title_of,
)
from golfstat.report.stories import parts
from golfstat.report.story import Finding, Section, Story
from golfstat.rules.differences import differing_rules
from golfstat.rules.prose import ENDING_NAMES
from golfstat.rules.text import listed, sentence
from golfstat.runs.plan import BASE, Arm

_CLEAR = "*"
_SMALLER = "More --games would narrow down a smaller one, if there is any."
_ENDINGS = (
    "When a player goes out, with every card face up, the sudden ending stops the hole, "
    "and a final round gives each of the others one more turn. "
)


class CompareStory(Story):
    @property
    def baseline(self) -> Arm:
        return self.plan.arms[0]

    @property
    def others(self) -> tuple[Arm, ...]:
        return self.plan.arms[1:]

    @cached_property
    def differing(self) -> dict[str, list[str]]:
        return differing_rules([arm.rules for arm in self.plan.arms], self.plan.players)

    @property
    def of_endings(self) -> bool:
        return list(self.differing) == ["ending"]

    @property
    def title(self) -> str:
        if self.of_endings:
            return f"Does everyone get one more turn? The two endings of {self.baseline.rules.form.title}"
        if len(self.others) == 1:
            return f"{self._game}: {self._name(self.others[0])} against {self._name(self.baseline)}"
        return f"{self._game}: {len(self.plan.arms)} ways to play" + (
            f", by {listed(self.differing)}" * (len(self.differing) < 3)
        )

    @property
    def answer(self) -> str:
        lead = self._measures()[0]
        opening = f"With {self.who}, and against {self._name(self.baseline)}"
        if self._effect(lead) or self.of_endings:
            return f"With {self.who}, {self._tell(lead, against=True)}."
        arms = f"{self._name(self.others[0])} makes no" if len(self.others) == 1 else "no arm makes a"
        return f"{opening}, {arms} clear difference to any main figure. {_SMALLER}"

    @property
    def scope(self) -> str:
        return f"{_ENDINGS * self.of_endings}Each finding is against {self._name(self.baseline)}. {super().scope}"

    @property
    def source(self) -> str:
        return _ENDINGS * self.of_endings + super().source

    def findings(self) -> list[Finding]:
        findings = []
        for measure in self._measures():
            told = self._tell(measure)
            as_typed = told.startswith(tuple(arm.name for arm in self.others if self._name(arm) == arm.name))
            findings.append(Finding(self._heading(measure), f"{told if as_typed else sentence(told)}."))
        return findings

    def _rule_differences(self) -> Grid:
        if len(self.differing) > len(self.plan.arms):
            by_rule = [[key, *values] for key, values in self.differing.items()]
            return Grid(["Rule", *(arm.name for arm in self.plan.arms)], [by_rule], title="Where the rules differ")
        rows = [[arm.name, *values] for arm, *values in zip(self.plan.arms, *self.differing.values(), strict=True)]
        return Grid(["Arm", *self.differing], [rows], title="Where the rules differ")

    def summary(self) -> list[Grid]:
        measures = [CLOSER, FACE_DOWN, TURNS, SCORE, FIRST_SEAT] if self.of_endings else self._measures()
        groups = [self._summary_rows(size, measures) for size in self.plan.players]
        note = (
            f"{_CLEAR} clearly differs from {self.baseline.name}, allowing for how many figures are compared. A rate "
            "changes by percentage points."
        )
        headings = [f"{size} players" for size in self.plan.players]
        main = Grid(["", *(measure.title for measure in measures)], groups, note=note, headings=headings)
        return [main, *(parts.lineup_table(self.result, arm) for arm in self.plan.arms if self.is_mixed)]

    def warnings(self) -> list[str]:
        arms = self.plan.arms
        by_itself = "two_value" in self.differing and all(
            not arm.rules.form.hidden and arm.rules.two_value == "auto" and "2" not in arm.rules.values for arm in arms
        )
        twos = (
            "Twos score 2 where jokers worth −2 are in play, so the twos change too in this comparison. "
            "--rule two_value=-2 holds them still."
        )
        return super().warnings() + [twos] * by_itself

    def rules_to_point_out(self) -> list[Grid]:
        key, values = next(iter(self.differing.items()))
        named = all(arm.name in (value, f"{key}={value}") for arm, value in zip(self.plan.arms, values, strict=True))
        obvious = self.of_endings or (named and len(self.differing) == 1)
        return [] if obvious else [self._rule_differences()]

    def sections(self) -> list[Section]:
        changes = Section("What changes", [gallery.differences(self.result, self._measures())])
        at_the_table = parts.table_sections(self.result, self.is_mixed)
        return [*at_the_table, changes] if self.of_endings else [changes, *at_the_table]

    def tables(self) -> list[Grid]:
        return [grid for size in self.plan.players for grid in self._full_tables(size)]

    @property
    def _game(self) -> str:
        return "Golf" if "game" in self.differing else sentence(self.baseline.rules.form.title)

    def _name(self, arm: Arm) -> str:
        if self.of_endings:
            return ENDING_NAMES[arm.rules.ending]
        if arm.name == BASE:
            return "the unchanged rules"
        return arm.rules.form.title if arm.name == arm.rules.game else arm.name

    def _measures(self) -> list[Measure]:
        """What changed most comes first. The argument over the endings, though, is about the closer."""
        asked_about = [CLOSER, KNOCK_TURN, KNOCK_HAND, TURNS, HOLES, SCORE, SPREAD, FIRST_SEAT, COMEBACK]
        ordered, face_down = (parts.that_apply(self.result, each) for each in (asked_about, [FACE_DOWN]))
        if self.of_endings:
            ordered[1:1] = face_down
        else:
            ordered = sorted(ordered, key=self._effect, reverse=True) + face_down
        # At a mixed table the whole table's figures describe nobody, so a player who is clearly affected leads.
        players = [games_won_by(number, spec.label) for number, spec in enumerate(self.baseline.strategies, start=1)]
        affected = sorted(filter(self._effect, players), key=self._effect, reverse=True) if self.is_mixed else []
        return affected[:1] + ordered

    def _effect(self, measure: Measure, arms: tuple[Arm, ...] | None = None) -> float:
        """The largest clear change, as a share of the larger of its two figures."""
        effects = [0.0]
        for key in (measure.key(arm.name, size) for arm in arms or self.others for size in arm.players):
            if self.result.changes[key].clear:
                after, before = (self.result.estimates[each].value or 0 for each in (key, self._before(key)))
                effects.append(abs(after - before) / max(abs(after), abs(before)))
        return max(effects)

    def _heading(self, measure: Measure) -> str:
        """The finding itself, if it is clear and goes the same way at every table."""
        verbs = {self._verb(measure.key(arm.name, size)) for arm in self.others for size in arm.players}
        headings = dict(zip(("lowers", "raises"), measure.fall_or_rise, strict=True))
        return headings.get(verbs.pop(), measure.topic) if len(verbs) == 1 else measure.topic

    def _before(self, key: FigureKey) -> FigureKey:
        return key._replace(arm=self.baseline.name)

    def _tell(self, measure: Measure, against: bool = False) -> str:
        instead = f", in place of {self._name(self.baseline)}," * against
        if len(self.others) == 1:
            return f"{self._name(self.others[0])}{instead} {self._changes(measure, self.others[0])}"
        moved = [arm for arm in self.others if self._effect(measure, (arm,))]
        if not moved:
            return f"no arm makes a clear difference to {measure.phrase}"
        furthest = max(moved, key=lambda arm: self._effect(measure, (arm,)))
        rest = f". That is the largest of {len(moved)} arms' clear changes"
        tail = rest if len(moved) > 1 else ". No other arm clearly changes it"
        return f"{self._name(furthest)}{instead} {self._changes(measure, furthest)}{tail}"

    def _changes(self, measure: Measure, arm: Arm) -> str:
        """A clause for the table sizes at which the figure falls, one for rises, and one for the rest."""
        by_verb: dict[str, list[FigureKey]] = {}
        for key in (measure.key(arm.name, size) for size in arm.players):
            by_verb.setdefault(self._verb(key), []).append(key)
        clauses: list[str] = []
        for verb, keys in sorted(by_verb.items(), key=lambda item: not self.result.changes[item[1][0]].clear):
            amounts = [self._amount(key, in_full=not index) for index, key in enumerate(parts.few(keys))]
            clauses.append(f"{verb} {'it' if clauses else measure.phrase} {listed(amounts)}")
        return "; it ".join(clauses)

    def _verb(self, key: FigureKey) -> str:
        estimate, clear = self.result.changes[key]
        if estimate.low is None or estimate.value is None:
            return "gives too little to compare on"
        return ("raises" if estimate.value > 0 else "lowers") if clear else "makes no clear difference to"

    def _amount(self, key: FigureKey, in_full: bool) -> str:
        """`from 86.9% to 73.8% with 2 players (−13.1 ±0.3 points)`."""
        (estimate, clear), metric = self.result.changes[key], METRICS[key.metric]
        where = f"with {key.players}" + " players" * in_full
        if estimate.low is None:
            return where
        before, after = (numbers.bare(self.result.estimates[each], metric) for each in (self._before(key), key))
        change = numbers.change(estimate, metric) + f" {numbers.unit_of_change(metric)}" * in_full
        return f"from {before} to {after} " * clear + f"{where} ({change})"

    def _summary_rows(self, size: int, measures: list[Measure]) -> list[Row]:
        rows: list[Row] = []
        for arm in self.plan.arms:
            keys = [measure.key(arm.name, size) for measure in measures]
            marks = [self._mark(key) if len(self.others) > 1 else " " for key in keys]
            texts = [parts.figure_text(self.result, key) + mark for key, mark in zip(keys, marks, strict=True)]
            rows.append([arm.name, *texts])
        if len(self.others) == 1:
            rows.append(["change", *(self._change_text(each.key(self.others[0].name, size)) for each in measures)])
        return rows

    def _mark(self, key: FigureKey) -> str:
        return _CLEAR if key in self.result.changes and self.result.changes[key].clear else " "

    def _change_text(self, key: FigureKey) -> str:
        if key not in self.result.changes:
            return numbers.UNKNOWN
        return numbers.change(self.result.changes[key].estimate, METRICS[key.metric]) + self._mark(key)

    def _full_tables(self, size: int) -> list[Grid]:
        """Figures and changes side by side for two arms, and one after the other for more."""
        found = (key for arm in self.plan.arms for key in parts.shown_keys(self.result, arm, size, self.is_mixed))
        keys = list(dict.fromkeys(map(self._before, found)))
        names = [arm.name for arm in self.plan.arms]
        figures = [[parts.figure_text(self.result, key._replace(arm=name)) for name in names] for key in keys]
        changes = [[self._change_text(key._replace(arm=name)) for name in names[1:]] for key in keys]

        def grid(title: str, header: list[str], *blocks: list[list[str]]) -> Grid:
            rows = [
                [title_of(self.plan, key), *(cell for part in cells for cell in part)]
                for key, *cells in zip(keys, *blocks, strict=True)
            ]
            return Grid(["", *header], [rows], title=sentence(title))

        if len(self.others) == 1:
            return [grid(f"{size} players", [*names, "change"], figures, changes)]
        return [
            grid(f"{size} players", names, figures),
            grid(f"{size} players: each arm minus {names[0]}", names[1:], changes),
        ]
