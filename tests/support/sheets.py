"""Saving rows as people's programs save them."""

import csv
import io
from pathlib import Path

import openpyxl
import xlwt
from odf import opendocument, table, text


def turned(rows):
    width = max(map(len, rows))
    return list(map(list, zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True)))


def rows_in(typed):
    """Rows from text in which `/` with spaces round it ends a row. Whole numbers become numbers."""
    rows = (row.split(",") for row in typed.split(" / "))
    return [[int(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows]


def saved(rows, name="sheet.csv", separator=",", encoding="utf-8"):
    if not name.endswith(".csv"):
        return saved_workbook({"Sheet": rows}, name)
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    Path(name).write_bytes(written.getvalue().encode(encoding))
    return Path(name)


def saved_workbook(tabs, name):
    {".xlsx": _save_xlsx, ".xls": _save_xls, ".ods": _save_ods}[Path(name).suffix](tabs, name)
    return Path(name)


def _save_xlsx(tabs, name):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(name)


def _save_xls(tabs, name):
    book = xlwt.Workbook()
    for title, rows in tabs.items():
        sheet = book.add_sheet(title)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell)
    book.save(name)


def _save_ods(tabs, name):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in tabs.items():
        sheet = table.Table(name=title)
        for row in rows:
            line = table.TableRow()
            for cell in row:
                kind = {"valuetype": "float", "value": cell} if isinstance(cell, int) else {"valuetype": "string"}
                line.addElement(table.TableCell(**kind))
                line.lastChild.addElement(text.P(text=str(cell)))
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(name)
