"""Finding the tables on a page. A table is a line of headings and the lines under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from golfstat.sheets.cells import Cell, Line, Page, first_text, numbers_in, texts_of
from golfstat.sheets.headings import Role, is_a_name, is_corner, role_of
from golfstat.sheets.words import hole_in, is_a_number, is_blank, is_meant_as_a_score, names_a_game, strokes_in

_KEYS = (Role.GAME, Role.DATE, Role.HOLE, Role.PLAYER, Role.SCORE)
_FORMULA = re.compile(r"=\w+\(")
_LINES_LOOKED_AT = 3  # under a line, to see whether it heads numbers
_WIDEST = 40  # columns on each side that are looked at, to see whether another table starts


@dataclass(frozen=True)
class SheetTable:
    header: Line
    lines: list[Line]
    above: Line  # the line over the header, which may name games or players; empty if there is none

    @property
    def start(self) -> Cell:
        return next((cell for cell in self.header if cell.text), self.header[0])

    def part(self, start: int, stop: int) -> "SheetTable":
        return SheetTable(self.header[start:stop], [line[start:stop] for line in self.lines], self.above[start:stop])


def tables_on(page: Page) -> list[SheetTable]:
    rows, tables = page.rows, list[SheetTable]()
    for start, stop in pairwise([*_header_rows(rows), len(rows)]):
        header, lines = rows[start], rows[start + 1 : stop]
        if tables and texts_of(header) == texts_of(tables[-1].header) and _has_any(header, (Role.GAME, Role.DATE)):
            tables[-1].lines.extend(lines)  # the header is repeated, as on each printed page
        else:
            tables.append(SheetTable(header, lines, rows[start - 1] if start else []))
    return [part for table in tables for part in _side_by_side(_with_names_from_above(table))]


def headless_table(page: Page) -> SheetTable:
    """The rows that are a name and then scores, turned so that the names are the header."""
    rows = [row for row in page.rows if numbers_in(row) > 1 and is_a_name(first_text(row))]
    split = [row[0].text.rpartition(" ") for row in rows]
    if all(is_a_number(last) for _, _, last in split) and len({name for name, _, _ in split}) == len(rows):
        rows = [  # as in `Ida 9, 4, 6`
            [row[0]._replace(text=name), row[0]._replace(text=last), *row[1:]]
            for row, (name, _, last) in zip(rows, split, strict=True)
        ]
    filled = [list(column) for column in zip(*rows, strict=True) if any(cell.text for cell in column)]
    return SheetTable(filled[0], filled[1:], []) if filled else SheetTable([], [], [])


def _with_names_from_above(table: SheetTable) -> SheetTable:
    """Join a header of two lines, in which each name stands over headings such as Score and Total."""
    roles = [role_of(cell.text) for cell in table.header]
    figures = [at for at, role in enumerate(roles) if role in (Role.SCORE, Role.SUM, Role.ADJUSTMENT)]
    if len(figures) < 2 or any(map(hole_in, texts_of(table.header))) or not table.above:
        return table
    if sum(is_a_name(table.above[at].text) for at in figures) < 2 or Role.PLAYER in roles[1:]:
        return table
    header, name = [], ""
    for at, (upper, lower) in enumerate(zip(table.above, table.header, strict=True)):
        name = upper.text or name
        header.append(upper._replace(text=f"{name} {lower.text}") if at in figures else lower if lower.text else upper)
    return replace(table, header=header, above=[])


def _side_by_side(table: SheetTable) -> list[SheetTable]:
    """Split tables that share their rows. Another starts where the holes or the names are listed over again."""
    header, starts = table.header, [0]

    def starts_another(at: int) -> bool:
        heading = header[at].text
        if at < starts[-1] + 2 or is_a_name(heading) or hole_in(heading) is not None:
            return False
        before, after = header[max(starts[-1], at - _WIDEST) : at], header[at + 1 : at + _WIDEST]
        texts = [line[at].text for line in table.lines if line[at].text]
        follows_a_gap = header[at].column > header[at - 1].column + 1
        if _holes_in(before):
            lists_names = is_corner(heading) and any(map(is_a_name, texts)) and _holes_in(after[:1])
            return lists_names or (follows_a_gap and _has_any(header[at : at + 2], (Role.PLAYER,)))
        numbers = [number for text in texts if (number := hole_in(text)) is not None]
        counts = len(numbers) > 1 and all(second == first + 1 for first, second in pairwise(numbers))
        lists_holes = counts and (is_corner(heading) or names_a_game(heading)) and _names_in(after) > 1
        has_a_key = follows_a_gap and _has_any(header[at : at + 2], (Role.PLAYER, Role.GAME))
        is_whole = _names_in(before) > 1 and len(before) > _names_in(before)
        return is_whole and (has_a_key or (lists_holes and _counts_holes(table, starts[-1], at)))

    for at in range(1, len(header)):
        if starts_another(at):
            starts.append(at)
    return [table] if len(starts) == 1 else [table.part(*span) for span in pairwise([*starts, len(header)])]


def _counts_holes(table: SheetTable, start: int, stop: int) -> bool:
    """Whether one of these columns already numbers the holes."""
    corners = [at for at in range(start, min(stop, start + _WIDEST)) if not is_a_name(table.header[at].text)]
    return any(hole_in(line[at].text) is not None for line in table.lines[:_LINES_LOOKED_AT] for at in corners)


def _holes_in(cells: Line) -> bool:
    return any(hole_in(cell.text) is not None and not is_a_name(cell.text) for cell in cells)


def _has_any(row: Line, roles: Sequence[Role]) -> bool:
    return any(role_of(cell.text) in roles for cell in row)


def _names_in(cells: Line) -> int:
    return sum(is_a_name(cell.text) for cell in cells)


def _header_rows(rows: list[Line]) -> Iterator[int]:
    """The rows that head a table. Among several rows of words above some numbers, one is chosen."""
    current: Line = []
    words: list[int] = []
    for index, row in enumerate(rows):
        if not numbers_in(row):
            unreadable = sum(is_meant_as_a_score(cell.text) and hole_in(cell.text) is None for cell in row)
            words += [index] if unreadable < 2 else []
            continue
        below = list(takewhile(numbers_in, rows[index : index + _LINES_LOOKED_AT])) if words else []
        worded = _best_header([at for at in words if _may_head(rows, at, below, current)], rows)
        is_data = worded is not None and _has_any(rows[worded], _KEYS) and _heads(rows[worded], below) > 1
        is_numbered = (not is_data or _has_a_corner(row)) and _numbers_the_holes(rows, index, current)
        if (found := index if is_numbered else worded) is not None:
            yield found
            current = rows[found] if is_numbered or numbers_in(row) > 1 or _has_any(rows[found], _KEYS) else []
        words = []


def _may_head(rows: list[Line], index: int, below: Sequence[Line], current: Line) -> bool:
    """Whether a row of words can head the numbers below. In the middle of a table it needs more to go on."""
    row = rows[index]
    if _has_any(row, _KEYS) or _has_a_corner(row):
        return _heads(row, below) > 0 and len(texts_of(row)) > 1
    label = row[next(at for at, cell in enumerate(below[0]) if cell.text)].text
    starts_anew = not label or names_a_game(label) or texts_of(row) == texts_of(current) or _follows_a_gap(rows, index)
    return _heads(row, below) > 1 and (not current or (starts_anew and not _is_labelled(row)))


def _best_header(candidates: list[int], rows: list[Line]) -> int | None:
    def fitness(index: int) -> tuple[bool, bool, int]:
        row = rows[index]
        return _has_a_corner(row) or _has_any(row, (Role.SCORE,)), not _is_labelled(row), index

    return max(candidates, key=fitness, default=None)


def _numbers_the_holes(rows: list[Line], index: int, current: Line) -> bool:
    """Whether a row of bare numbers is a header, and not somebody's scores."""
    row = rows[index]
    numbers = {at: number for at, cell in enumerate(row) if (number := strokes_in(cell.text)) is not None}
    first, different = min(numbers.values()), len(set(numbers.values()))
    counts = different == max(numbers.values()) - first + 1
    if not (counts or _has_a_corner(row)):
        return False
    following = next((line for line in rows[index + 1 : index + 1 + _LINES_LOOKED_AT] if len(texts_of(line)) > 1), [])
    is_plainly_a_header = counts and different > 1 and _has_a_corner(row)
    if not (numbers_in(following) or is_plainly_a_header) or _has_a_corner(following):
        return False
    known = texts_of(current)
    strangers = [text for text in texts_of(row) if not (is_a_number(text) or text in known or names_a_game(text))]
    if _has_a_corner(row) and (different > 1 or first == 1):
        return not current or is_corner(first_text(row)) or not any(map(is_a_name, strangers))
    earlier = [number for cell in current if (number := hole_in(cell.text))]
    starts_well = first in (1, max(earlier, default=0) + 1) and (different > 1 or not row[0].text)
    has_names_below = any(cell.text and not is_a_number(cell.text) for cell in following[: min(numbers)])
    if not (counts and starts_well and has_names_below and any(is_a_number(following[at].text) for at in numbers)):
        return False
    is_apart = bool(earlier) or _follows_a_gap(rows, index) or numbers_in(rows[index - 1]) < 2
    return not current or (is_apart and not _is_labelled(row) and all(map(role_of, strangers)))


def _heads(row: Line, below: Sequence[Line]) -> int:
    """How many different words of a row have a number under them."""
    places = (at for at, cell in enumerate(row) if not is_blank(cell.text) and not _FORMULA.match(cell.text))
    texts = [row[at].text for at in places if any(is_a_number(line[at].text) for line in below)]
    return len(set(texts)) if len(texts) > 2 else len(texts)


def _has_a_corner(row: Line) -> bool:
    return any(len(cell.text) > 2 and is_corner(cell.text) and cell.text[0].isalpha() for cell in row)


def _is_labelled(row: Line) -> bool:
    """Whether a row starts with a label such as Dealer or Total."""
    label = first_text(row)
    return not is_a_name(label) and role_of(label) in (Role.SUM, Role.ADJUSTMENT, Role.OTHER)


def _follows_a_gap(rows: list[Line], index: int) -> bool:
    return not index or rows[index][0].row > rows[index - 1][0].row + 1 or len(texts_of(rows[index - 1])) == 1
