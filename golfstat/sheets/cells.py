"""A CSV, TSV or XLSX file as pages of cells, however it was saved."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from golfstat.common.errors import InputError
from golfstat.common.files import decoded, read_at_most, size_in_words
from golfstat.sheets.words import cleaned, strokes_in

MAX_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 20_000  # that hold something

_MOST_CELLS_PASSED = 2_000_000  # empty ones too
_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_SAVE_AS = "Save the scores as XLSX, CSV or TSV."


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


Line = list[Cell]  # a row, or a column if the page is turned


@dataclass(frozen=True)
class Page:
    title: str  # of a worksheet; empty for a text file
    rows: list[Line]  # equally long, with wholly blank rows and columns left out

    @property
    def columns(self) -> list[Line]:
        return [list(column) for column in zip(*self.rows, strict=True)]


def read_pages(path: Path) -> list[Page]:
    data = read_at_most(path, MAX_BYTES, "score sheet")
    try:
        for start, kind in _OTHER_FORMATS.items():
            if data.startswith(start):
                raise InputError(f"This is {kind}. {_SAVE_AS}")
        return _workbook(data) if data.startswith(b"PK\x03\x04") else [_text_page(decoded(data))]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _text_page(text: str) -> Page:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or text.lstrip()[:14].lower() in ("<!doctype html", "<html>"):
        raise InputError(f"This is not a table of text. {_SAVE_AS}")
    declared = _DECLARED_SEPARATOR.match(text)
    separators = declared[1] if declared else _SEPARATORS
    start = 2 if declared else 1
    text = text[declared.end() :].removeprefix("\n") if declared else text

    def rows(text: str, separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def numbers_with(separator: str) -> int:
        cells = itertools.chain.from_iterable(rows(text[:20_000], separator))
        return sum(strokes_in(cleaned(cell)) is not None for cell in cells)

    try:
        separator = max(separators, key=lambda each: (numbers_with(each), text.count(each)))
        return _page("", enumerate(rows(text, separator), start))
    except csv.Error as error:
        raise InputError(f"This cannot be read as CSV: {error}.") from error


def _workbook(data: bytes) -> list[Page]:
    import openpyxl  # slow to load

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"It unpacks to over {size_in_words(MAX_UNPACKED_BYTES)}, too much for a score sheet.")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=worked_out, keep_links=False)
                for worked_out in (True, False)
            )
            return [
                _page(sheet.title, enumerate(_worksheet_rows(sheet, formulas[sheet.title]), start=1))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one way to fail
        raise InputError(f"This is not an XLSX workbook, or it is damaged. {_SAVE_AS}") from error


def _worksheet_rows(values: Any, formulas: Any) -> Iterator[list[object]]:
    """A worksheet's rows as text. A formula that no spreadsheet has worked out stands for itself."""
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # which some programs get wrong
    for found, typed in zip(values.values, formulas.values, strict=True):
        yield [each if value is None else value for value, each in zip(found, typed, strict=True)]


def _page(title: str, rows: Iterable[tuple[int, Sequence[object]]]) -> Page:
    texts: dict[tuple[int, int], str] = {}
    passed = 0
    for row, values in rows:
        passed += len(values) + 1
        for column, value in enumerate(values[: _MOST_CELLS_PASSED - passed], start=1):
            if value is not None and value != "" and (text := cleaned(str(value))):
                texts[row, column] = text
            if len(texts) > MAX_CELLS:
                break
        if len(texts) > MAX_CELLS or passed > _MOST_CELLS_PASSED:
            raise InputError(f"It has over {MAX_CELLS:,} cells in use, too many for a score sheet.")
    down, across = (sorted({place[axis] for place in texts}) for axis in (0, 1))
    if len(down) * len(across) > 10 * MAX_CELLS:
        raise InputError(f"It spreads over {len(down):,} rows and {len(across):,} columns, too many for a score sheet.")
    return Page(title, [[Cell(texts.get((row, column), ""), row, column) for column in across] for row in down])
