"""A guide as one page of PDF. The type shrinks until everything fits."""

import math
from typing import Any

import numpy as np

from golfstat.guides.page import GuidePage, PrintedTip
from golfstat.guides.pictures import ACCENT, CARD_BACK, CARD_HEIGHT, CARD_WIDTH, Drawing
from golfstat.report.parts import TextTable
from golfstat.report.pdf import PdfPage

_MARGIN, _GAP, _WORTH_WIDTH = 13, 2.2, 21
_TITLE, _ANSWER, _BODY, _NOTE, _FOOT = 18, 11.5, 9.5, 7.5, 7
_FAINT, _RULE = "#555555", "#cccccc"


def as_pdf(guide: GuidePage, paper: str) -> bytes:
    scale = 1.1
    while (page := _GuidePdf(guide, paper, scale)).y > page.h - _MARGIN:
        page.abandon()
        scale *= min(math.sqrt((page.h - _MARGIN) / page.y), 0.98)
    return bytes(page.output())


class _GuidePdf(PdfPage):
    def __init__(self, guide: GuidePage, paper: str, scale: float) -> None:
        super().__init__(paper, guide.title, _MARGIN)
        self.scale, self.gap, middle = scale, _GAP * scale, self.w / 2
        self.say(guide.title, _TITLE, "B", gap=1)
        self.say(guide.answer, _ANSWER, "B", ACCENT, gap=1)
        self.say(guide.guide.instructions, _BODY)
        self.say("Worth, in strokes", _NOTE, colour=_FAINT, align="R")
        room = max((tip.drawing.width * scale + 2 * self.gap for tip in guide.tips if tip.drawing), default=0)
        for tip in guide.tips:
            self.tip(tip, room)
        top = self.rule()
        bottoms = [self.figures(guide.luck_and_skill, top, _MARGIN, middle + 2)]
        bottoms += [self.figures(guide.chances, top, middle + 10, self.w - _MARGIN)] if guide.chances else []
        self.set_y(max(bottoms) + self.gap)
        self.say("How long it takes", _BODY, "B")
        self.say(guide.length, _BODY, gap=0.5)
        self.rule()
        for small_print in (guide.rules, guide.method, f"Made by: {guide.command}", guide.guide.strategy.label):
            self.say(small_print, _FOOT, colour=_FAINT, gap=0.3)

    def say(self, text: str, size: float, style: str = "", colour: str = "#000000", gap: float = 0, **how: Any) -> None:
        self.use(size * self.scale, style, colour)
        self.paragraph(text.replace(" ±", "\N{NO-BREAK SPACE}±"), **how)
        self.y += gap * self.gap

    def rule(self) -> float:
        """Draw a line across the page, and return the height below it."""
        with self.local_context(draw_color=_RULE, line_width=0.2):
            self.line(_MARGIN, self.y + self.gap / 2, self.w - _MARGIN, self.y + self.gap / 2)
        self.set_y(self.y + self.gap)
        return self.y

    def tip(self, tip: PrintedTip, picture_room: float) -> None:
        top, pictures_end = self.rule(), self.w - _MARGIN - _WORTH_WIDTH * self.scale
        self.say(tip.worth, _BODY, align="R")
        self.set_y(top)
        self.say(tip.heading, _BODY, "B")
        self.say(tip.text, _BODY, width=pictures_end - picture_room - _MARGIN)
        if drawing := tip.drawing:
            bottom = max(self.y, top + drawing.height * self.scale + self.gap / 2)
            self.picture(drawing, pictures_end - self.gap - drawing.width * self.scale, top + self.gap / 4)
            self.set_y(bottom)

    def picture(self, drawing: Drawing, left: float, top: float) -> None:
        width, height = CARD_WIDTH * self.scale, CARD_HEIGHT * self.scale
        for shape in drawing.shapes:
            self.set_xy(left + shape.left * self.scale, top + shape.top * self.scale)
            if shape.is_card:
                edge, thickness = (ACCENT, 0.55) if shape.is_marked else (_FAINT, 0.15)
                with self.local_context(
                    draw_color=edge, line_width=thickness, fill_color="#ffffff" if shape.label else CARD_BACK
                ):
                    self.rect(self.x, self.y, width, height, "DF", round_corners=True, corner_radius=0.6)
            self.use((_NOTE if shape.is_card else _BODY) * self.scale * min(2 / max(len(shape.label), 1), 1))
            self.cell(width, height, shape.label, align="C")

    def figures(self, table: TextTable, top: float, left: float, right: float) -> float:
        """Draw a table between two edges, and return the height at which it ends."""
        self.set_xy(left, top + self.gap)
        self.say(table.title, _BODY, "B", gap=0.3)
        self.use((_BODY - 1) * self.scale)
        rows = [table.header, *table.rows]
        widths = np.array([max(map(self.get_string_width, cells)) for cells in zip(*rows, strict=True)])
        widths[1:] += (right - left - widths.sum()) / (len(widths) - 1)
        for index, row in enumerate(rows):
            self.set_text_color("#000000" if index else _FAINT)
            for column, (text, width) in enumerate(zip(row, widths, strict=True)):
                self.cell(width, 1.28 * self.font_size, text, align="R" if column else "L")
            self.set_xy(left, self.y + 1.28 * self.font_size)
        self.y += self.gap / 2
        self.say(table.note, _NOTE, colour=_FAINT, width=right - left)
        return self.y
