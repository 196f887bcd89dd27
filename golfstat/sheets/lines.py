"""Simple questions about a line of cells."""

from collections.abc import Sequence

from golfstat.sheets.cells import Line
from golfstat.sheets.headings import Role, is_a_name, role_of
from golfstat.sheets.words import is_a_number


def numbers_in(cells: Line) -> int:
    return sum(is_a_number(cell.text) for cell in cells)


def names_in(cells: Line) -> int:
    return sum(is_a_name(cell.text) for cell in cells)


def has_any(row: Line, roles: Sequence[Role]) -> bool:
    return any(role_of(cell.text) in roles for cell in row)


def first_text(row: Line) -> str:
    return next((cell.text for cell in row if cell.text), "")


def texts_of(row: Line) -> list[str]:
    return [cell.text.casefold() for cell in row if cell.text]
