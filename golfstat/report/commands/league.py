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
    leaders_of,
    outranks_a_lower_mean,
    ranking_frame,
    standings_of,
)
from golfstat.common.text import listed, sentence, spelled
from golfstat.report import numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.charts.panels import MOST_PANELS, few
from golfstat.report.commands.challenger_base import ChallengerReport
from golfstat.report.numbers import Cell
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import amount, plural
from golfstat.report.wording.statements import fullest, paragraph

_ROOM_FOR_A_NAME = 13
_MOST_LEADERS_NAMED = 3


class LeagueReport(ChallengerReport):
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
    def background(self) -> str:
        return "In each pair, one player of either strategy sits among the other's. The most pairs won ranks first."

    @property
    def answer(self) -> str:
        if len(leaders_of(self.standings)) > 1:
            return self._several_leaders()
        firsts = [ranked[0] for ranked in self.standings.values()]
        rivals = "the other" if len(self.plan.strategies) == 2 else "every other strategy"
        beats_all = all(first.beats_all for first in firsts)
        where = " everywhere" if len(firsts) > 1 else ""
        claim = f"and clearly beat {rivals}" if beats_all else f"but do not clearly beat {rivals}{where}"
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
        note = f"A pair with no clear winner counts half. Figures are strokes a hole. {tables.CLEAR_NOTE}"
        return tables.figure_table(header, groups, headings=list(map(names.size_label, self.standings)), note=note)

    def main_chart(self) -> Chart:
        leads = {
            (names.size_label(size), f"{first.strategy} over {other.strategy}"): first.leads[other.strategy].estimate
            for size in few(self.plan.players)
            for first, *rest in [self.standings[size]]
            for other in rest
        }
        title = sentence(self._first_place)
        chart = figures.bars(
            "ranking", title, "Strokes a hole that the leader gains on each of the others", leads, COST, True
        )
        return replace(chart, data=ranking_frame(self.standings))

    def findings(self) -> list[Finding]:
        if all(map(is_ladder, self.standings.values())):
            heading = "Over their two duels, each strategy clearly beats all those below it"
        else:
            heading = "Not every strategy clearly beats all those below it"
        lasts = dict.fromkeys(self._name(ranked[-1].strategy) for ranked in self.standings.values())
        last = f"in these games {listed(lasts)} came last" if len(lasts) == 1 else "no one strategy always came last"
        upset = any(map(outranks_a_lower_mean, self.standings.values()))
        why = "beating a weak strategy by more does not make up for losing to a strong one"
        text = paragraph(last, why if upset else "the ranking would be the same by mean strokes lost")
        return [Finding(heading, text, [self._heat_map(heading)])]

    def tables(self) -> list[TextTable]:
        return [self._duels(size) for size in self.plan.players]

    def fields(self) -> dict[str, Any]:
        return {"ranking": ranking_frame(self.standings).to_dicts()}

    @property
    def _first_place(self) -> str:
        clear = leaders_of(self.standings, only_clear=True)
        if len(clear) > 1:
            return "first place depends on the table size"
        for name, sizes in clear.items():
            where = "" if len(sizes) == len(self.standings) else f" {names.at_tables(sizes)}"
            return f"first place goes to {self._name(name)}{where}"
        return "no strategy is clearly first"

    def _name(self, label: str) -> str:
        return names.players(next(spec for spec in self.plan.strategies if spec.label == label))

    def _several_leaders(self) -> str:
        clear, opening = leaders_of(self.standings, only_clear=True), self.in_setting(self._first_place)
        if not clear:
            return paragraph(opening, f"the order changes {names.at_tables(self.standings)}, but that may be luck")
        is_settled = sum(map(len, clear.values())) == len(self.standings)
        rest = "" if is_settled else "elsewhere no strategy clearly beats all the others"
        if not 1 < len(clear) <= _MOST_LEADERS_NAMED:
            return paragraph(opening, rest)
        parts = [f"{self._name(name)} {names.at_tables(sizes)}" for name, sizes in clear.items()]
        return fullest([paragraph(opening, f"it goes to {', and to '.join(parts)}", rest), paragraph(opening)])

    def _margin(self, firsts: list[Standing]) -> str:
        """What the leader gains on whoever is second."""
        seconds = dict.fromkeys(first.next_strategy or "" for first in firsts)
        second = f"{self._name(next(iter(seconds)))}, who come second" if len(seconds) == 1 else "whoever comes second"
        comma = "," if len(seconds) == 1 else ""
        if not all(first.clear_of_next for first in firsts):
            somewhere = "at some tables " if any(first.clear_of_next for first in firsts) else ""
            return f"{somewhere}they have no clear lead on {second}"
        size = amount([first.leads[first.next_strategy or ""].estimate.value or 0 for first in firsts], COST)
        return f"against {second}{comma} they gain {size} stroke{plural(size)} a hole, averaged over their two duels"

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
            panels.append(Panel(names.size_label(size), cells, "", "Strokes lost", "heat"))
        subtitle = "Extra strokes a hole that one player (row) scores among the others (column); more is worse"
        data = self.result.figures.filter(metric=COST.name)
        return Chart(
            "heat-map", title, "Blue gains, and orange loses.", panels, data, series_are_arms=False, subtitle=subtitle
        )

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
