"""Finding the tables on a page. A table is a line of headings and the lines under it."""

from dataclasses import dataclass, replace
from itertools import pairwise

from golfstat.sheets.cells import Cell, Line, Page
from golfstat.sheets.headers import LINES_LOOKED_AT, header_rows
from golfstat.sheets.headings import Role, is_a_name, is_corner, role_of
from golfstat.sheets.lines import first_text, has_any, names_in, numbers_in, texts_of
from golfstat.sheets.words import hole_in, names_a_game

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
    for start, stop in pairwise([*header_rows(rows), len(rows)]):
        header, lines = rows[start], rows[start + 1 : stop]
        if tables and texts_of(header) == texts_of(tables[-1].header) and has_any(header, (Role.GAME, Role.DATE)):
            tables[-1].lines.extend(lines)  # the header is repeated, as on each printed page
        else:
            tables.append(SheetTable(header, lines, rows[start - 1] if start else []))
    return [part for table in tables for part in _side_by_side(_with_names_from_above(table))]


def headless_table(page: Page) -> SheetTable:
    """The rows that are a name and then scores, turned so that the names are the header."""
    rows = [row for row in page.rows if numbers_in(row) > 1 and is_a_name(first_text(row))]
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
            return lists_names or (follows_a_gap and has_any(header[at : at + 2], (Role.PLAYER,)))
        numbers = [number for text in texts if (number := hole_in(text)) is not None]
        counts = len(numbers) > 1 and all(second == first + 1 for first, second in pairwise(numbers))
        lists_holes = counts and (is_corner(heading) or names_a_game(heading)) and names_in(after) > 1
        has_a_key = follows_a_gap and has_any(header[at : at + 2], (Role.PLAYER, Role.GAME))
        is_whole = names_in(before) > 1 and len(before) > names_in(before)
        return is_whole and (has_a_key or (lists_holes and _counts_holes(table, starts[-1], at)))

    for at in range(1, len(header)):
        if starts_another(at):
            starts.append(at)
    return [table] if len(starts) == 1 else [table.part(*span) for span in pairwise([*starts, len(header)])]


def _counts_holes(table: SheetTable, start: int, stop: int) -> bool:
    """Whether one of these columns already numbers the holes."""
    corners = [at for at in range(start, min(stop, start + _WIDEST)) if not is_a_name(table.header[at].text)]
    return any(hole_in(line[at].text) is not None for line in table.lines[:LINES_LOOKED_AT] for at in corners)


def _holes_in(cells: Line) -> bool:
    return any(hole_in(cell.text) is not None and not is_a_name(cell.text) for cell in cells)
