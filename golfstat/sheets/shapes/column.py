"""`Column`, with its role, and `Shape`: all the columns of a table."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from golfstat.common.text import listed, quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.headings import (
    Role,
    is_a_name,
    role_of,
)
from golfstat.sheets.words import (
    hole_in,
    is_a_number,
)


@dataclass(eq=False)
class Column:
    at: int
    heading: Cell
    values: list[str]  # those that are filled in, on lines that hold a number
    first_number: Cell | None
    role: Role | None  # None until it is known
    is_given: bool = False  # whether `--column` or `--names` gave the role
    # What the heading says of every number in the column.
    player: str = ""
    hole: int | None = None
    game: str = ""
    names: list["Column"] = field(default_factory=list)  # the columns that say whose numbers these are

    @property
    def title(self) -> str:
        return self.heading.text

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether at least half of the values pass. Labels such as Total do not count."""
        counts = Counter(text for text in self.values if is_a_name(text) or not role_of(text))
        return bool(counts) and 2 * sum(count for text, count in counts.items() if test(text)) >= counts.total()

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(is_a_number)

    @cached_property
    def is_text(self) -> bool:
        return self.mostly(is_a_name) and not self.is_numeric

    @property
    def holes(self) -> list[int]:
        return [number for text in self.values if (number := hole_in(text)) is not None]


@dataclass(frozen=True)
class Shape:
    columns: list[Column]
    warnings: list[str] = field(default_factory=list)

    def having(self, *roles: Role) -> list[Column]:
        return having(self.columns, *roles)

    @cached_property
    def names_are_headings(self) -> bool:
        return not self.having(Role.PLAYER)

    @cached_property
    def has_keys(self) -> bool:
        """Whether it has a column of games or of dates."""
        return bool(self.having(Role.GAME, Role.DATE))

    @cached_property
    def has_a_game_on_each_row(self) -> bool:
        """Whether each row names all of a game's players, and nothing else says which rows go together."""
        seats = {column.names[0] for column in self.having(Role.SCORE) if column.names}
        return len(seats) > 1 and not self.having(Role.HOLE, Role.GAME)

    @cached_property
    def has_holes_across(self) -> bool:
        return any(column.hole for column in self.columns)

    @cached_property
    def names_from(self) -> str:
        titles = [quoted(each.title) if each.title else each.heading.name for each in self.having(Role.PLAYER)]
        return f"the column{'s' if len(titles) > 1 else ''} {listed(titles)}" if titles else "the headings"

    def row_holds(self, are_totals: bool) -> str:
        """What there is a row for, in a word."""
        if self.names_are_headings or self.has_a_game_on_each_row:
            return "game" if are_totals else "hole"
        return "player" if are_totals or self.has_holes_across else "score"


def having(columns: Sequence[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.role in roles]
