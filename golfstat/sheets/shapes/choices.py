"""Choosing among columns that could have the same role. Several shapes need these."""

from collections.abc import Sequence

from golfstat.common.errors import InputError
from golfstat.common.text import fold, listed, quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.headings import (
    Role,
    is_an_id,
    is_corner,
)
from golfstat.sheets.shapes.column import Column, having
from golfstat.sheets.words import (
    day_in,
    is_a_date,
    names_a_game,
)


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
            f"Say which, as in --column {quoted(f'{candidates[0].title}={role}')}."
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


def corner_guess(corner: Cell) -> str:
    return f"{quoted(corner.text)} in {corner.name} is taken to head the holes, not for a player."
