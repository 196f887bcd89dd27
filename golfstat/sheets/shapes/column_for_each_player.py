"""Tables with a column for each player, and a row for each hole or for each game."""

from itertools import pairwise

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.sheets.headings import (
    Role,
    is_a_name,
    is_corner,
    may_be_a_name,
    role_of,
)
from golfstat.sheets.hints import Hints
from golfstat.sheets.shapes.choices import corner_guess, keep_one_hole_column
from golfstat.sheets.shapes.column import Column, having
from golfstat.sheets.words import (
    hole_in,
    is_a_mistyped_number,
    is_a_number,
    names_a_game,
    strokes_in,
)

_FEWEST_TO_COUNT = 5  # rows; fewer scores may go up by one by chance
_LARGEST_SCORE = 999  # a column of larger numbers holds years or ids


def assign_column_for_each_player(columns: list[Column], hints: Hints) -> list[str]:
    warnings = _find_the_holes(columns)
    holes = next((column.holes for column in having(columns, Role.HOLE)), [])
    for column in columns:
        if column.role is Role.SCORE and not column.player and column.is_given:
            column.player = column.title
        elif not column.is_given and not column.player and _may_be_a_player(column, holes):
            column.role, column.player = Role.SCORE, column.title
    for column in columns:
        if column.role in (Role.PLAYER, Role.ADJUSTMENT, Role.SCORE) and not column.player:
            if column.role is Role.ADJUSTMENT and column.is_numeric:
                warnings.append(f"{_named(column)} does not say whose it is, so it is not applied.")
            column.role = Role.OTHER
    keep_one_hole_column(columns)
    _give_sums_their_players(columns)
    players = having(columns, Role.SCORE)
    if len(players) > 1:
        _refuse_nameless_scores(columns, players[0])
        _refuse_counters(players, holes)
        if not (hints.each or having(columns, Role.HOLE, Role.GAME, Role.DATE)):
            _refuse_unknown_labels(columns[: players[0].at], players[0])
    return warnings


def _find_the_holes(columns: list[Column]) -> list[str]:
    """Find the column that numbers the holes, if no heading names one. Returns a warning if that takes a guess."""
    if having(columns, Role.HOLE):
        return []
    keys = [column for column in having(columns, Role.GAME, Role.DATE) if len(set(column.values)) > 1]
    for column in (column for column in columns if not column.is_given and column.mostly(hole_in)):
        holes = column.holes
        is_worded = not column.mostly(is_a_number)
        counts = holes[:2] == [1, 2] and all(second in (first + 1, 1) for first, second in pairwise(holes))
        is_corner_word = is_corner(column.title) or names_a_game(column.title) or column.role is Role.SCORE
        is_an_index = 0 in holes or (keys and len(set(holes)) == len(holes))
        has_a_corner = is_corner_word and (counts or column is columns[0])
        others = [other for other in columns if other is not column and is_a_name(other.title)]
        if is_worded or (not is_an_index and (has_a_corner or (counts and column.role is None and len(others) > 1))):
            is_short = not (is_worded or has_a_corner) and len(holes) < _FEWEST_TO_COUNT
            if is_short and column is not columns[0]:
                raise _either(column, "could number the holes, or be a player's", Role.HOLE)
            column.role = Role.HOLE
            return [] if is_worded or has_a_corner else [corner_guess(column.heading)]
    return []


def _may_be_a_player(column: Column, holes: list[int]) -> bool:
    """Whether a column may hold a player's scores. `players.py` later rules out more, by comparing them."""
    numbers = [number for text in column.values if (number := strokes_in(text)) is not None]
    if not column.title[:1] or is_corner(column.title) or (numbers and min(numbers) > _LARGEST_SCORE):
        return False
    if column.role is None:
        is_mistyped = all(map(is_a_mistyped_number, column.values))
        return bool(numbers) or (is_mistyped and (bool(column.values) or len(column.title.split()) < 4))
    if column.role is Role.OTHER:
        return may_be_a_name(column.title) and column.is_numeric
    is_one_game = bool(holes) and len(set(holes)) == len(holes)
    is_a_key = column.role in (Role.GAME, Role.DATE) and not (is_one_game or may_be_a_name(column.title))
    is_in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    return column.role in (Role.GAME, Role.DATE) and column.is_numeric and not (is_a_key or is_in_order)


def _give_sums_their_players(columns: list[Column]) -> None:
    """A Total after each player is that player's. A lone one adds up all the players, which `players.py` checks."""
    loose = [column for column in having(columns, Role.SUM) if not column.player]
    owners = [columns[column.at - 1].player if column.at else "" for column in loose]
    players = {column.player.casefold() for column in having(columns, Role.SCORE)}
    for column, owner in zip(loose, owners, strict=True):
        if len(loose) > 1:
            column.player = owner
        elif column.is_numeric:
            column.role, column.player = Role.SCORE, column.title
    for column in having(columns, Role.SUM, Role.ADJUSTMENT):
        if column.player.casefold() not in players:
            is_all_there_is = column.role is Role.SUM and column.player and not players
            column.role = Role.SCORE if is_all_there_is else Role.OTHER


def _refuse_nameless_scores(columns: list[Column], first_player: Column) -> None:
    for column in columns[first_player.at :]:
        if column.role is None and not column.title and column.first_number:
            raise InputError(
                f"{column.first_number.name} holds a score, but {column.heading.name} has no player's name."
            )


def _refuse_counters(players: list[Column], holes: list[int]) -> None:
    for column in (column for column in players if not column.is_given and len(column.values) >= _FEWEST_TO_COUNT):
        numbers = [strokes_in(text) or 0 for text in column.values]
        if numbers != holes and all(second == first + 1 for first, second in pairwise(numbers)):
            raise _either(column, "count up by one, and so may be no player's", Role.OTHER)


def _either(column: Column, doubt: str, role: Role) -> InputError:
    choices = (quoted(f"{column.title}={each}") for each in (role, Role.SCORE))
    return InputError(f"The numbers under {_named(column)} {doubt}. Add --column {' or --column '.join(choices)}.")


def _refuse_unknown_labels(before_the_players: list[Column], first_player: Column) -> None:
    for column in before_the_players:
        is_unknown = column.role is None or role_of(column.title) is Role.PLAYER
        if is_unknown and column.is_text and 2 * len(column.values) > len(first_player.values):
            raise InputError(
                f"The rows are labelled {quoted(column.values[0])} and so on, and could be holes, games or players. "
                "Add --each hole or --each game."
            )


def _named(column: Column) -> str:
    return f"{quoted(column.title)} in {column.heading.name}"
