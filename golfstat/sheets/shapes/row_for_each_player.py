"""Tables with a row for each player, and a column for each hole or for each game."""

from golfstat.sheets.headings import (
    Role,
    is_a_name,
)
from golfstat.sheets.hints import Hints
from golfstat.sheets.shapes.choices import corner_guess, name_columns, take_ids_for_dates
from golfstat.sheets.shapes.column import Column, having
from golfstat.sheets.words import (
    hole_in,
    is_a_number,
    names_a_game,
)


def holes_or_games_across(columns: list[Column], hints: Hints) -> list[Column]:
    """The columns whose headings are holes or games, marked as such."""
    free = [column for column in columns if column.role is None]
    holes = [column for column in free if hole_in(column.title) is not None]
    if len(holes) > 1 or any(not is_a_name(column.title) for column in holes):
        are_games = any(column.role is Role.GAME and column.is_text and column.at == 0 for column in columns)
        for column in holes:
            if are_games and is_a_number(column.title) and not having(columns, Role.PLAYER):
                column.game = column.title
            else:
                column.hole = hole_in(column.title)
        return holes
    games = [column for column in free if names_a_game(column.title) and column.is_numeric]
    unknown = [column for column in free if not names_a_game(column.title) and column.title and column.is_numeric]
    if (
        games
        and not any(column.is_numeric for column in having(columns, Role.HOLE))
        and (len(games) > 1 or not unknown)
    ):
        for column in games:
            column.game = column.heading.name
        return games
    has_names = any(column.is_text and (column.role is Role.PLAYER or not column.title) for column in columns[:1])
    if not (has_names and hints.each) or having(columns, Role.SCORE, Role.HOLE):
        return []
    for number, column in enumerate(unknown, start=1):
        column.hole, column.game = (number, "") if hints.each == "hole" else (None, column.heading.name)
    return unknown


def assign_row_for_each_player(columns: list[Column], steps: list[Column]) -> list[str]:
    for column in steps:
        column.role = Role.SCORE
    if steps[0].game and columns[0].role is Role.GAME and columns[0].is_text:
        columns[0].role = None
    names = name_columns(columns)
    for column in columns:
        column.names, is_owned, column.player = names, bool(column.player), ""
        if column.hole is not None or column.game or column.is_given:
            continue
        if column.role is Role.HOLE:
            column.role = Role.GAME  # beside holes, a round is a game
        elif column.role in (Role.SCORE, Role.SUM):
            column.role = Role.OTHER if steps[0].game or is_owned else Role.SUM
        elif column.role is None and not column.title and column.at > steps[0].at and column.is_numeric:
            column.role = Role.SUM
    take_ids_for_dates(columns)
    corner = names[0].heading if names else None
    if corner and is_a_name(corner.text) and not names[0].is_given and is_a_number(steps[0].title):
        return [corner_guess(corner)]
    return []
