"""The story of a duel, or of a sweep of them."""

import math
import operator
from functools import cached_property
from typing import Any

from golfstat.analysis.estimate import Estimate, clear_of
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.report import gallery, numbers
from golfstat.report.chart import Chart, Panel, Point, Shape
from golfstat.report.grid import Grid
from golfstat.report.stories import parts
from golfstat.report.story import Finding, Section, Story
from golfstat.rules.key import Key as Parameter
from golfstat.rules.text import listed, sentence
from golfstat.runs.plan import Arm
from golfstat.strategies.catalog import PARAMETERS

COST = METRICS["strokes_lost"]

_COLUMNS = {
    "Strokes lost a hole": (COST.name, None),
    "Goes out": ("close_rate", 1),
    "Games won": ("game_win_share", 1),
}


def cost_in_words(cost: Estimate, clear: bool) -> str:
    """`loses 2.44 ±0.02 strokes a hole`, or how small a difference must be if none is clear."""
    if cost.value is None or cost.low is None or cost.high is None:
        return "plays too few games to measure"
    if clear:
        return f"{'loses' if cost.value > 0 else 'gains'} {numbers.size(cost, COST)} a hole"
    if cost.low == cost.high == 0:
        return "comes out exactly level"
    found = numbers.change(cost, COST) if cost.error else "it never changed a score here"
    most = numbers.at_most(max(-cost.low, cost.high))
    return f"shows no difference that can be measured from the others ({found}: under {most} strokes a hole)"


class DuelsStory(Story):
    """What duels and leagues share."""

    @cached_property
    def clear(self) -> dict[FigureKey, bool]:
        return clear_of(0, {key: found for key, found in self.result.estimates.items() if key.metric == COST.name})

    @property
    def footnote(self) -> str:
        return (
            f"{self.sample} Each game is played once from every position, on the same deals. ± gives the 95% interval."
        )

    def warnings(self) -> list[str]:
        idle = [key for key in self.clear if self.result.estimates[key].error == 0 != self.result.estimates[key].high]
        never = [
            f"With {key.players} players, {key.arm} never changed a score. That habit may not come into play here: "
            "see 'golfstat strategies'."
            for key in idle[:1]
        ]
        return super().warnings() + never

    def tables(self) -> list[Grid]:
        """Of many duels, the summary says enough. The JSON has every figure."""
        return (
            []
            if len(self.plan.arms) > 1
            else [
                parts.full_table(self.result, table.arm, table.players, by_player=True, named=True)
                for table in self.plan.tables
            ]
        )

    def cost(self, arm: Arm, players: int) -> Estimate:
        return self.result.figure(arm.name, players, COST.name)

    def told(self, arm: Arm, players: int) -> str:
        return cost_in_words(self.cost(arm, players), self.clear[FigureKey(arm.name, players, COST.name)])


class DuelStory(DuelsStory):
    @property
    def arm(self) -> Arm:
        return self.plan.arms[0]

    @property
    def who(self) -> str:
        return f"a field of {self.arm.strategies[1].label} players"

    @property
    def title(self) -> str:
        return f"The price of a habit: {self.plan.arguments[0]}"

    @property
    def answer(self) -> str:
        told = parts.with_players({size: self.told(self.arm, size) for size in parts.few(self.plan.players)})
        return f"In {self.setting}, against {self.who}, {self.arm.name} {listed(told)}."

    def findings(self) -> list[Finding]:
        def by_size(metric: str, player: int | None = None) -> str:
            keys = {
                size: FigureKey(self.arm.name, size, metric, player=player) for size in parts.few(self.plan.players)
            }
            return listed(parts.with_players({size: parts.figure_text(self.result, key) for size, key in keys.items()}))

        even = listed(numbers.percent(1 / size) for size in parts.few(self.plan.players))
        return [
            Finding("Strokes", self.answer),
            Finding(
                self.say("Going out"),
                f"It is the {self.say('closer')} in a share of holes of {by_size('close_rate', 1)}. Even would be "
                f"{even}.",
            ),
            Finding("Games", f"Its share of the games is {by_size('game_win_share', 1)}. Even would be {even}."),
            Finding(
                "Head to head",
                "Against the player opposite, who at three players is the next one, its share of wins is "
                f"{by_size('head_to_head')}.",
            ),
        ]

    def summary(self) -> list[Grid]:
        rows = [[f"{size} players", *self._figures(self.arm, size)] for size in self.plan.players]
        return [Grid(["", *map(self.say, _COLUMNS)], [rows])]

    def sections(self) -> list[Section]:
        def chart(name: str, title: str, column: str, reference: float | None) -> Chart:
            metric, player = _COLUMNS[column]
            keys = {
                f"{size} players": FigureKey(self.arm.name, size, metric, player=player) for size in self.plan.players
            }
            return gallery.labelled(self.result, name, title, keys, reference, axis=column)

        charts = [
            chart("strokes-lost", "What the challenger loses", "Strokes lost a hole", 0),
            chart("goes-out", "How often the challenger goes out", "Goes out", None),
            chart("games-won", "How often the challenger wins", "Games won", None),
        ]
        return [Section("The challenger", charts)]

    def _figures(self, arm: Arm, size: int) -> list[str]:
        keys = [FigureKey(arm.name, size, metric, player=player) for metric, player in _COLUMNS.values()]
        return [numbers.change(self.cost(arm, size), COST), *(parts.figure_text(self.result, key) for key in keys[1:])]


