"""Grouping a table's entries into games: by its game and date columns, and where holes repeat or go on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from golfstat.common.errors import InputError, option
from golfstat.common.text import quoted
from golfstat.sheets.cells import Line
from golfstat.sheets.columns import Column, Shape
from golfstat.sheets.doubts import Doubt
from golfstat.sheets.entries import Entry
from golfstat.sheets.headings import Role, role_of
from golfstat.sheets.words import day_in, is_a_date, is_a_number, is_blank

Key = TypeVar("Key", bound=Hashable)
KeyPart = tuple[int, Callable[[str], str]]  # a place in `Row.keys`, and how much of its text counts

_GAMES_LOOKED_AT = 50  # enough to tell what a column does


@dataclass
class Group:
    """The entries of one game."""

    entries: list[Entry]
    title: tuple[str, ...] = ()  # what its game columns and headings say
    dates: tuple[str, ...] = ()
    table: int = 0  # which of its page's tables it begins in
    are_totals: bool = False  # whether its scores are those of the whole game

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
    def day(self) -> str:
        return next((day_in(key) for key in self.entries[0].row.keys if is_a_date(key)), "")

    @property
    def length(self) -> int:
        """The most scores that any player has."""
        return max(Counter(entry.player for entry in self.scores).values(), default=0)

    @property
    def repeats_a_score(self) -> bool:
        numbered = [(entry.player, entry.hole) for entry in self.entries if entry.hole is not None]
        return len(set(numbered)) < len(numbered)

    def with_entries(self, entries: list[Entry]) -> "Group":
        return replace(self, entries=entries)


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return dict(groups)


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
        raise may_part_games(column, "changes within a game")
    return True


def may_part_games(column: Column, how: str) -> InputError:
    title = column.title or column.heading.name
    return Doubt.of_column(f"{quoted(title)} {how}, and may tell games apart", title, Role.GAME, Role.OTHER).refusal


def _is_several_games(group: Group) -> bool:
    """Whether a group has a score twice or, where the holes are not numbered, comes back after other rows."""
    rows = {entry.row.number for entry in group.scores}
    return group.repeats_a_score if group.holes else bool(rows) and max(rows) - min(rows) >= len(rows)


def refuse_unknown_game_columns(lines: list[Line], groups: list[Group], shape: Shape) -> None:
    """Refuse a column of unknown meaning that parts a game's players into tables, each of which could be a game."""
    if shape.names_are_headings or shape.having(Role.GAME):
        return
    for column in (each for each in shape.having(Role.OTHER) if not (each.is_given or role_of(each.title))):
        parts = [_runs_of_players(group, lines, column) for group in groups[:_GAMES_LOOKED_AT]]
        if all(parts) and max(parts, default=0) > 1:
            raise may_part_games(column, "parts the players into groups")


def _runs_of_players(group: Group, lines: list[Line], column: Column) -> int:
    """How many runs of equal values a column has. It is 0 unless each has its own value and its own players."""
    by_value = groupby(group.scores, lambda entry: lines[entry.row.number][column.at].text)
    runs = [(value, {entry.player for entry in entries}) for value, entries in by_value]
    are_apart = len(dict(runs)) == len(runs) and sum(len(players) for _, players in runs) == len(group.players)
    are_tables = len(runs) == 1 or all(value and len(players) > 1 for value, players in runs)
    return len(runs) if are_apart and are_tables else 0


def split_where_repeated(group: Group, planned: int | None, has_hole_rows: bool) -> list[Group]:
    """Split a group in which the holes or the names come round again, if there is only one way to do so."""
    if not group.repeats_a_score:
        return [group]
    parts = list(map(group.with_entries, grouped(group.entries, lambda entry: entry.row.paragraph).values()))
    if all(len(part.players) != 1 and not part.repeats_a_score for part in parts):
        return parts
    parts = _split_at_repeats(group)
    are_alike = all(part.players == parts[0].players and not part.repeats_a_score for part in parts)
    are_whole = all(1 in part.holes for part in parts) and all(len(part.holes) >= (planned or 2) for part in parts[:-1])
    if are_alike and len(parts[0].players) > 1 and (are_whole or not has_hole_rows):
        return parts
    raise _repeat_error(group, has_hole_rows)


