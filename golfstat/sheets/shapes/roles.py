"""Giving each column of a table its role, from its heading, its values and the shape of the table."""

from collections import Counter
from collections.abc import Collection

from golfstat.common.text import fold, listed, quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.headings import (
    Role,
    is_an_id,
    owner_and_role,
    role_of,
)
from golfstat.sheets.hints import Hints
from golfstat.sheets.lines import numbers_in
from golfstat.sheets.shapes.column import Column, Shape, having
from golfstat.sheets.shapes.column_for_each_player import assign_column_for_each_player
from golfstat.sheets.shapes.row_for_each_player import assign_row_for_each_player, holes_or_games_across
from golfstat.sheets.shapes.row_for_each_score import assign_row_for_each_score, has_a_row_for_each_score, has_seats
from golfstat.sheets.tables import SheetTable
from golfstat.sheets.words import (
    is_a_date,
    is_a_number,
    is_blank,
    names_a_game,
)

_STANDINGS = ("wins", "won", "games", "games-played", "games-won", "played", "losses", "average", "avg", "w", "gp")


def shape_of(table: SheetTable, hints: Hints, wanted: Collection[str]) -> Shape | None:
    """The roles of a table's columns, or None if it holds no games. `wanted` are names that are surely players'."""
    lines = [line for line in table.lines if numbers_in(line)]
    columns = [_column(at, cell, lines, hints, wanted) for at, cell in enumerate(table.header)]
    _drop_false_owners(columns)
    _drop_other_dates(columns)
    warnings: list[str] = []
    if not has_seats(columns) and (steps := holes_or_games_across(columns, hints)):
        warnings = assign_row_for_each_player(columns, steps)
    elif has_a_row_for_each_score(columns):
        assign_row_for_each_score(columns)
    else:
        warnings = assign_column_for_each_player(columns, hints)
    for column in columns:
        column.role = column.role or Role.OTHER
    shape = Shape(columns, warnings)
    scores = shape.having(Role.SCORE)
    if not (len(scores) > 1 if shape.names_are_headings else scores) or _is_a_leaderboard(shape):
        return None
    if shape.names_are_headings and not all(column.player for column in scores):
        return None
    _take_games_from_above(table, shape)
    return shape


def _column(at: int, heading: Cell, lines: list[list[Cell]], hints: Hints, wanted: Collection[str]) -> Column:
    """A column with the role that its heading names, if its values can bear that out."""
    values = [line[at].text for line in lines if not is_blank(line[at].text)]
    owner, role = owner_and_role(heading.text)
    given = Role.SCORE if heading.text.casefold() in wanted else hints.roles.get(fold(heading.text or heading.name))
    first_number = next((line[at] for line in lines if is_a_number(line[at].text)), None)
    column = Column(at, heading, values, first_number, given or role, bool(given), player=owner)
    if given:
        return column
    if role is Role.HOLE and not (is_an_id(heading.text) or column.holes):
        column.role = None
    elif role is Role.HOLE and fold(heading.text).endswith("s") and min(column.holes) > 1:
        column.role = Role.OTHER  # it says how many holes were played
    elif role is Role.GAME and len(set(values)) == 1 and len(values) > 1 and column.is_text:
        column.role = Role.OTHER  # it says which game is played, such as Golf
    elif role is None and not column.is_numeric and column.mostly(names_a_game):
        column.role = Role.DATE if column.mostly(is_a_date) else Role.GAME
    return column


def _drop_false_owners(columns: list[Column]) -> None:
    """`Ann total` is Ann's only if the table has more of the kind. `Ann Gross` is a name, and `Knock penalty` none."""
    owned = [column for column in columns if column.player and not column.is_given]
    titles = Counter((column.player or column.title).casefold() for column in columns)
    kinds = Counter(column.title.replace(column.player, "").casefold() for column in owned)
    for column in owned:
        if titles[column.player.casefold()] == 1 and kinds[column.title.replace(column.player, "").casefold()] == 1:
            column.player, column.role = "", column.role if column.role is Role.ADJUSTMENT else None
    for column in (column for column in columns if column.role is None):
        name, _, rest = column.title.rpartition(" ")
        if name and titles[name.casefold()] and role_of(rest) is Role.OTHER:
            column.role = Role.OTHER  # such as `Ann wins`


def _drop_other_dates(columns: list[Column]) -> None:
    """Beside a column headed Date or Game, dates under any other heading, such as Updated, tell no games apart."""
    keys = having(columns, Role.GAME, Role.DATE)
    if any(column.is_given or role_of(column.title) for column in keys):
        for column in having(keys, Role.DATE):
            column.role = column.role if column.is_given or role_of(column.title) else Role.OTHER


def _take_games_from_above(table: SheetTable, shape: Shape) -> None:
    """Read a line of titles, such as Game 1 and Game 2, that each stand over several columns of scores."""
    titles: list[str] = []
    for cell in table.above:
        titles.append(cell.text or (titles[-1] if titles else ""))
    scores = shape.having(Role.SCORE)
    widths = Counter(titles[column.at] for column in scores if titles)
    if len(widths) < 2 or min(widths.values()) < 2 or "" in widths:
        return
    is_labelled = any(role_of(title) in (Role.GAME, Role.DATE) for title in titles[: scores[0].at])
    if is_labelled or all(map(names_a_game, widths)):
        for column, title in zip(shape.columns, titles, strict=True):
            column.game = column.game or title
    elif shape.names_are_headings and not any(fold(title).startswith("team") for title in widths):
        shape.warnings.append(
            f"The players under {listed(map(quoted, widths), most=3)} are read as one table. "
            "If these are different games, head them Game 1, Game 2 and so on."
        )


def _is_a_leaderboard(shape: Shape) -> bool:
    has_games = shape.having(Role.GAME, Role.HOLE) or any(each.hole or each.game for each in shape.columns)
    is_dated = any(column.mostly(is_a_date) for column in shape.having(Role.DATE))
    counts_games = any(fold(column.title) in _STANDINGS and column.is_numeric for column in shape.columns)
    return counts_games and not (has_games or is_dated or shape.names_are_headings)
