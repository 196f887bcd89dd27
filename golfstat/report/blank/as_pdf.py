"""A blank sheet as one page of PDF. Lengths are in millimetres, from the top left."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from numpy.typing import NDArray

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.experiments.blank_sheet import PAPERS, Blank
from golfstat.report.pdf_page import POINT, pdf_of, width_of, wrapped

_MARGIN, _TITLE, _HEADER, _LABELS, _HEADINGS, _GAP = 14, 12, 12, 15, 21, 5
_TALLEST_ROW = 16
_FOOT_SIZE, _FOOT_LINE = 7.5, 3.4
_NAME_SIZES = (12, 11, 10, 9, 8, 7, 6, 5, 4)


def written(blank: Blank) -> bytes:
    return pdf_of(partial(_draw, blank), PAPERS[blank.paper], blank.title)


def _draw(blank: Blank, page: Axes) -> None:
    _refuse_missing_letters(blank)
    width, height = PAPERS[blank.paper]
    page.text(_MARGIN, _MARGIN + 6, blank.title, size=18, weight="bold")
    page.text(width - _MARGIN, _MARGIN + 6, "Date " + "_" * 24, size=10, ha="right")
    foot = list(_foot_lines(blank, width - 2 * _MARGIN - _HEADINGS))
    bottom = _draw_grid(page, blank, width, height - _MARGIN - _FOOT_LINE * len(foot) - _GAP)
    for index, (heading, line) in enumerate(foot, start=1):
        down = bottom + _GAP + index * _FOOT_LINE
        page.text(_MARGIN, down, heading, size=_FOOT_SIZE, weight="bold")
        page.text(_MARGIN + _HEADINGS, down, line, size=_FOOT_SIZE)


def _draw_grid(page: Axes, blank: Blank, width: float, lowest: float) -> float:
    """Draw the grid of scores, and return the height at which it ends."""
    top, labels = _MARGIN + _TITLE, ["Hole", *map(str, blank.holes), "Total"]
    row = min((lowest - top - _HEADER) / (len(labels) - 1), _TALLEST_ROW)
    down = np.array([top, *(top + _HEADER + row * np.arange(len(labels)))])
    across = np.array([_MARGIN, *np.linspace(_MARGIN + _LABELS, width - _MARGIN, len(blank.names) + 1)])
    heavy = {0, *range(1, len(labels), 9), len(labels) - 1, len(labels)}  # round the names, each nine and the total
    page.hlines(
        down, across[0], across[-1], "black", linewidth=[1.2 if at in heavy else 0.4 for at in range(len(down))]
    )
    page.vlines(across, down[0], down[-1], "black", linewidth=[1.2, 1.2, *[0.4] * (len(blank.names) - 1), 1.2])
    for label, middle in zip(labels, _middles(down), strict=True):
        page.text(_middles(across)[0], middle, label, size=11, weight="bold", ha="center", va="center_baseline")
    for name, middle in zip(blank.names, _middles(across)[1:], strict=True):
        size, lines = _fitted(name, across[-1] - across[-2] - 2)
        page.text(middle, top + _HEADER / 2, "\n".join(lines), size=size, weight="bold", ha="center", va="center")
    return float(down[-1])


def _middles(edges: NDArray[np.float64]) -> list[float]:
    return [float(middle) for middle in (edges[:-1] + edges[1:]) / 2]


def _fitted(name: str, width: float) -> tuple[float, list[str]]:
    """The largest type in which a name fits its box. A word is broken only if it would be too small to read."""
    for size in _NAME_SIZES:
        lines = wrapped(name, width, size, "bold", breaking_words=size < 8)
        if len(lines) * size * 1.2 * POINT < _HEADER - 1 and all(
            width_of(line, size, "bold") <= width for line in lines
        ):
            break
    return size, lines


def _foot_lines(blank: Blank, width: float) -> Iterator[tuple[str, str]]:
    for heading, text in blank.foot.items():
        for index, line in enumerate(wrapped(text, width, _FOOT_SIZE, "normal")):
            yield "" if index else heading, line


def _refuse_missing_letters(blank: Blank) -> None:
    letters = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    for name in blank.names:
        if any(ord(letter) not in letters for letter in name):
            raise InputError(f"The PDF's font lacks a letter of {quoted(name)}. Use --out sheet.html, and print that.")
