"""Turning a table of any shape into one list: an entry for each cell that holds a player's number."""

from collections.abc import Iterator
from typing import NamedTuple

from golfstat.common.errors import InputError
from golfstat.common.text import plain, quoted
from golfstat.sheets.cells import Cell, Line, numbers_in
from golfstat.sheets.columns import Column, Shape
from golfstat.sheets.doubts import EACH_GAME, Doubt, Hints, Option
from golfstat.sheets.headings import Role, is_a_name, is_an_id, is_corner, mentions_a_sum, owner_and_role, role_of
from golfstat.sheets.tables import SheetTable
from golfstat.sheets.words import RULES_LABEL, hole_in, is_a_number, is_blank, is_meant_as_a_score, names_a_game


class Row(NamedTuple):
    """What the entries of one line have in common."""

    number: int
    paragraph: int  # how many blank or text lines came before it
    section: int  # how many titles such as `Game 2` came before it
    keys: tuple[str, ...]  # the values of the game and date columns


class Entry(NamedTuple):
    row: Row
    game: str  # the game that its column's heading names, if any
    name: Cell
    hole: int | None
    role: Role | None  # SCORE, SUM or ADJUSTMENT; None if its label is missing or unknown
    label: Cell  # the cell that gives its hole or its role
    cell: Cell
    player: str  # the name, in lower case


class _Label(NamedTuple):
    role: Role | None
    hole: int | None
    cell: Cell


