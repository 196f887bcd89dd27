"""The visible worksheets of an XLSX, XLS or ODS workbook, as pages of cells."""

import io
import re
import warnings
import zipfile
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from golfstat.common.errors import InputError
from golfstat.common.files import size_in_words
from golfstat.sheets.cells import Page, column_number, page_of, refuse_if_too_large

MAX_UNPACKED_BYTES = 300_000_000
SAVE_AS = "Save the scores as XLSX, ODS or CSV."

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def is_a_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_pages(data: bytes) -> list[Page]:
    try:
        formulas = _formulas(data) if data.startswith(_ZIP) and _inspect(data) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _page(book.get_sheet_by_name(sheet.name, load_merged_cells=False), formulas.get(sheet.name, {}))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (InputError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise InputError("This workbook has a password. Save a copy without one.") from error
    except BaseException as error:  # a damaged file can raise nearly anything, and a Rust panic is no Exception
        raise InputError(f"This is not a workbook, or it is damaged. {SAVE_AS}") from error


def _inspect(data: bytes) -> bool:
    """Refuse a zipped workbook that would not fit in memory. Returns whether it has formulas with no value."""
    has_bare_formulas = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"It unpacks to over {size_in_words(MAX_UNPACKED_BYTES)}, too much for a score sheet.")
        for name in (name for name in archive.namelist() if "worksheets/" in name and name.endswith(".xml")):
            xml, columns, rows = archive.read(name), set(), 0
            for cell in _FILLED_CELL.finditer(xml):
                columns.add(cell[1].decode())
                rows = max(rows, int(cell[2]))
            refuse_if_too_large(rows, max(map(column_number, columns), default=0))
            has_bare_formulas |= bool(_FORMULA_WITHOUT_VALUE.search(xml))
    return has_bare_formulas


def _formulas(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """An XLSX workbook's formulas, by worksheet, row and column. calamine gives only their values."""
    import openpyxl  # slow to load

    with warnings.catch_warnings(action="ignore"):
        sheets: list[Any] = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs write them wrongly
        return {
            sheet.title: {
                (cell.row, cell.column): str(cell.value) for row in sheet.rows for cell in row if cell.data_type == "f"
            }
            for sheet in sheets
        }


def _page(sheet: Any, formulas: dict[tuple[int, int], str]) -> Page:
    """A worksheet as text. A formula that no spreadsheet has worked out stands for itself."""
    refuse_if_too_large(sheet.total_height, sheet.total_width)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {number: list(map(_as_text, row)) for number, row in enumerate(values, start=1)}
    for (row, column), formula in formulas.items():
        texts = rows.setdefault(row, [])
        texts += [""] * (column - len(texts))
        texts[column - 1] = texts[column - 1] or formula
    return page_of(sheet.name, sorted(rows.items()))


def _as_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
