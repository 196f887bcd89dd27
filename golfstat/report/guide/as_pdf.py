"""A guide as one page of PDF. Lengths are in millimetres, and the type shrinks until everything fits."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from golfstat.experiments.blank_sheet import PAPERS
from golfstat.report.guide.page import Page, PrintedTip
from golfstat.report.guide.pictures import ACCENT, CARD_BACK, CARD_HEIGHT, CARD_WIDTH, Drawing
from golfstat.report.pdf_page import POINT, pdf_of, width_of, wrapped
from golfstat.report.text_table import TextTable

_MARGIN, _GAP, _WORTH_WIDTH = 13, 2.2, 21
_TITLE, _ANSWER, _BODY, _NOTE, _FOOT = 18, 11.5, 9.5, 7.5, 7
_LINE = 1.28 * POINT
_FAINT, _RULE = "#555555", "#cccccc"


def written(page: Page, paper: str) -> bytes:
    return pdf_of(partial(_draw_to_fit, page, *PAPERS[paper]), PAPERS[paper], page.title)


def _draw_to_fit(page: Page, width: float, height: float, axes: Axes) -> None:
    for scale in 1.1 * 0.97 ** np.arange(30):
        if _Layout(axes, width, float(scale)).draw(page) <= height - _MARGIN:
            return
        for artist in [*axes.texts, *axes.patches, *axes.lines]:
            artist.remove()


class _Layout:
    """Each method draws from the height `top` down, and returns the height at which it ends."""

    def __init__(self, axes: Axes, width: float, scale: float) -> None:
        self.axes, self.scale, self.left, self.right = axes, scale, _MARGIN, width - _MARGIN
        self.gap = _GAP * scale

    def draw(self, page: Page) -> float:
        top = self.paragraph(page.title, _MARGIN - 1, _TITLE, weight="bold") + self.gap
        top = self.paragraph(page.answer, top, _ANSWER, weight="bold", colour=ACCENT) + self.gap
        top = self.paragraph(page.guide.instructions, top, _BODY)
        self.text("Worth, in strokes", self.right, top, _NOTE, colour=_FAINT, align="right")
        top += _NOTE * self.scale * _LINE
        room = max((tip.drawing.width * self.scale + 2 * self.gap for tip in page.tips if tip.drawing), default=0)
        for tip in page.tips:
            top = self.tip(tip, self.rule(top), room)
        top, middle = self.rule(top) + self.gap, (self.left + self.right) / 2
        luck = self.table(page.luck_and_skill, top, self.left, middle + 2)
        top = max(luck, self.table(page.chances, top, middle + 10, self.right) if page.chances else top) + self.gap
        top = self.paragraph("How long it takes", top, _BODY, weight="bold")
        top = self.rule(self.paragraph(page.length, top, _BODY) + self.gap / 2)
        for small_print in (page.rules, page.method, f"Made by: {page.command}", page.guide.strategy.label):
            top = self.paragraph(small_print, top, _FOOT, colour=_FAINT) + self.gap / 3
        return top

    def text(
        self,
        text: str,
        left: float,
        top: float,
        size: float,
        weight: str = "normal",
        colour: str = "k",
        align: str = "left",
    ) -> float:
        size *= self.scale
        self.axes.text(left, top + size * POINT, text, size=size, weight=weight, color=colour, ha=align)
        return top + size * _LINE

    def paragraph(
        self,
        text: str,
        top: float,
        size: float,
        between: tuple[float, float] | None = None,
        weight: str = "normal",
        colour: str = "k",
    ) -> float:
        left, right = between or (self.left, self.right)
        unbroken = text.replace(" ±", "\N{NO-BREAK SPACE}±")
        for line in wrapped(unbroken, right - left, size * self.scale, weight, breaking_words=True):
            top = self.text(line, left, top, size, weight, colour)
        return top

    def rule(self, top: float) -> float:
        self.axes.plot([self.left, self.right], [top + self.gap / 2] * 2, color=_RULE, linewidth=0.6)
        return top + self.gap

    def tip(self, tip: PrintedTip, top: float, picture_room: float) -> float:
        pictures_end = self.right - _WORTH_WIDTH * self.scale
        self.text(tip.worth, self.right, top, _BODY, align="right")
        below = self.text(tip.heading, self.left, top, _BODY, weight="bold")
        bottom = self.paragraph(tip.text, below, _BODY, (self.left, pictures_end - picture_room))
        if not tip.drawing:
            return bottom
        self.picture(tip.drawing, pictures_end - self.gap - tip.drawing.width * self.scale, top + self.gap / 4)
        return max(bottom, top + tip.drawing.height * self.scale + self.gap / 2)

    def picture(self, drawing: Drawing, left: float, top: float) -> None:
        width, height = CARD_WIDTH * self.scale, CARD_HEIGHT * self.scale
        for shape in drawing.shapes:
            across, down = left + shape.left * self.scale, top + shape.top * self.scale
            if shape.is_card:
                card = FancyBboxPatch((across, down), width, height, "round,pad=0,rounding_size=0.6")
                card.set(facecolor="white" if shape.label else CARD_BACK, linewidth=1.6 if shape.is_marked else 0.4)
                card.set(edgecolor=ACCENT if shape.is_marked else _FAINT)
                self.axes.add_patch(card)
            size = (_NOTE if shape.is_card else _BODY) * self.scale * min(2 / max(len(shape.label), 1), 1)
            self.axes.text(
                across + width / 2, down + height / 2, shape.label, size=size, ha="center", va="center_baseline"
            )

    def table(self, table: TextTable, top: float, left: float, right: float) -> float:
        top = self.text(table.title, left, top, _BODY, weight="bold") + self.gap / 3
        rows, size = [table.header, *table.rows], _BODY - 1
        widths = np.array(
            [max(width_of(cell, size * self.scale) for cell in cells) for cells in zip(*rows, strict=True)]
        )
        ends = left + widths.cumsum() + np.linspace(0, right - left - widths.sum(), len(widths))
        for index, (label, *cells) in enumerate(rows):
            colour = "k" if index else _FAINT
            for cell, end in zip(cells, ends[1:], strict=True):
                self.text(cell, end, top, size, colour=colour, align="right")
            top = self.text(label, left, top, size, colour=colour)
        return self.paragraph(table.note, top + self.gap / 2, _NOTE, (left, right), colour=_FAINT)