class EntryReader:
    """Reads a table line by line. A blank game, date or name means the same as the one above it."""

    def __init__(self, table: SheetTable, shape: Shape, hints: Hints) -> None:
        self.passed_over: list[Cell] = []  # the labels of lines that hold numbers, but no scores
        self._table, self._shape, self._hints = table, shape, hints
        self._figures = shape.having(Role.SCORE, Role.SUM, Role.ADJUSTMENT)
        self._keys = shape.having(Role.GAME, Role.DATE)
        self._holes = next(iter(shape.having(Role.HOLE)), None)
        margin = [each for each in shape.columns[: self._figures[0].at] if is_corner(each.title) and not each.names]
        self._labelled = [*shape.having(Role.HOLE), *self._keys, *margin]
        self._headings = {column.at: column.heading._replace(text=column.player) for column in self._figures}
        self._numbered_key = _numbered_key(shape)
        self._follows_a_sum = False
        self._above: dict[int, Cell] = {}
        self._ids: dict[str, int] = {}

    def entries(self) -> Iterator[Entry]:
        lines, paragraph, section = self._table.lines, 0, 0
        last = max((number for number, line in enumerate(lines) if numbers_in(line)), default=-1)
        for number, line in enumerate(lines):
            paragraph += number > 0 and line[0].row > lines[number - 1][0].row + 1
            label = self._label(line)
            has_numbers = bool(numbers_in([line[column.at] for column in self._figures]))
            if self._is_a_title(line, label, has_numbers):
                section += 1
                self._fill_down(line, self._keys)
            elif label.role is Role.OTHER:
                self.passed_over += [label.cell] if has_numbers else []
            elif has_numbers or self._should_have_numbers(line, label, number < last):
                keys = self._fill_down(line, self._keys, label.cell if label.role is not Role.SCORE else None)
                section += self._shape.has_a_game_on_each_row
                self._follows_a_sum = label.role is Role.SUM
                row = Row(number, paragraph, section, tuple(plain(cell.text).casefold() for cell in keys))
                yield from filter(None, (self._entry(row, line, label, column) for column in self._figures))
            else:
                paragraph += 1
                self.passed_over += [cell for cell in line if _is_a_note_with_a_number(cell.text)]

    def _label(self, line: Line) -> _Label:
        """What a line says of itself: that it is a hole, a sum, an adjustment or something else."""
        if self._holes and (hole := self._hole_in(line[self._holes.at].text)) is not None:
            return _Label(Role.SCORE, hole, line[self._holes.at])
        cells = [line[column.at] for column in self._labelled]
        for cell in cells:
            if role := self._hints.role_of(cell.text):
                kinds = {Role.SCORE: Role.SUM, Role.SUM: Role.SUM, Role.ADJUSTMENT: Role.ADJUSTMENT}
                return _Label(kinds.get(role, Role.OTHER), None, cell)
        for cell in cells:
            if owner_and_role(cell.text)[1] is Role.ADJUSTMENT:
                return _Label(Role.ADJUSTMENT, None, cell)
        if self._is_a_summary(line):
            return _Label(Role.OTHER, None, cells[0])
        if not self._holes:
            return _Label(Role.SCORE, None, cells[0] if cells else line[0]._replace(text=""))
        earlier = self._above.get(self._holes.at)
        if earlier and not cells[0].text and not self._shape.names_are_headings:
            return _Label(Role.SCORE, self._hole_in(earlier.text), earlier)
        return _Label(None, None, cells[0])

    def _is_a_summary(self, line: Line) -> bool:
        """Whether a line has words in place of the usual date or number of a game. It is refused if that is unclear."""
        if not self._numbered_key or not is_a_name((cell := line[self._numbered_key.at]).text):
            return False
        if mentions_a_sum(cell.text) or self._follows_a_sum or not numbers_in(line):
            return True
        if not self._hints.each:
            claim = f"{cell.name} says {quoted(cell.text)}, which may be a game and not a summary of the games"
            raise Doubt(claim, EACH_GAME, Option.column(cell.text, Role.OTHER)).refusal
        return False

    def _hole_in(self, text: str) -> int | None:
        assert self._holes
        if not is_an_id(self._holes.title) or not text or role_of(text):
            return hole_in(text)
        return int(text) if text.isdecimal() else self._ids.setdefault(text, len(self._ids))

    def _is_a_title(self, line: Line, label: _Label, has_numbers: bool) -> bool:
        """Whether a line announces another game, as `Game 2` or a date does."""
        if label.role is Role.OTHER:
            return role_of(label.cell.text) in (Role.GAME, Role.DATE)
        if has_numbers or label.hole is not None:
            return label.role is None and names_a_game(label.cell.text)
        texts = [cell.text for cell in line if cell.text]
        return len(texts) == 1 and names_a_game(texts[0])

    def _should_have_numbers(self, line: Line, label: _Label, numbers_follow: bool) -> bool:
        """Whether a line without a number is one of scores all the same, which are missing or unreadable."""
        has_scores = any(is_meant_as_a_score(line[column.at].text) for column in self._figures)
        if not self._shape.names_are_headings:
            names = [line[column.at].text for column in self._shape.having(Role.PLAYER)]
            is_a_player = 0 < len(names[0].split()) < 4 and ":" not in names[0]
            return label.role is Role.SCORE and (is_a_player or has_scores)
        filled = sum(not is_blank(line[column.at].text) for column in self._figures)
        return label.hole is not None or (label.role is Role.SCORE and (has_scores or (numbers_follow and filled > 1)))

    def _fill_down(self, line: Line, columns: list[Column], passing_over: Cell | None = None) -> list[Cell]:
        """A line's cells in these columns. A blank, a ditto mark or the cell `passing_over` gives the one above it."""
        for column in columns:
            cell = line[column.at]
            if column.at not in self._above or (cell.text.strip('"') and cell != passing_over):
                self._above[column.at] = cell
        return [self._above[column.at] for column in columns]

    def _entry(self, row: Row, line: Line, label: _Label, column: Column) -> Entry | None:
        cell = line[column.at]
        if label.role is not Role.SCORE and (column.role is not Role.SCORE or not (column.player or self._holes)):
            return None
        if self._holes and label.hole is not None:
            self._above[self._holes.at] = label.cell
        name = self._headings[column.at] if column.player else self._name(line, column, cell)
        if name is None:
            return None
        if column.role is not Role.SCORE:
            label = _Label(column.role if column.title else None, None, column.heading)
        elif column.hole is not None:
            label = _Label(Role.SCORE, column.hole, column.heading)
        return Entry(row, column.game, name, label.hole, label.role, label.cell, cell, name.text.casefold())

    def _name(self, line: Line, column: Column, cell: Cell) -> Cell | None:
        """The name that a line gives for a cell. It is None if both are blank."""
        parts = [line[each.at] for each in column.names]
        if not any(part.text for part in parts):
            if is_blank(cell.text) or not parts:
                return None
            if not self._holes:
                raise InputError(f"{cell.name} holds a score, but {parts[0].name} has no player's name.")
        if self._holes:
            parts = self._fill_down(line, column.names)
        return parts[0] if len(parts) == 1 else parts[0]._replace(text=" ".join(part.text for part in parts).strip())


def _is_a_note_with_a_number(text: str) -> bool:
    return is_a_name(text) and any(map(is_a_number, text.split())) and not text.startswith(RULES_LABEL)


def _numbered_key(shape: Shape) -> Column | None:
    """The column that numbers or dates the games, in a table that has a column for each player and none for holes."""
    keys = shape.having(Role.GAME, Role.DATE)
    if not (keys and keys[0].values and shape.names_are_headings) or shape.having(Role.HOLE):
        return None
    first = keys[0].values[0]
    return keys[0] if is_a_number(first) or names_a_game(first) else None
