"""A blank sheet as a workbook that adds up its own totals."""

import io
import math

from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from golfstat.sheets.blank import Blank

_SHADE, _FONT = "EEEEEE", "Calibri"
_LINE = Side(style="thin")
_RULED = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_WIDTH = 92  # in letters, of all the columns
_LABEL_WIDTH = 8


def blank_xlsx(blank: Blank) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, book.properties.creator, book.properties.title = "Scores", "golfstat", blank.title
    sheet.append(["Hole", *blank.typed_names])
    for cell in sheet[1]:
        cell.data_type, cell.quotePrefix = "s", str(cell.value)[0] in "=+-@"  # a name is never a formula
    for hole in blank.holes:
        sheet.append([hole])
    _add_totals(sheet, len(blank.names))
    _rule(sheet, len(blank.names))
    _add_foot(sheet, blank)
    _fit_one_page(sheet, blank)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_totals(sheet: Worksheet, players: int) -> None:
    last, letters = sheet.max_row, [get_column_letter(column) for column in range(2, players + 2)]
    sheet.append(["Total", *(f"=SUM({letter}2:{letter}{last})" for letter in letters)])
    unseen = DifferentialStyle(font=Font(color=_SHADE))  # hides a total of 0, so that a printed cell is blank
    unused = Rule("expression", formula=[f"COUNT(B2:B{last})=0"], dxf=unseen)
    sheet.conditional_formatting.add(f"B{last + 1}:{letters[-1]}{last + 1}", unused)


def _rule(sheet: Worksheet, players: int) -> None:
    for number, row in enumerate(sheet.iter_rows(), start=1):
        sheet.row_dimensions[number].height = 40 if number == 1 else 24
        for cell in row:
            is_heading = number in (1, sheet.max_row) or cell.column == 1
            is_a_long_name = number == 1 and len(str(cell.value)) * players > _WIDTH - _LABEL_WIDTH - players
            cell.border, cell.font = _RULED, Font(_FONT, bold=is_heading, size=9 if is_a_long_name else 12)
            cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
            cell.fill = PatternFill("solid", fgColor=_SHADE) if is_heading else PatternFill()
    for column, width in enumerate([_LABEL_WIDTH, *[(_WIDTH - _LABEL_WIDTH) / players] * players], start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "B2"


def _add_foot(sheet: Worksheet, blank: Blank) -> None:
    for row, line in enumerate(blank.foot_lines, start=sheet.max_row + 2):
        cell = sheet.cell(row, 1, line)
        cell.font, cell.alignment = Font(_FONT, size=9), Alignment(vertical="top", wrap_text=True)
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(blank.names) + 1)
        sheet.row_dimensions[row].height = 2 + 12 * math.ceil(len(line) / (1.1 * _WIDTH))


def _fit_one_page(sheet: Worksheet, blank: Blank) -> None:
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.paperSize = int(sheet.PAPERSIZE_A4 if blank.paper == "a4" else sheet.PAPERSIZE_LETTER)
    sheet.page_setup.fitToWidth = sheet.page_setup.fitToHeight = 1
