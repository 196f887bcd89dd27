"""`Cell` and `Page`: the text of a file or a worksheet, with the place of each cell."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golfstat.common.errors import InputError
from golfstat.sheets.words import cleaned, is_a_number, strokes_in

MAX_CELLS = 3_000_000  # on one page, counting the empty ones among them

_PLUS_A_NUMBER = re.compile(r"=\$?([A-Z]{1,3})\$?(\d{1,7}) ?\+ ?(\d{1,3})")
_NAME_AND_SCORE = re.compile(r"([^:=]*[^\W\d][^:=]*?)(?::|=| [-–—] ) *(?<!\d:)([^:]{1,12})")


class Cell(NamedTuple):
    text: str
    row: int  # from 1, as in a spreadsheet
    column: int

    @property
    def name(self) -> str:
        """The cell's address, such as `B4`."""
        letters, rest = "", self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"


Line = list[Cell]  # a row, or a column of a table that has been turned


@dataclass(frozen=True)
class Page:
    title: str  # of a worksheet; empty for a text file
    rows: list[Line]  # equally long, with wholly blank rows and columns left out
    assumed_encoding: str = ""  # of a text file that is not Unicode


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def refuse_if_too_large(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(f"It spreads over more than {MAX_CELLS:,} cells, which is too many for a score sheet.")


def page_of(title: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Page:
    """A page from rows of text, each with its number."""
    typed: dict[int, Sequence[str]] = {}
    width = 0
    for number, texts in rows:
        if any(texts):
            typed[number] = _with_its_name_apart(texts)
        width = max(width, len(typed.get(number, texts)))
        refuse_if_too_large(max(len(typed), number // 2), max(width, 1))
    grid = {number: [*map(cleaned, texts), *[""] * (width - len(texts))] for number, texts in typed.items()}
    _count_on(grid)
    used = [at for at, column in enumerate(zip(*grid.values(), strict=True)) if any(column)]
    return Page(title, [[Cell(texts[at], row, at + 1) for at in used] for row, texts in grid.items() if any(texts)])


def _count_on(grid: dict[int, list[str]]) -> None:
    """Work out formulas such as `=A2+1`, which number the holes, where no spreadsheet has done so."""
    for texts in grid.values():
        for at, text in enumerate(texts):
            if text.startswith("=") and (formula := _PLUS_A_NUMBER.fullmatch(text)):
                letters, row, step = formula.groups()
                source = grid.get(int(row), [])[column_number(letters) - 1 :][:1]
                if source and (number := strokes_in(source[0])) is not None:
                    texts[at] = str(number + int(step))


def _with_its_name_apart(texts: Sequence[str]) -> Sequence[str]:
    """Split the first cell of a line such as `Ida: 9, 4, 6`."""
    named = _NAME_AND_SCORE.fullmatch(texts[0]) if len(texts) > 1 and is_a_number(texts[1]) else None
    return [*named.groups(), *texts[1:]] if named and is_a_number(named[2]) else texts


def numbers_in(cells: Line) -> int:
    return sum(map(is_a_number, [cell.text for cell in cells]))


def first_text(row: Line) -> str:
    return next((cell.text for cell in row if cell.text), "")


def texts_of(row: Line) -> list[str]:
    return [cell.text.casefold() for cell in row if cell.text]
