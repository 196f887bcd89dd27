"""Tables that give a name and a number on each row: the score of a hole, or the total of a game."""

import re

from golfstat.common.text import fold
from golfstat.sheets.headings import (
    Role,
    role_of,
    sum_in,
)
from golfstat.sheets.shapes.choices import keep_one_hole_column, name_columns, take_ids_for_dates, the_one
from golfstat.sheets.shapes.column import Column, having

_SEAT = re.compile(r"(?P<word>[a-z]+)(-?\d|-[a-l])(-name)?")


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
    if has_seats(columns):
        _pair_seats_and_scores(columns, _seats(columns), _seats_scores(columns))
    else:
        names, score = name_columns(columns), _score_column(columns)
        is_final = bool(score and (score.is_given or score.role is Role.SUM)) and not having(columns, Role.HOLE)
        is_net = bool(score and _is_net(score))
        has_adjustments = bool(having(columns, Role.ADJUSTMENT)) and not is_net
        for column in columns:
            is_spare = column.role is Role.SCORE or bool(column.player and not column.is_given)
            is_spare |= column.role is Role.SUM and is_final and not has_adjustments
            is_spare |= column.role is Role.ADJUSTMENT and is_net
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
    others = unknown or sums if having(columns, Role.HOLE) else _whole_totals(sums, columns) or unknown
    return the_one([column for column in scores if column.is_numeric] or scores or others, Role.SCORE)


def _whole_totals(sums: list[Column], columns: list[Column]) -> list[Column]:
    """The sums that cover a whole game: the gross if the sheet has the adjustments too, and otherwise the net."""
    totals = [column for column in sums if sum_in(column.title) == "total"]
    return [column for column in totals if _is_net(column) != bool(having(columns, Role.ADJUSTMENT))] or totals


def _is_net(column: Column) -> bool:
    return not {"net", "nett", "netto"}.isdisjoint(fold(column.title).split("-"))


def has_seats(columns: list[Column]) -> bool:
    """Whether each row names several players, each with a score, as under Player 1 and Score 1 or Home and Away."""
    return len(_seats(columns)) == len(_seats_scores(columns)) > 1


def _seats(columns: list[Column]) -> list[Column]:
    owners = {column.player.casefold() for column in having(columns, Role.SCORE)} - {""}
    seats = (each for each in columns if each.title.casefold() in owners or _role_before_a_seat(each) is Role.PLAYER)
    return [column for column in seats if column.is_text]


def _seats_scores(columns: list[Column]) -> list[Column]:
    return [each for each in columns if _role_before_a_seat(each) is Role.SCORE and each.is_numeric]


def _role_before_a_seat(column: Column) -> Role | None:
    """A column's role or, if it has none, that of a heading such as `Player 1`, `P2 name` or `Score B`."""
    seat = _SEAT.fullmatch(fold(column.title))
    return column.role or (seat and (Role.PLAYER if seat["word"] == "p" else role_of(seat["word"])))
