"""`WrittenGame`: the scores that a table wrote down, and what they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.odds import halve_exact_totals
from golfstat.rules.model import Rules


def totals_so_far(scores: NDArray[Any], rules: Rules) -> NDArray[np.int64]:
    """Running totals along the last axis, which is the holes, with any fall of a total that lands on `play_to`."""
    if rules.play_to == "off" or not rules.most_falls:
        return scores.cumsum(axis=-1, dtype=np.int64)
    totals, (total, falls) = np.zeros(scores.shape, np.int64), np.zeros((2, *scores.shape[:-1]), np.int64)
    for hole in range(scores.shape[-1]):
        total += scores[..., hole]
        halve_exact_totals(total, falls, rules)
        totals[..., hole] = total
    return totals


@dataclass(frozen=True)
class Origin:
    """How the table that held a game was understood."""

    shape: str = ""  # such as "a row for each hole"
    names_from: str = ""  # such as "the headings"
    passed_over: tuple[str, ...] = ()
    tab: str = ""  # in a workbook of several
    table: str = ""  # its file, its tab and its first cell
    day: str = ""  # the game's date, as written


@dataclass(frozen=True)
class WrittenGame:
    place: str  # the file, and where in it if it holds several
    rules: Rules
    scores: Mapping[str, list[int]]  # by name, for each hole played; empty lists if only the totals are known
    holes_listed: int
    is_running: bool = False  # the sheet kept running totals, so `scores` are their steps, with any fall
    warnings: tuple[str, ...] = ()
    adjustments: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # strokes to add, by name and label
    totals_alone: Mapping[str, int] | None = None  # of a game whose holes were not written down
    origin: Origin = field(default_factory=Origin)

    @property
    def holes(self) -> int:
        """The holes played. It is 0 for a game to a score that is known only by its totals."""
        return (self.holes_planned or 0) if self.totals_alone else len(next(iter(self.scores.values())))

    @cached_property
    def progress(self) -> dict[str, list[int]]:
        """Each player's total after each hole, before any adjustment."""
        scores = np.array(list(self.scores.values()))
        totals = scores.cumsum(axis=1) if self.is_running else totals_so_far(scores, self.rules)
        return dict(zip(self.scores, totals.tolist(), strict=True))

    @property
    def falls(self) -> list[int]:
        """How often each player's total has been halved. Any written drop to the half is taken for that."""
        half = int(self.rules.play_to) // 2
        steps = (zip(totals, [0, *totals], self.scores[name], strict=False) for name, totals in self.progress.items())
        return [
            sum(now == half and (score < 0 or now != before + score) for now, before, score in own) for own in steps
        ]

    @cached_property
    def gross(self) -> dict[str, int]:
        return dict(self.totals_alone or {name: totals[-1] for name, totals in self.progress.items()})

    @cached_property
    def totals(self) -> dict[str, int]:
        """Each player's total after any adjustments."""
        return {name: total + sum(self.adjustments.get(name, {}).values()) for name, total in self.gross.items()}

    @cached_property
    def winners(self) -> list[str]:
        """The winners or, in an unfinished game, the leaders."""
        return [name for name, total in self.totals.items() if total == min(self.totals.values())]

    @property
    def holes_planned(self) -> int | None:
        return None if self.rules.holes == "off" else max(self.rules.holes, self.holes_listed)

    @cached_property
    def last_hole(self) -> int | None:
        """In a game to a score, the hole after which a total first passed it, if one has."""
        if self.rules.play_to == "off":
            return None
        by_hole = enumerate(zip(*self.progress.values(), strict=True), start=1)
        return next((hole for hole, totals in by_hole if max(totals) > int(self.rules.play_to)), None)

    @property
    def is_finished(self) -> bool:
        return bool(self.totals_alone or self.last_hole) or self.holes == self.holes_planned
