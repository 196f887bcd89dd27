"""The report of a `duel` over a range: which values of a parameter do best."""

import re
from functools import cached_property
from typing import Any

from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.verdicts.duel import COST, Sweep, best_frame, cost_name
from golfstat.common.text import counted, listed, sentence, spelled
from golfstat.report import numbers, tables
from golfstat.report.charts.model import Chart, Panel, Point, Shape
from golfstat.report.charts.panels import MOST_PANELS, few
from golfstat.report.commands.challenger_base import ChallengerReport
from golfstat.report.commands.duel import cost_in_words
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import amount, plural, upper_bound
from golfstat.report.wording.statements import Clause, fullest, paragraph, where
from golfstat.rules.key_types import Key
from golfstat.runs.plan import Arm, Table
from golfstat.strategies.catalog import PARAMETERS

_MOST_VALUES_LISTED = 3
_MOST_WORDS_FOR_TABLES = 15


class SweepReport(ChallengerReport):
    @cached_property
    def sweep(self) -> Sweep:
        return Sweep.of(self.result)

    @property
    def title(self) -> str:
        return f"What is the best choice for {self._noun}?"

    @property
    def background(self) -> str:
        return f"The setting: {self._key.meaning} {super().background}" if self._key else super().background

    @property
    def answer(self) -> str:
        sweep, place = self.sweep, where(self.plan, self.costs.gaps)
        if sweep.behind.unmeasured:
            return paragraph(f"{place}, too few games were played to tell the values apart")
        is_a_tie = not self._differs_by_table and len(sweep.good) > 1 and sweep.bound_on_good > 0
        bound = f", to within {upper_bound(sweep.bound_on_good)} strokes a hole" if is_a_tie else ""
        place = f"among {self.who}" if self._differs_by_table else place
        first = self.in_setting(f"for {self._noun} {place}, {self._verdict()}")
        needed, worst = (
            [self._key.caveat if self._key else "", self._default_is_better(), self._beyond()],
            self._worst(),
        )
        return fullest(
            [
                paragraph(first + bound, worst, *needed),
                paragraph(first, worst, *needed),
                paragraph(first + bound, *needed),
            ]
        )

    def main_table(self) -> TextTable:
        groups: list[list[tables.CellRow]] = [
            [self._row(table) for table in self.plan.tables if table.players == size] for size in self.plan.players
        ]
        header = ["", self.outcome_header[0], "Behind the best", *self.outcome_header[1:]]
        headings = list(map(names.size_label, self.plan.players))
        note = " ".join(filter(None, [paragraph(self._like_the_default()), tables.CLEAR_NOTE]))
        return tables.figure_table(header, groups, headings=headings, note=note).narrowed(keeping=2)

    def main_chart(self) -> Chart:
        on_a_line = self.sweep.is_numeric
        shape: Shape = "steps" if on_a_line else "rows"
        sizes = few(self.plan.players, MOST_PANELS)
        by_size = {size: [self._point(arm, size, on_a_line) for arm in self.plan.arms] for size in sizes}
        if on_a_line:
            points = [point for each in by_size.values() for point in each]
            panels = [Panel("", points, sentence(self._noun), "Strokes; more is worse", shape, reference=0)]
        else:
            panels = [Panel(names.size_label(size), by_size[size], "", "Strokes lost a hole", shape) for size in sizes]
        player = names.one_player(self.plan.arms[0].strategies[0].model_copy(update={"label": self._strategy}))
        subtitle = f"Extra strokes a hole that {player} scores with each value, {where(self.plan, self.costs.gaps)}"
        title, data = (
            sentence(f"for {self._noun}, {self._verdict()}"),
            self.result.figures.filter(metric=cost_name(self.plan)),
        )
        caption = "A star marks the lowest measured." if on_a_line else ""
        return Chart("sweep", title, caption, panels, data, series_are_arms=False, subtitle=subtitle)

    def findings(self) -> list[Finding]:
        """What the best value at each table size gains or loses."""
        best = {size: self.sweep.best[size] for size in few(self.plan.players)}
        values = dict.fromkeys(map(self._value, self.sweep.best.values()))
        heading = f"The best measured is {next(iter(values))}" if len(values) == 1 else "The best measured varies"
        text = paragraph(
            *(f"{names.at_tables([size])}, {self._value(arm)} {self._gain(arm, size)}" for size, arm in best.items()),
            self._beyond() or "the best of several tends to be flattered a little",
        )
        return [Finding(heading, text)]

    def afterwords(self) -> list[str]:
        """How the best values did when they played again, on deals that had no part in choosing them."""
        sweep = self.sweep
        tables = [
            f"the value {self._value(arm)} {cost_in_words(*gap)}"
            + (f" {names.at_tables([size])}" if len(sweep.best) > 1 else "")
            for size, arm in sweep.best.items()
            for gap in sweep.fresh.at(players=size).gaps.values()
        ]
        sample = f"{counted(self.result.games, 'game')}, seed {sweep.fresh_seed}"
        told = f"On fresh deals ({sample}) among {self.who}, {'; '.join(tables)}."
        return [*([told] if tables else []), *super().afterwords()]

    def fields(self) -> dict[str, Any]:
        return {"best": best_frame(self.result).to_dicts()}

    @property
    def _strategy(self) -> str:
        return self.plan.arms[0].strategies[0].name

    @property
    def _key(self) -> Key | None:
        """The parameter that varies, if there is one only and it is a built-in strategy's."""
        name, *others = self.sweep.parameters
        return None if others or self.plan.arms[0].strategies[0].source else PARAMETERS[name]

    @property
    def _limits(self) -> tuple[int, int] | None:
        return self._key.span if self._key else None

    @property
    def _noun(self) -> str:
        return (self._key and self._key.noun) or listed(self.sweep.parameters)

    def _value(self, arm: Arm) -> str:
        """`−3`, or `−3 and 5` where two parameters vary."""
        values = (arm.strategies[0].parameters[name] for name in self.sweep.parameters)
        return listed(re.sub("^-", "−", str(value)) for value in values)

    @property
    def _differs_by_table(self) -> bool:
        """Whether each table size needs a verdict of its own, since no value, nor any few, hold at them all."""
        sweep, sizes = self.sweep, self.plan.players
        has_one_winner = len(set(sweep.best.values())) == 1 and all(map(sweep.stands_alone, sizes))
        return len(sizes) > 1 and len(sweep.good) < 2 and not has_one_winner

    def _verdict(self) -> str:
        good = self.sweep.good
        if self.sweep.behind.unmeasured:
            return "too few games were played to tell"
        if not self.sweep.behind.clear:
            return "no value is clearly better than another"
        if self._differs_by_table:
            return self._best_by_table()
        if len(good) == 1:
            return f"{self._value(good[0])} does best"
        if len(good) > 2 and (stretch := self._stretch(good)):
            return f"{stretch} does about equally well"
        is_one_parameter = len(self.sweep.parameters) == 1
        if is_one_parameter and len(good) <= _MOST_VALUES_LISTED:
            return f"{listed(map(self._value, good))} do about equally well"
        return f"{spelled(len(good))} of the choices do about equally well"

    def _best_by_table(self) -> str:
        sizes: dict[str, list[int]] = {}
        for size, best in self.sweep.best.items():
            if self.sweep.behind.at(players=size).clear:
                sizes.setdefault(self._stretch(self.sweep.good_at(size)) or self._value(best), []).append(size)
        if sum(len(names.at_tables(each).split()) for each in sizes.values()) > _MOST_WORDS_FOR_TABLES:
            return "the best value changes with the size of the table"
        bests = listed(f"{values} {names.at_tables(each)}" for values, each in sizes.items())
        is_everywhere = sum(map(len, sizes.values())) == len(self.plan.players)
        return f"the best measured is {bests}" + (
            "" if is_everywhere else ", and elsewhere there is no clear difference"
        )

    def _stretch(self, arms: list[Arm]) -> str:
        """`anything from 0 to 4`, for several numbers that were tried in a row. It is empty for any others."""
        first = self.plan.arms.index(arms[0])
        is_a_stretch = (
            self.sweep.is_numeric and len(arms) > 1 and tuple(arms) == self.plan.arms[first : first + len(arms)]
        )
        return f"anything from {self._value(arms[0])} to {self._value(arms[-1])}" if is_a_stretch else ""

    def _beyond(self) -> str:
        ends = [self._value(arm) for arm in self.sweep.open_ends(self._limits)]
        return f"a better value may lie beyond {listed(ends, 'or')}" if ends else ""

    def _default_is_better(self) -> str:
        sizes = self.sweep.beaten_by_the_field
        if not sizes or self.plan.arms[0].strategies[1].label != self._strategy:
            return ""
        some = f" {names.at_tables(sizes)}" if len(sizes) == 1 else " at some tables"
        return f"the default is better still{'' if len(sizes) == len(self.plan.players) else some}"

    def _gain(self, arm: Arm, size: int) -> str:
        cost = self.costs.at(arm=arm.name, players=size)
        if not cost.clear:
            return f"shows no clear gain or loss among {self.who}"
        clause = Clause(self.plan.form, COST, "{way} {amount} stroke{s} a hole", ("gains", "loses"))
        return f"{clause.of_gaps(cost, cost.clear)} among {self.who}"

    def _worst(self) -> str:
        if not self.sweep.worst:
            return ""
        key, (gap, _) = self.sweep.worst
        arm, size = next(arm for arm in self.plan.arms if arm.name == key.arm), amount([gap.value or 0], COST)
        place = f" {names.at_tables([key.players])}" if len(self.plan.players) > 1 else ""
        return f"the worst value, {self._value(arm)}, loses {size} stroke{plural(size)} a hole to the best{place}"

    def _like_the_default(self) -> str:
        alike = self.sweep.like_the_field
        if not alike:
            return ""
        values = listed(map(self._value, alike)) if len(alike) <= _MOST_VALUES_LISTED else spelled(len(alike))
        subject = f"the value {values} plays" if len(alike) == 1 else f"the values {values} play"
        subject = subject if len(alike) <= _MOST_VALUES_LISTED else f"{values} of the values play"
        field = self.plan.arms[0].strategies[1]
        return f"{subject} like {'the default' if field.label == self._strategy else 'the others at the table'}"

    def _row(self, table: Table) -> tables.CellRow:
        key, (cost, *shares) = FigureKey.at(table, cost_name(self.plan)), self.outcome_cells(table)
        setting = ",".join(f"{name}={table.arm.strategies[0].parameters[name]}" for name in self.sweep.parameters)
        behind = self.sweep.behind.gaps.get(key)
        return [setting, cost, tables.gap_cell(key, behind) if behind else "best", *shares]

    def _point(self, arm: Arm, size: int, on_a_line: bool) -> Point:
        cost, is_best = self.result.figure(arm.name, size, cost_name(self.plan)), arm == self.sweep.best[size]
        text = numbers.change(cost, COST)
        if not on_a_line:
            return Point("", self._value(arm), cost, text, numbers.bare(cost, COST, is_change=True))
        series = names.size_label(size) if len(self.plan.players) > 1 else ""
        at = float(arm.strategies[0].parameters[self.sweep.parameters[0]])
        return Point(series, at, cost, text, "best" if is_best and not series else "", is_starred=is_best)
