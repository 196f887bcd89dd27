"""`Column`, with the role that its heading and values give it, and `Shape`: all the columns of a table."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from golfstat.common.errors import InputError
from golfstat.common.text import fold, listed, quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.doubts import Option
from golfstat.sheets.headings import Role, is_a_name, is_an_id, is_corner, role_of
from golfstat.sheets.words import day_in, hole_in, is_a_date, is_a_number, names_a_game


@dataclass(eq=False)
class Column:
    at: int
    heading: Cell
    values: list[str]  # those that are filled in, on lines that hold a number
    first_number: Cell | None
    role: Role | None  # None until it is known
    is_given: bool = False  # whether the role is beyond doubt, as when `--column` or `--names` gave it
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
    def named(self) -> str:
        return f"{quoted(self.title)} in {self.heading.name}"

    @property
    def holes(self) -> list[int]:
        return [number for text in self.values if (number := hole_in(text)) is not None]


@dataclass(frozen=True)
class Shape:
    columns: list[Column]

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


def name_columns(columns: list[Column]) -> list[Column]:
    """Choose the column of the players' names, or the two that hold first and last names."""
    named = having(columns, Role.PLAYER)
    texts = [column for column in columns if column.role is None and column.is_text]
    halves = [column for column in named if fold(column.title).startswith(("first", "last", "sur"))]
    choices = (
        [column for column in named if column.is_given]
        or [column for column in named if column.is_text and not is_an_id(column.title)]
        or [column for column in named if column.values]
        or [column for column in texts if column.title and (is_corner(column.title) or names_a_game(column.title))][:1]
        or [column for column in texts if not column.title][:1]
        or texts
        or [column for column in columns if fold(column.title) == "team" and column.is_text]
    )
    if len(choices) > 1 and choices != halves and choices[0] in named and _name_the_same_people(choices):
        choices = choices[:1]
    chosen = choices if choices == halves else list(filter(None, [the_one(choices, Role.PLAYER)]))
    for column in columns:
        column.role = Role.PLAYER if column in chosen else Role.OTHER if column in named else column.role
    return chosen


def _name_the_same_people(columns: list[Column]) -> bool:
    """Whether columns such as Name and Nickname go together row by row, and share no name."""
    people = set(zip(*(column.values for column in columns), strict=False))
    names = [set(column.values) for column in columns]
    return len(people) == len(names[0]) and len(set().union(*names)) == sum(map(len, names))


def the_one(candidates: Sequence[Column], role: Role) -> Column | None:
    """The one column that can have a role. If there are several that differ, the user must choose."""
    candidates = [column for column in candidates if column.is_given] or candidates
    if any(column.values != candidates[0].values for column in candidates):
        raise InputError(
            f"The {'names' if role is Role.PLAYER else 'scores'} could be under "
            f"{listed((quoted(column.title) for column in candidates), 'or', 4)}. "
            f"Say which, as in {Option.column(candidates[0].title, role)}."
        )
    return candidates[0] if candidates else None


def keep_one_hole_column(columns: list[Column]) -> None:
    """Of Round and Hole, the round is the game. So is a round that has a date to itself."""
    holes = sorted(having(columns, Role.HOLE), key=lambda each: (each.is_given, "hole" in each.title.lower(), each.at))
    for column in holes[:-1]:
        column.role = Role.OTHER if is_an_id(column.title) or column.holes == holes[-1].holes else Role.GAME
    rounds = [] if having(columns, Role.GAME) else [each for each in holes[-1:] if "hole" not in each.title.lower()]
    for column in (column for column in rounds if not column.is_given):
        for dates in (each for each in having(columns, Role.DATE) if len(each.values) == len(column.values)):
            days = set(zip(column.values, map(day_in, dates.values), strict=True))
            if dates.mostly(is_a_date) and 1 < len(days) == len(set(column.values)) == len({day for _, day in days}):
                column.role = Role.GAME


def take_ids_for_dates(columns: list[Column]) -> None:
    """A bare id may number the games or only the rows. As with a date, the grouping of the rows will tell."""
    if not having(columns, Role.GAME):
        for column in columns:
            if not column.is_given and fold(column.title) in ("id", "no", "#"):
                column.role = Role.DATE
