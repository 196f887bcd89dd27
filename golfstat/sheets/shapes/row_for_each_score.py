"""Tables that give a name and a number on each row: the score of a hole, or the total of a game."""

from golfstat.common.text import fold
from golfstat.sheets.headings import (
    Role,
    role_of,
    sum_in,
)
from golfstat.sheets.shapes.choices import keep_one_hole_column, name_columns, take_ids_for_dates, the_one
from golfstat.sheets.shapes.column import Column, having


def has_a_row_for_each_score(columns: list[Column]) -> bool:
    """Whether a table has a column of names and one of scores, and not a column for each player."""
    names = having(columns, Role.PLAYER)
    figures = [column for column in having(columns, Role.SCORE, Role.SUM) if column.is_numeric]
    unknown = [column for column in columns if column.role is None and column.title and column.is_numeric]
    if has_seats(columns) or any(column.is_given for column in names):
        return True
    if any(column.is_given or column.player for column in figures):
        return any(column.is_text for column in names)
    if names:
        return len(unknown) == 1 or any(column.role is Role.SCORE or not unknown for column in figures)
    return bool(figures) and len(unknown) < 2 and any(column.role is None and column.is_text for column in columns)


def assign_row_for_each_score(columns: list[Column]) -> None:
    seats = [each for each in columns if each.is_text and (_is_a_seat(each.title) or each.role is Role.PLAYER)]
    scores = [
        each for each in columns if each.is_numeric and (each.role is Role.SCORE or _is_a_seats_score(each.title))
    ]
    if len(seats) == len(scores) > 1:
        _pair_seats_and_scores(columns, seats, scores)
    else:
        names, score = name_columns(columns), _score_column(columns)
        for column in columns:
            is_spare = column.role is Role.SCORE or (column.player and not column.is_given)
            column.role = Role.SCORE if column is score else Role.OTHER if is_spare else column.role
            column.names, column.player = names, ""
    keep_one_hole_column(columns)
    take_ids_for_dates(columns)


def _pair_seats_and_scores(columns: list[Column], seats: list[Column], scores: list[Column]) -> None:
    """Read columns such as Player 1, Score 1, Player 2, Score 2. Any other figure belongs to the name before it."""
    for seat, score in zip(seats, scores, strict=True):
        seat.role, score.role, score.player, score.names = Role.PLAYER, Role.SCORE, "", [seat]
    for column in having(columns, Role.SUM, Role.ADJUSTMENT):
        column.names, column.player = next(([seat] for seat in seats[::-1] if seat.at < column.at), []), ""


def _score_column(columns: list[Column]) -> Column | None:
    """The column headed Score or, failing that, the only other that could be it."""
    scores = [column for column in having(columns, Role.SCORE) if not column.player or column.is_given]
    numeric = [column for column in columns if column.is_numeric and column.title]
    sums = [column for column in having(numeric, Role.SUM) if not column.player]
    unknown = [column for column in numeric if column.role is None]
    others = unknown or sums if having(columns, Role.HOLE) else _whole_totals(sums) or unknown
    return the_one([column for column in scores if column.is_numeric] or scores or others, Role.SCORE)


def _whole_totals(sums: list[Column]) -> list[Column]:
    """The sums that cover a whole game. A net total is preferred, since it decides who wins."""
    totals = [column for column in sums if sum_in(column.title) == "total"]
    return [column for column in totals if "net" in column.title.lower()] or totals


def has_seats(columns: list[Column]) -> bool:
    """Whether each row names several players, under headings such as Player 1 and Player 2."""
    return sum(_is_a_seat(column.title) and column.is_text for column in columns) > 1


def _is_a_seat(heading: str) -> bool:
    """Whether a heading is like `Player 1`."""
    words = fold(heading).removesuffix("name").rstrip("-")
    return words[-1:].isdigit() and (role_of(words[:-1]) is Role.PLAYER or words[:-1] == "p")


def _is_a_seats_score(heading: str) -> bool:
    return heading[-1:].isdigit() and role_of(heading[:-1]) is Role.SCORE
