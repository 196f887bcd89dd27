"""Splitting a group in which the holes come round again, and joining one that continues a game."""

from collections.abc import Iterable
from itertools import groupby

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.sheets.entries import Entry
from golfstat.sheets.group import Group, grouped
from golfstat.sheets.headings import Role
from golfstat.sheets.words import is_blank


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
            "through. If these are different games, give their length with --holes, or add a column headed Game."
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
            games.append(group)
            latest |= dict.fromkeys(ways, group)
    return games


def _continues(group: Group, earlier: Group) -> bool:
    if not group.holes:
        return any(not is_blank(entry.cell.text) for entry in group.entries) and not earlier.are_totals
    return 1 not in group.holes and not group.holes & earlier.holes
