"""Find the tips that are worth following at one table, and their numbers.

One number is moved at a time, on the same deals. That is done first among ordinary players, who are quick, and then,
in the open forms, among experts, whose price for each move is far steadier than a score.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from golfstat.analysis.estimate import Estimate
from golfstat.guides.trials import PARTS, TableTrials
from golfstat.rules.key_types import Value
from golfstat.runs.plan import Table
from golfstat.strategies.spec import Spec, builtin_spec
from golfstat.strategies.tips.definitions import tips_for
from golfstat.strategies.tips.tip import Numbers, Tip

MAX_TIPS = 8
LEAST_WORTH = 0.05  # in strokes a hole

# The holes for each set of tips that is tried, in six-card Golf at a table of four.
_ROUGH, _FINE, _WEIGHED = 5_000, 14_000, 60_000
_JUDGED = 8_000  # among experts

Costs = Callable[[Sequence[Table]], list[float]]


def spec_of(numbers: Numbers) -> Spec:
    return builtin_spec("tips", ",".join(f"{name}={value}" for name, value in numbers.items()) or "take=off")


class TipSearch:
    def __init__(self, trials: TableTrials, effort: float) -> None:
        """`effort` multiplies the size of every sample."""
        self._trials, self._effort, self._ordinary = trials, effort, builtin_spec("ordinary")
        self._tips = tips_for(trials.rules)
        self.numbers: Numbers = {name: value for tip in self._tips for name, value in tip.first_guess.items()}

    def find(self) -> None:
        self._tune("Finding tips", self._ordinary, self._by_their_scores(_ROUGH), scans=True)
        self._tune("Tuning them", self._ordinary, self._by_their_scores(_FINE), scans=True)

    def settle(self, field: Spec) -> dict[Tip, Estimate]:
        """Settle `numbers` among these players. Returns the tips that are kept, with what each is worth there."""
        worth: dict[Tip, Estimate] = {}
        for _ in range(2):  # the tips that are left make up for those that were dropped
            judged = partial(self._trials.regret, games=self._deals(_JUDGED))
            self._tune("Tuning again", field, judged if field.uses_expert else self._by_their_scores(_FINE))
            worth = self._keep_what_earns(field)
        return worth

    @property
    def _followed(self) -> list[Tip]:
        return [tip for tip in self._tips if tip.is_in(self.numbers)]

    def _deals(self, holes: int) -> range:
        return self._trials.fresh_duel(holes * self._effort)

    def _by_their_scores(self, holes: int) -> Costs:
        games = self._deals(holes)

        def costs(tables: Sequence[Table]) -> list[float]:
            figures = self._trials.figures(tables, games)
            return [figures.cost(table).value or 0 for table in tables]

        return costs

    def _tune(self, doing: str, field: Spec, costs: Costs, scans: bool = False) -> None:
        """Move each number while its neighbour costs less. A scan first tries values from its whole range."""
        known: dict[Spec, float] = {}

        def move_to_the_best(changes: Iterable[Numbers]) -> bool:
            options = {spec_of(each): each for each in [self.numbers, *({**self.numbers, **to} for to in changes)]}
            if untried := [spec for spec in options if spec not in known]:
                known.update(zip(untried, costs([self._trials.table(spec, field) for spec in untried]), strict=True))
            before, self.numbers = self.numbers, options[min(options, key=known.__getitem__)]
            return before != self.numbers

        with self._trials.progress.stage(doing, len(self._followed)):
            for tip in self._followed:
                for changes in tip.scans if scans else []:
                    move_to_the_best(changes)
                for name, values in tip.choices.items():
                    while move_to_the_best({name: value} for value in _neighbours(values, self.numbers[name])):
                        pass
                self._trials.progress.advance(1, 0)

    def _keep_what_earns(self, field: Spec) -> dict[Tip, Estimate]:
        """Drop the tip that is worth least, until few enough are left and each clearly earns something.

        Two tips may each stand in for the other, so the rest are weighed again each time, on fresh deals.
        """
        while True:
            worth = self._worth_of_each(field)
            idle = [tip for tip, each in worth.items() if (each.low or 0) <= 0 or (each.value or 0) < LEAST_WORTH]
            if not idle and len(worth) <= MAX_TIPS:
                return worth
            self.numbers = min(idle or worth, key=lambda tip: worth[tip].value or 0).dropped_from(self.numbers)

    def _worth_of_each(self, field: Spec) -> dict[Tip, Estimate]:
        trials, tips = self._trials, self._followed
        whole = trials.table(spec_of(self.numbers), field)
        without = [trials.table(spec_of(tip.dropped_from(self.numbers)), field) for tip in tips]
        with trials.progress.stage("Pricing each tip", PARTS * (len(tips) + 1)):
            if field.uses_expert:
                return dict(zip(tips, trials.regret_beyond(whole, without, self._deals(_JUDGED)), strict=True))
            figures = trials.figures([whole, *without], self._deals(_WEIGHED), steps=PARTS)
        worths = (figures.of(operator.sub, (table, "strokes_lost"), (whole, "strokes_lost")) for table in without)
        return dict(zip(tips, worths, strict=True))


def _neighbours(values: Sequence[Value], value: Value) -> Iterator[Value]:
    at = values.index(value)
    return (values[index] for index in (at - 1, at + 1) if 0 <= index < len(values))
