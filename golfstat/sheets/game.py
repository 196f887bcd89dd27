"""`Game`: the scores that a table wrote down, and what they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from golfstat.rules.model import Rules


@dataclass(frozen=True)
class Game:
    place: str  # the file, and where in it if it holds several
    rules: Rules
    scores: Mapping[str, list[int]]  # by name, for each hole played
    holes_listed: int
    is_running: bool = False  # the sheet kept running totals, and `scores` are their steps
    warnings: tuple[str, ...] = ()

    @property
    def holes(self) -> int:
        return len(next(iter(self.scores.values())))

    @cached_property
    def progress(self) -> dict[str, list[int]]:
        """Each player's total after each hole."""
        return {name: self.totals_after(scores) for name, scores in self.scores.items()}

    def totals_after(self, scores: list[int]) -> list[int]:
        """Running totals on a sheet have had any fall already."""
        falls = 0 if self.is_running else self.rules.most_falls
        totals = [0]
        for score in scores:
            totals.append(totals[-1] + score)
            if totals[-1] == self.rules.play_to and falls:
                totals[-1], falls = totals[-1] // 2, falls - 1
        return totals[1:]

    @property
    def totals(self) -> dict[str, int]:
        return {name: totals[-1] for name, totals in self.progress.items()}

    @property
    def winners(self) -> list[str]:
        """Or, in an unfinished game, the leaders."""
        return [name for name, total in self.totals.items() if total == min(self.totals.values())]

    @property
    def holes_planned(self) -> int | None:
        return None if self.rules.holes == "off" else max(self.rules.holes, self.holes_listed)

    @property
    def is_finished(self) -> bool:
        if self.holes_planned is None:
            return max(self.totals.values()) > int(self.rules.play_to)
        return self.holes == self.holes_planned
