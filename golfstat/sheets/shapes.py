"""The shapes that a table can have: a column for each player, a row for each player, or a row for each score."""

import re
from collections import Counter
from itertools import pairwise

from golfstat.common.errors import InputError
from golfstat.common.text import fold, listed, quoted
from golfstat.sheets.cells import Cell, numbers_in
from golfstat.sheets.columns import (
    Column,
    Shape,
    having,
    keep_one_hole_column,
    name_columns,
    take_ids_for_dates,
    the_one,
)
from golfstat.sheets.doubts import EACH_GAME, EACH_HOLE, Doubt, Hints, Reading
from golfstat.sheets.headings import (
    Role,
    is_a_name,
    is_an_id,
    is_corner,
    is_never_a_name,
    may_be_a_name,
    owner_and_role,
    role_of,
    sum_in,
)
from golfstat.sheets.tables import SheetTable
from golfstat.sheets.words import (
    hole_in,
    is_a_date,
    is_a_number,
    is_blank,
    is_meant_as_a_score,
    names_a_game,
    strokes_in,
)

_SEAT = re.compile(r"(?P<word>[a-z]+)(-?\d|-[a-l])(-name)?")
_LARGEST_SCORE = 999  # a column of larger numbers holds years or ids
_A_COUNT = 3.3  # the evidence from each number that goes up by one: about one score in 30 would
_NOT_FIRST = 6.0  # the evidence against a column of holes that follows a player's
_STANDINGS = ("wins", "won", "games", "games-played", "games-won", "played", "losses", "average", "avg", "w", "gp")


def shape_of(table: SheetTable, reading: Reading) -> Shape | None:
    """The roles of a table's columns, or None if it holds no games."""
    lines, hints = [line for line in table.lines if numbers_in(line)], reading.hints
    columns = [_column(at, cell, lines, hints) for at, cell in enumerate(table.header)]
    _drop_false_owners(columns)
    _drop_other_dates(columns)
    if not _has_seats(columns) and (steps := _holes_or_games_across(columns, hints)):
        _assign_row_for_each_player(columns, steps, reading)
    elif _has_a_row_for_each_score(columns):
        _assign_row_for_each_score(columns)
    else:
        _assign_column_for_each_player(columns, reading)
    for column in columns:
        column.role = column.role or Role.OTHER
    shape = Shape(columns)
    scores = shape.having(Role.SCORE)
    if not (len(scores) > 1 if shape.names_are_headings else scores) or _is_a_leaderboard(shape):
        return None
    if shape.names_are_headings and not all(column.player for column in scores):
        return None
    _take_games_from_above(table, shape, reading)
    return shape


def _column(at: int, heading: Cell, lines: list[list[Cell]], hints: Hints) -> Column:
    """A column with the role that its heading names, if its values can bear that out."""
    values = [line[at].text for line in lines if not is_blank(line[at].text)]
    owner, role = owner_and_role(heading.text)
    is_wanted = heading.text.casefold() in hints.names
    given = Role.SCORE if is_wanted else hints.roles.get(fold(heading.text or heading.name))
    first_number = next((line[at] for line in lines if is_a_number(line[at].text)), None)
    column = Column(at, heading, values, first_number, given or role, bool(given), player=owner)
    if given:
        return column
    if role is Role.HOLE and not (is_an_id(heading.text) or column.holes):
        column.role = None
    elif role is Role.HOLE and fold(heading.text).endswith("s") and min(column.holes) > 1:
        column.role, column.is_given = Role.OTHER, True  # it says how many holes were played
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


def _drop_other_dates(columns: list[Column]) -> None:
    """Beside a column headed Date or Game, dates under any other heading, such as Updated, tell no games apart."""
    keys = having(columns, Role.GAME, Role.DATE)
    if any(column.is_given or role_of(column.title) for column in keys):
        for column in having(keys, Role.DATE):
            column.role = column.role if column.is_given or role_of(column.title) else Role.OTHER


def _take_games_from_above(table: SheetTable, shape: Shape, reading: Reading) -> None:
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
        reading.warnings.append(
            f"The players under {listed(map(quoted, widths), most=3)} are read as one table. "
            "If these are different games, head them Game 1, Game 2 and so on."
        )


def _is_a_leaderboard(shape: Shape) -> bool:
    has_games = shape.having(Role.GAME, Role.HOLE) or any(each.hole or each.game for each in shape.columns)
    is_dated = any(column.mostly(is_a_date) for column in shape.having(Role.DATE))
    counts_games = any(fold(column.title) in _STANDINGS and column.is_numeric for column in shape.columns)
    return counts_games and not (has_games or is_dated or shape.names_are_headings)


def _assign_column_for_each_player(columns: list[Column], reading: Reading) -> None:
    _find_the_holes(columns, reading)
    holes = next((column.holes for column in having(columns, Role.HOLE)), [])
    for column in (column for column in columns if not column.player):
        is_a_repeated_sum = column.role is Role.SUM and sum(each.title == column.title for each in columns) > 1
        if column.role is Role.SCORE if column.is_given else not is_a_repeated_sum and _may_be_a_player(column, holes):
            column.role, column.player = Role.SCORE, column.title
        elif column.role in (Role.PLAYER, Role.ADJUSTMENT, Role.SCORE):
            if column.role is Role.ADJUSTMENT and column.is_numeric:
                reading.warnings.append(f"{column.named} does not say whose it is, so it is not applied.")
            column.role = Role.OTHER
    keep_one_hole_column(columns)
    _give_sums_their_players(columns)
    if len(players := having(columns, Role.SCORE)) < 2:
        return
    for column in columns[players[0].at :]:
        if column.role is None and not column.title and (cell := column.first_number):
            raise InputError(f"{cell.name} holds a score, but {column.heading.name} has no player's name.")
    is_settled = reading.hints.each or having(columns, Role.HOLE, Role.GAME, Role.DATE)
    for column in [] if is_settled else columns[: players[0].at]:
        is_unknown = column.role is None or role_of(column.title) is Role.PLAYER
        if is_unknown and column.is_text and 2 * len(column.values) > len(players[0].values):
            claim = f"The rows are labelled {quoted(column.values[0])} and so on, and may be games and not holes"
            raise Doubt(claim, EACH_GAME, EACH_HOLE).refusal


