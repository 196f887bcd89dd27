"""`Group`: the entries of one game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from golfstat.sheets.entries import Entry
from golfstat.sheets.headings import Role

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Group:
    """The entries of one game."""

    entries: list[Entry]
    title: tuple[str, ...] = ()  # what its game columns and headings say
    dates: tuple[str, ...] = ()
    are_totals: bool = False  # whether its scores are those of the whole game
    warnings: list[str] = field(default_factory=list)

    @property
    def scores(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.role is Role.SCORE]

    @property
    def players(self) -> set[str]:
        return {entry.player for entry in self.scores}

    @property
    def holes(self) -> set[int]:
        return {entry.hole for entry in self.entries if entry.hole is not None}

    @property
    def length(self) -> int:
        """The most scores that any player has."""
        return max(Counter(entry.player for entry in self.scores).values(), default=0)

    @property
    def repeats_a_score(self) -> bool:
        numbered = [(entry.player, entry.hole) for entry in self.entries if entry.hole is not None]
        return len(set(numbered)) < len(numbered)

    def with_entries(self, entries: list[Entry]) -> "Group":
        return Group(entries, self.title, self.dates, self.are_totals, list(self.warnings))


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return dict(groups)
