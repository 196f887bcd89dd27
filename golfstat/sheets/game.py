"""`WrittenGame`: the scores that a table wrote down, and what they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.rules.model import Rules


def totals_so_far(scores: NDArray[Any], rules: Rules) -> NDArray[np.int64]:
    """Running totals along the last axis, which is the holes, with any fall of a total that lands on `play_to`."""
    totals, falls = scores.cumsum(axis=-1, dtype=np.int64), np.zeros(scores.shape[:-1], np.int64)
    for hole in range(scores.shape[-1] if rules.play_to != "off" else 0):
        falling = (totals[..., hole] == rules.play_to) & (falls < rules.most_falls)
        totals[falling, hole:] -= int(rules.play_to) - int(rules.play_to) // 2
        falls += falling
    return totals


@dataclass(frozen=True)
class WrittenGame:
    place: str  # the file, and where in it if it holds several
    rules: Rules
    scores: Mapping[str, list[int]]  # by name, for each hole played
    holes_listed: int
    is_running: bool = False  # the sheet kept running totals, so `scores` are their steps, with any fall
    warnings: tuple[str, ...] = ()

    @property
    def holes(self) -> int:
        return len(next(iter(self.scores.values())))

    @cached_property
    def progress(self) -> dict[str, list[int]]:
        """Each player's total after each hole."""
        scores = np.array(list(self.scores.values()))
        totals = scores.cumsum(axis=1) if self.is_running else totals_so_far(scores, self.rules)
        return dict(zip(self.scores, totals.tolist(), strict=True))

    @property
    def totals(self) -> dict[str, int]:
        return {name: totals[-1] for name, totals in self.progress.items()}

    @property
    def winners(self) -> list[str]:
        """The winners or, in an unfinished game, the leaders."""
        return [name for name, total in self.totals.items() if total == min(self.totals.values())]

    @property
    def holes_planned(self) -> int | None:
        return None if self.rules.holes == "off" else max(self.rules.holes, self.holes_listed)

    @property
    def is_finished(self) -> bool:
        if self.holes_planned is None:
            return max(self.totals.values()) > int(self.rules.play_to)
        return self.holes == self.holes_planned
