"""Telling a table's games apart by its game and date columns."""

from collections.abc import Callable

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.sheets.entries import Entry
from golfstat.sheets.group import Group, grouped
from golfstat.sheets.headings import Role
from golfstat.sheets.shapes.column import Column, Shape
from golfstat.sheets.words import day_in, is_a_date

KeyPart = tuple[int, Callable[[str], str]]  # a place in `Row.keys`, and how much of its text counts


def by_game(entries: list[Entry], shape: Shape, whole_days: bool = False) -> list[Group]:
    """Group entries by their game columns, and by any date column that tells games apart without breaking them up."""
    keys = shape.having(Role.GAME, Role.DATE)
    titles: list[KeyPart] = [(place, str) for place, column in enumerate(keys) if column.role is Role.GAME]
    dates: list[KeyPart] = []
    groups = _groups(entries, titles, dates)
    for place, column in enumerate(keys):
        forms = () if column.role is Role.GAME else (day_in,) if whole_days or titles else (str, day_in)
        for form in forms:
            finer = _groups(entries, titles, [*dates, (place, form)])
            if len(finer) == len(groups) or _tells_games_apart(column, groups, finer, bool(titles or dates)):
                groups, dates = finer, [*dates, (place, form)]
                break
    return groups


def _groups(entries: list[Entry], titles: list[KeyPart], dates: list[KeyPart]) -> list[Group]:
    keys = {
        row: tuple(tuple(form(row[place]) for place, form in parts) for parts in (titles, dates))
        for row in {entry.row.keys for entry in entries}
    }
    found = grouped(entries, lambda entry: (entry.row.section, entry.game, keys[entry.row.keys]))
    return [Group(group, (game, *title), day) for (_, game, (title, day)), group in found.items()]


def _tells_games_apart(column: Column, groups: list[Group], finer: list[Group], has_a_key: bool) -> bool:
    """Whether a date column parts whole games. One that gives each row its own time, or each player, does not."""
    has_holes = any(len(group.holes) > 1 for group in groups)

    def fragments(among: list[Group]) -> int:
        return sum(len(group.players) < 2 or (has_holes and len(group.holes) == 1) for group in among)

    is_needed = any(map(_is_several_games, groups))
    if 2 * fragments(finer) > len(finer) or (has_a_key and not is_needed and fragments(finer) > fragments(groups)):
        return False
    if has_a_key and not is_needed and column.mostly(is_a_date) and not column.is_given:
        if has_holes and {group.holes == {*range(1, len(group.holes) + 1)} for group in finer} != {True}:
            return False  # a game went on past midnight
        raise InputError(
            f"{quoted(column.title)} changes within a game, so it may be several games. "
            f"Add --column {quoted(f'{column.title}=game')} if it is, or --column {quoted(f'{column.title}=other')}."
        )
    return True


def _is_several_games(group: Group) -> bool:
    """Whether a group has a score twice or, where the holes are not numbered, comes back after other rows."""
    rows = {entry.row.number for entry in group.scores}
    return group.repeats_a_score if group.holes else bool(rows) and max(rows) - min(rows) >= len(rows)
