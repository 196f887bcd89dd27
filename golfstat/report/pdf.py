"""One page of PDF. Lengths are in millimetres, from the top left, and type sizes in points."""

from datetime import UTC, datetime
from pathlib import Path
from typing import cast

import matplotlib.style
from fpdf import FPDF
from fpdf.enums import XPos, YPos
from fpdf.fonts import TTFFont

from golfstat.report.parts import PAPERS

_FONTS = {"": "DejaVuSans.ttf", "B": "DejaVuSans-Bold.ttf"}  # they come with matplotlib
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same page is always the same file


class PdfPage(FPDF):
    def __init__(self, paper: str, title: str, margin: float) -> None:
        super().__init__(format=PAPERS[paper])
        for style, file in _FONTS.items():
            self.add_font("DejaVu", style, Path(matplotlib.get_data_path(), "fonts", "ttf", file))
        self.set_title(title)
        self.set_creator("golfstat")
        self.set_creation_date(_UNDATED)
        self.set_margin(margin)
        self.set_auto_page_break(False)
        self.c_margin = 0
        self.add_page()

    def abandon(self) -> None:
        """Close the fonts' files, as writing the page out would."""
        for font in self.fonts.values():
            if isinstance(font, TTFFont):
                font.close()

    def use(self, size: float, style: str = "", colour: str = "#000000") -> None:
        self.set_font("DejaVu", style, size)
        self.set_text_color(colour)

    def paragraph(self, text: str, width: float = 0, align: str = "L") -> None:
        """Write from where the pen is, by default up to the right margin, and move it below the text."""
        self.multi_cell(width, 1.28 * self.font_size, text, align=align, new_x=XPos.LEFT, new_y=YPos.NEXT)

    def lines_of(self, text: str, width: float) -> list[str]:
        return cast(list[str], self.multi_cell(width, text=text, dry_run=True, output="LINES"))
