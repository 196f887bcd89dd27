"""A blank sheet as one page of PDF."""

import itertools
from typing import cast

import numpy as np
from fpdf.fonts import TTFFont

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.report.pdf import PdfPage
from golfstat.sheets.blank import Blank

_MARGIN, _TITLE, _HEADER, _LABELS, _HEADINGS, _GAP = 14, 12, 12, 15, 21, 5
_TALLEST_ROW, _FOOT_SIZE = 16, 7.5
_HEAVY, _LIGHT = 0.42, 0.14


def blank_pdf(blank: Blank) -> bytes:
    page = PdfPage(blank.paper, blank.title, _MARGIN)
    page.set_text_shaping(True)  # a name may run from right to left
    page.use(18, "B")
    for name in (
        name for name in blank.names if not set(map(ord, name)) <= cast(TTFFont, page.current_font).cmap.keys()
    ):
        raise InputError(f"The PDF's font lacks a letter of {quoted(name)}. Use --out sheet.html, and print that.")
    page.cell(text=blank.title)
    page.use(10)
    page.cell(0, 8, "Date " + "_" * 24, align="R")
    page.use(_FOOT_SIZE)
    foot = 1.28 * page.font_size * sum(len(page.lines_of(text, page.epw - _HEADINGS)) for text in blank.foot.values())
    page.set_y(_draw_grid(page, blank, page.h - _MARGIN - foot - _GAP) + _GAP)
    for heading, text in blank.foot.items():
        page.use(_FOOT_SIZE, "B")
        page.cell(_HEADINGS, 1.28 * page.font_size, heading)
        page.use(_FOOT_SIZE)
        page.paragraph(text)
        page.set_x(_MARGIN)
    return bytes(page.output())


def _draw_grid(page: PdfPage, blank: Blank, lowest: float) -> float:
    """Draw the grid of scores, and return the height at which it ends."""
    top, labels = _MARGIN + _TITLE, ["Hole", *map(str, blank.holes), "Total"]
    row = min((lowest - top - _HEADER) / (len(labels) - 1), _TALLEST_ROW)
    down = [top, *(top + _HEADER + row * index for index in range(len(labels)))]
    across = [_MARGIN, *np.linspace(_MARGIN + _LABELS, page.w - _MARGIN, len(blank.names) + 1)]
    for index, y in enumerate(down):  # the names, each nine holes and the total are ruled off
        page.set_line_width(_HEAVY if index % 9 == 1 or index in (0, len(labels) - 1, len(labels)) else _LIGHT)
        page.line(across[0], y, across[-1], y)
    for index, x in enumerate(across):
        page.set_line_width(_HEAVY if index in (0, 1, len(across) - 1) else _LIGHT)
        page.line(x, top, x, down[-1])
    page.use(11, "B")
    for label, (above, below) in zip(labels, itertools.pairwise(down), strict=True):
        page.set_xy(_MARGIN, above)
        page.cell(_LABELS, below - above, label, align="C")
    for name, (left, right) in zip(blank.names, itertools.pairwise(across[1:]), strict=True):
        page.set_xy(left + 1, top + (_HEADER - _fit(page, name, right - left - 2)) / 2)
        page.paragraph(name, right - left - 2, "C")
    return down[-1]


def _fit(page: PdfPage, name: str, width: float) -> float:
    """Use the largest type in which a name fits its box, and return its height. Only small type breaks a word."""
    for size in range(12, 3, -1):
        page.use(size, "B")
        height = 1.28 * page.font_size * len(page.lines_of(name, width))
        if height < _HEADER - 1 and (size < 8 or all(page.get_string_width(word) < width for word in name.split())):
            break
    return height