class SweepStory(DuelStory):
    """A duel for each value of a parameter."""

    @cached_property
    def varied(self) -> list[str]:
        tried = [arm.strategies[0].parameters for arm in self.plan.arms]
        return [name for name in tried[0] if len({each[name] for each in tried}) > 1]

    @property
    def answer(self) -> str:
        told = " ".join(self._verdict(size) for size in parts.few(self.plan.players))
        return f"In {self.setting}, against {self.who}: {told[0].lower()}{told[1:]}"

    def findings(self) -> list[Finding]:
        meanings = [Finding(key.name, key.meaning) for key in self._keys]
        return [*(Finding(f"{size} players", self._verdict(size)) for size in self.plan.players), *meanings]

    def summary(self) -> list[Grid]:
        groups = [
            [[self._value(arm) + self._mark(arm, size), *self._figures(arm, size)] for arm in self.plan.arms]
            for size in self.plan.players
        ]
        note = "≈ cannot be told from the best." if any(self._rivals(size) for size in self.plan.players) else ""
        return [
            Grid(
                ["", *map(self.say, _COLUMNS)],
                groups,
                note=note,
                headings=[f"{size} players" for size in self.plan.players],
            )
        ]

    def sections(self) -> list[Section]:
        on_a_line = len(self.varied) == 1
        panels = []
        for size in self.plan.players:
            points = []
            for arm in self.plan.arms:
                cost, label = self.cost(arm, size), "best" * (arm == self._best(size))
                at = float(arm.strategies[0].parameters[self.varied[0]]) if on_a_line else self._value(arm)
                points.append(Point("", at, cost, numbers.change(cost, COST), label))
            shape: Shape = "steps" if on_a_line else "rows"
            panels.append(
                Panel(f"{size} players", points, self.varied[0] * on_a_line, "Strokes lost a hole", shape, reference=0)
            )
        caption = f"{COST.meaning} The lowest measured is marked. Intervals are 95%, and may be too narrow to see."
        data = self.result.figures.filter(metric=COST.name)
        return [
            Section(
                "The sweep",
                [
                    Chart(
                        "sweep", f"The cost of each {listed(self.varied)}", caption, panels, data, series_are_arms=False
                    )
                ],
            )
        ]

    def fields(self) -> dict[str, Any]:
        best = [
            {"players": size, "arm": self._best(size).name, "not_apart_from": [arm.name for arm in self._rivals(size)]}
            for size in self.plan.players
        ]
        return {"best": best}

    @property
    def _keys(self) -> list[Parameter]:
        """What is known of those varied: nothing, if the strategy is the user's."""
        return [] if self.plan.arms[0].strategies[0].source else [PARAMETERS[name] for name in self.varied]

    def _value(self, arm: Arm) -> str:
        return ",".join(f"{name}={arm.strategies[0].parameters[name]}" for name in self.varied)

    def _best(self, size: int) -> Arm:
        return min(self.plan.arms, key=lambda arm: self.cost(arm, size).value or 0)

    @cached_property
    def _behind_the_best(self) -> dict[tuple[str, int], bool]:
        gaps = {
            (arm.name, size): self.result.combined(
                [FigureKey(each.name, size, COST.name) for each in (arm, self._best(size))], operator.sub
            )
            for size in self.plan.players
            for arm in self.plan.arms
            if arm != self._best(size)
        }
        return clear_of(0, gaps, looks=len(self.plan.players) * math.comb(len(self.plan.arms), 2))

    def _rivals(self, size: int) -> list[Arm]:
        return [arm for arm in self.plan.arms if not self._behind_the_best.get((arm.name, size), True)]

    def _mark(self, arm: Arm, size: int) -> str:
        return " best" if arm == self._best(size) else " ≈" * (arm in self._rivals(size))

    def _verdict(self, size: int) -> str:
        best, rivals = self._best(size), self._rivals(size)
        names = listed(map(self._value, rivals), "or") if 0 < len(rivals) < 5 else f"{len(rivals)} of the others"
        doubt = f"It cannot be told from {names}." if rivals else "It is clearly ahead of every other."
        edge = " It is at the end of the range, so a better value may lie beyond."
        value, limits = best.strategies[0].parameters[self.varied[0]], (self._keys and self._keys[0].span) or ()
        at_edge = len(self.varied) == 1 and best in (self.plan.arms[0], self.plan.arms[-1])
        at_edge &= value not in limits and len(rivals) < len(self.plan.arms) - 1
        told = f"with {size} players the best measured is {self._value(best)}, which {self.told(best, size)}."
        return f"{sentence(told)} {doubt}{edge * at_edge}"
