"""The report of `league`: which strategy is the strongest."""

import itertools
from dataclasses import replace
from functools import cached_property
from typing import Any

from golfstat.analysis.verdicts.duel import COST
from golfstat.analysis.verdicts.league import (
    Standing,
    duel_keys,
    is_ladder,
    outranks_a_lower_mean,
    ranking_frame,
    standings_of,
)
from golfstat.report import numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.layout import MOST_PANELS, few
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.commands.duel import DuelsReport
from golfstat.report.numbers import Cell
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import amount, plural
from golfstat.report.wording.statements import fullest, paragraph
from golfstat.rules.text import listed, sentence, spelled

_ROOM_FOR_A_NAME = 13
_MOST_LEADERS_NAMED = 3


class LeagueReport(DuelsReport):
    @cached_property
    def standings(self) -> dict[int, list[Standing]]:
        return standings_of(self.result)

    @property
    def title(self) -> str:
        return f"Which of these {spelled(len(self.plan.strategies))} strategies is the strongest?"

    @property
    def who(self) -> str:
        return listed(map(names.players, self.plan.strategies))

    @property
    def scope(self) -> str:
        return (
            "In each pair, one player of either strategy sits among players of the other, on the same deals. "
            "Strategies rank by the pairs that they win. The players are computer models, not records of people."
        )

    @property
    def answer(self) -> str:
        if len(self._leaders) > 1:
            return self._several_leaders()
        firsts = [ranked[0] for ranked in self.standings.values()]
        rivals = "the other" if len(self.plan.strategies) == 2 else "every other strategy"
        beats_all = all(first.beats_all for first in firsts)
        claim = f"and clearly beat {rivals}" if beats_all else f"but do not clearly beat {rivals} everywhere"
        if len(firsts) == 1:
            claim = claim.removesuffix(" everywhere")
        first = f"{names.at_tables(self.plan.players)}, {self._name(firsts[0].strategy)} rank first, {claim}"
        return fullest([paragraph(self.in_setting(first), self._margin(firsts)), paragraph(self.in_setting(first))])

    def main_table(self) -> TextTable:
        groups: list[list[tables.CellRow]] = [
            [
                [f"{rank}. {each.strategy}", f"{each.pairs_won:g}", self._lead_cell(each), Cell(each.cost, COST, True)]
                for rank, each in enumerate(ranked, start=1)
            ]
            for ranked in self.standings.values()
        ]
        header = ["", "Pairs won", "Lead on the next", "Mean strokes lost"]
        note = f"In strokes a hole. A pair with no clear winner counts half. {tables.CLEAR_NOTE}"
        return tables.figure_table(header, groups, headings=list(map(names.size_label, self.standings)), note=note)

    def main_chart(self) -> Chart:
        leads = {
            (names.size_label(size), f"{rank}. {each.strategy} over {each.next_strategy}"): each.leads[
                each.next_strategy
            ].estimate
            for size in few(self.plan.players, MOST_PANELS)
            for rank, each in enumerate(self.standings[size], start=1)
            if each.next_strategy
        }
        leader, *others = self._leaders
        title = "First place depends on the table size" if others else f"First place goes to {self._name(leader)}"
        chart = figures.bars("ranking", title, "Strokes a hole that each strategy gains on the next", leads, COST, True)
        return replace(chart, data=ranking_frame(self.standings))

    def findings(self) -> list[Finding]:
        if all(map(is_ladder, self.standings.values())):
            heading = "Each strategy clearly beats all those below it"
        else:
            heading = "Not every strategy clearly beats all those below it"
        lasts = dict.fromkeys(self._name(ranked[-1].strategy) for ranked in self.standings.values())
        last = f"last place goes to {listed(lasts)}" if len(lasts) == 1 else "last place depends on the table size"
        upset = any(map(outranks_a_lower_mean, self.standings.values()))
        why = "a strategy can have the better mean and still rank lower, by taking more from weak players"
        text = paragraph(last, why if upset else "the ranking would be the same by mean strokes lost")
        return [Finding(heading, text, [self._heat_map(heading)])]

    def tables(self) -> list[TextTable]:
        return [self._duels(size) for size in self.plan.players]

    def fields(self) -> dict[str, Any]:
        return {"ranking": ranking_frame(self.standings).to_dicts()}

    @cached_property
    def _leaders(self) -> dict[str, list[int]]:
        """The table sizes at which each strategy ranks first, for those that do."""
        leaders: dict[str, list[int]] = {}
        for size, ranked in self.standings.items():
            leaders.setdefault(ranked[0].strategy, []).append(size)
        return leaders

    def _name(self, label: str) -> str:
        return names.players(next(spec for spec in self.plan.strategies if spec.label == label))

    def _several_leaders(self) -> str:
        opening = self.in_setting("no one strategy ranks first at every table size")
        parts = [f"{self._name(name)} {names.at_tables(sizes)}" for name, sizes in self._leaders.items()]
        doubt = "" if all(ranked[0].beats_all for ranked in self.standings.values()) else "not every lead is clear"
        named = paragraph(opening, f"first place goes to {', to '.join(parts)}", doubt)
        return fullest([*([named] if len(parts) <= _MOST_LEADERS_NAMED else []), paragraph(opening, doubt)])

    def _margin(self, firsts: list[Standing]) -> str:
        """What the leader gains on whoever is second."""
        seconds = dict.fromkeys(first.next_strategy or "" for first in firsts)
        second = f"{self._name(next(iter(seconds)))}, who come second" if len(seconds) == 1 else "whoever comes second"
        comma = "," if len(seconds) == 1 else ""
        if not all(first.clear_of_next for first in firsts):
            somewhere = "at some tables " if any(first.clear_of_next for first in firsts) else ""
            return f"{somewhere}they have no clear lead on {second}"
        size = amount([first.leads[first.next_strategy or ""].estimate.value or 0 for first in firsts], COST)
        return f"against {second}{comma} they gain {size} stroke{plural(size)} a hole"

    def _lead_cell(self, standing: Standing) -> str | Cell:
        if standing.next_strategy is None:
            return ""
        lead, clear = standing.leads[standing.next_strategy]
        return Cell(lead, COST, is_change=True, clear=clear)

    def _heat_map(self, title: str) -> Chart:
        panels = []
        for size in few(self.plan.players, MOST_PANELS):
            keys, ranked = duel_keys(self.result, size), [each.strategy for each in self.standings[size]]
            costs = {
                (one, many): self.result.estimates[keys[one, many]] for one, many in itertools.permutations(ranked, 2)
            }
            cells = [
                Point(one, many, cost, numbers.change(cost, COST), numbers.bare(cost, COST, True, digits=1))
                for (one, many), cost in costs.items()
            ]
            panels.append(Panel(names.size_label(size), cells, "Among players of this rank", "Strokes lost", "heat"))
        subtitle = "Strokes that one player of a row's strategy loses a hole among players of a column's"
        data = self.result.figures.filter(metric=COST.name)
        return Chart("heat-map", title, "Blue gains, and orange loses.", panels, data, False, False, subtitle)

    def _duels(self, size: int) -> TextTable:
        keys, ranked = duel_keys(self.result, size), [each.strategy for each in self.standings[size]]
        rows: list[tables.CellRow] = [
            [
                f"{rank}. {one}",
                *(
                    "" if one == many else tables.gap_cell(keys[one, many], self.costs.gaps[keys[one, many]])
                    for many in ranked
                ),
            ]
            for rank, one in enumerate(ranked, start=1)
        ]
        fields = (name if len(name) < _ROOM_FOR_A_NAME else f"no. {rank}" for rank, name in enumerate(ranked, start=1))
        return tables.figure_table(["Strokes lost among", *fields], [rows], title=sentence(names.size_label(size)))