def _find_the_holes(columns: list[Column], reading: Reading) -> None:
    """Find the column that numbers the holes, if no heading names one."""
    if having(columns, Role.HOLE):
        return
    keys = [column for column in having(columns, Role.GAME, Role.DATE) if len(set(column.values)) > 1]
    for column in (column for column in columns if not column.is_given and column.mostly(hole_in)):
        holes = column.holes
        counts = holes[:2] == [1, 2] and all(second in (first + 1, 1) for first, second in pairwise(holes))
        is_corner_word = is_corner(column.title) or names_a_game(column.title) or column.role is Role.SCORE
        is_an_index = 0 in holes or (keys and len(set(holes)) == len(holes))
        is_plain = not column.is_numeric or (is_corner_word and (counts or column is columns[0]) and not is_an_index)
        has_players = sum(is_a_name(other.title) for other in columns if other is not column) > 1
        is_possible = counts and column.role is None and has_players and not is_an_index
        evidence = _A_COUNT * len(holes) - _NOT_FIRST * (column is not columns[0])
        doubt = Doubt.of_column(f"{column.named} may head the holes", column.title, Role.HOLE, Role.SCORE, evidence)
        if is_plain or (is_possible and reading.believes(doubt)):
            column.role = Role.HOLE
            return


def _may_be_a_player(column: Column, holes: list[int]) -> bool:
    """Whether a column may hold a player's scores, whatever its heading. `players.py` then weighs its numbers."""
    numbers = [number for text in column.values if (number := strokes_in(text)) is not None]
    if not column.title or is_never_a_name(column.title) or (numbers and min(numbers) > _LARGEST_SCORE):
        return False
    if column.role is None:
        is_blank = not column.values and len(column.title.split()) < 4
        return not is_corner(column.title) and (bool(numbers) or is_blank or column.mostly(is_meant_as_a_score))
    if column.role in (Role.GAME, Role.DATE):
        is_one_game = bool(holes) and len(set(holes)) == len(holes)
        is_in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
        return (is_one_game or may_be_a_name(column.title)) and column.is_numeric and not is_in_order
    return column.role in (Role.OTHER, Role.PLAYER, Role.SUM) and column.mostly(is_meant_as_a_score)


def _give_sums_their_players(columns: list[Column]) -> None:
    """A Total after each player is that player's. A lone one adds up all the players, and is passed over."""
    loose = [column for column in having(columns, Role.SUM) if not column.player]
    owners = [columns[column.at - 1].player if column.at else "" for column in loose]
    players = {column.player.casefold() for column in having(columns, Role.SCORE)}
    for column, owner in zip(loose, owners, strict=True):
        column.player = owner if len(loose) > 1 else ""
    for column in having(columns, Role.SUM, Role.ADJUSTMENT):
        if column.player.casefold() not in players:
            is_all_there_is = column.role is Role.SUM and column.player and not players
            column.role = Role.SCORE if is_all_there_is else Role.OTHER


def _holes_or_games_across(columns: list[Column], hints: Hints) -> list[Column]:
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
    has_hole_rows = any(column.is_numeric for column in having(columns, Role.HOLE))
    if games and not has_hole_rows and (len(games) > 1 or not unknown):
        for column in games:
            column.game = column.heading.name
        return games
    has_names = any(column.is_text and (column.role is Role.PLAYER or not column.title) for column in columns[:1])
    if not (has_names and hints.each) or having(columns, Role.SCORE, Role.HOLE):
        return []
    for number, column in enumerate(unknown, start=1):
        column.hole, column.game = (number, "") if hints.each == "hole" else (None, column.heading.name)
    return unknown


def _assign_row_for_each_player(columns: list[Column], steps: list[Column], reading: Reading) -> None:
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
        reading.warnings.append(f"{quoted(corner.text)} in {corner.name} is taken to head the holes, not for a player.")


def _has_a_row_for_each_score(columns: list[Column]) -> bool:
    """Whether a table has a column of names and one of scores, and not a column for each player."""
    names = having(columns, Role.PLAYER)
    figures = [column for column in having(columns, Role.SCORE, Role.SUM) if column.is_numeric]
    unknown = [column for column in columns if column.role is None and column.title and column.is_numeric]
    if _has_seats(columns) or any(column.is_given for column in names):
        return True
    if any(column.is_given or column.player for column in figures):
        return any(column.is_text for column in names)
    if names:
        return len(unknown) == 1 or any(column.role is Role.SCORE or not unknown for column in figures)
    return bool(figures) and len(unknown) < 2 and any(column.role is None and column.is_text for column in columns)


def _assign_row_for_each_score(columns: list[Column]) -> None:
    if _has_seats(columns):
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


def _has_seats(columns: list[Column]) -> bool:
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