def _split_at_repeats(group: Group) -> list[Group]:
    parts, seen = [group.with_entries([])], set[tuple[str, int | None]]()
    for _, entries in groupby(group.entries, lambda entry: entry.row):
        line = list(entries)
        scored = {(entry.player, entry.hole) for entry in line if entry.role is Role.SCORE}
        if scored & seen:
            parts.append(group.with_entries([]))
            seen.clear()
        seen |= scored
        parts[-1].entries += line
    return parts


def _repeat_error(group: Group, has_hole_rows: bool) -> InputError:
    first: dict[tuple[str, int | None], Entry] = {}
    again = next(each for each in group.scores if first.setdefault((each.player, each.hole), each) is not each)
    before = first[again.player, again.hole]
    is_the_hole = again.row != before.row if has_hole_rows else again.name == before.name
    if is_the_hole:
        return InputError(
            f"Hole {again.hole} is in both {before.label.name} and {again.label.name}. Number the holes straight "
            f"through. If these are different games, give their length with {option('holes')}, or add a column "
            "headed Game."
        )
    return InputError(
        f"Two players are called {quoted(before.name.text)}, in {before.name.name} and {again.name.name}. "
        "Tell them apart or, if these are different games, number the games in a column headed Game."
    )


def joined(groups: Iterable[Group]) -> list[Group]:
    """Join each group that starts after hole 1, such as a back nine, to the game that it continues."""
    games: list[Group] = []
    latest: dict[object, Group] = {}
    for group in groups:
        ways = [(group.title, group.dates, frozenset(group.players)), (group.title, group.dates), group.title]
        earlier = next((latest[way] for way in ways if way in latest), None)
        if earlier and _continues(group, earlier):
            earlier.entries += group.entries
        elif group.scores:
            games.append(group.with_entries(list(group.entries)))
            latest |= dict.fromkeys(ways, games[-1])
    return games


def _continues(group: Group, earlier: Group) -> bool:
    if not group.holes:
        return any(not is_blank(entry.cell.text) for entry in group.entries) and not earlier.are_totals
    return 1 not in group.holes and not group.holes & earlier.holes


def refuse_stray_rows(groups: list[Group]) -> None:
    """Refuse a player who is alone only because their game's number or date is missing or spoiled."""

    def kinds(group: Group) -> list[tuple[bool, ...]]:
        return [(bool(key), is_a_number(key), is_a_date(key)) for key in group.entries[0].row.keys]

    players = [group.players for group in groups]
    for at in (at for at, own in enumerate(players) if len(own) == 1):
        for beside in (each for each in (at - 1, at + 1) if 0 <= each < len(groups) and players[each]):
            if not players[at] & players[beside] and kinds(groups[at]) != kinds(groups[beside]):
                name = groups[at].scores[0].name
                raise InputError(
                    f"{quoted(name.text)} in {name.name} has a game to themselves, whose number or date is unlike "
                    "those beside it. Type in the game that they played, or delete their row."
                )


def refuse_loose_adjustments(groups: list[Group], shape: Shape) -> None:
    """Refuse an adjustment that stands beside the totals of several games, and so belongs to none of them."""
    if sum(group.are_totals for group in groups) > 1:
        for group in groups:
            for entry in group.entries:
                is_on_its_own_row = shape.names_are_headings and entry.label.row == entry.cell.row
                if entry.role is Role.ADJUSTMENT and (is_on_its_own_row or not group.scores):
                    raise InputError(
                        f"{quoted(entry.label.text)} in {entry.label.name} could belong to each game or to the whole "
                        "season. Add it into the totals, or give each game a row for each player with such a column."
                    )
