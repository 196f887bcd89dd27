"""A CSV, TSV or workbook as pages of cells, however it was saved."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from golfstat.common.errors import InputError, option
from golfstat.common.files import decoded, read_at_most
from golfstat.sheets.cells import Page, page_of
from golfstat.sheets.words import cleaned, strokes_in
from golfstat.sheets.workbooks import SAVE_AS, is_a_workbook, workbook_pages

MAX_BYTES = 50_000_000

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_OTHER_FORMATS = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture"}


def read_pages(path: Path, encoding: str | None = None) -> list[Page]:
    """The pages of a file. `encoding` is used for a text file that is not Unicode."""
    data = read_at_most(path, MAX_BYTES, "score sheet")
    try:
        for start, kind in _OTHER_FORMATS.items():
            if data.startswith(start):
                raise InputError(f"This is {kind}. {SAVE_AS}")
        if is_a_workbook(data):
            return workbook_pages(data)
        try:
            text, found = decoded(data, encoding)
        except InputError as error:
            raise InputError(f"{error} Or name its {option('encoding')}, such as cp1250 or cp1251.") from error
        is_assumed = not (encoding or found.startswith("utf"))
        return [replace(_text_page(text), assumed_encoding=found if is_assumed else "")]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _text_page(text: str) -> Page:
    text = text.rstrip("\x1a\0")
    if "\0" in text or text.lstrip()[:14].lower() in ("<!doctype html", "<html>"):
        raise InputError(f"This is not a table of text. {SAVE_AS}")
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
        return page_of("", enumerate(rows(text, separator), start))
    except csv.Error as error:
        raise InputError(f"This cannot be read as CSV: {error}.") from error
