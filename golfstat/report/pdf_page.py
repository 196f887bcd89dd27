"""One page of PDF, drawn with matplotlib. Lengths are in millimetres, from the top left, and type sizes in points."""

import functools
import io
import textwrap
from collections.abc import Callable

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

POINT = 25.4 / 72

_STYLE = {"text.parse_math": False, "pdf.fonttype": 42}  # prints $ as typed, and keeps the text searchable


def pdf_of(draw: Callable[[Axes], object], paper: tuple[float, float], title: str) -> bytes:
    (width, height), file = paper, io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(width / 25.4, height / 25.4))
        draw(figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), frameon=False, xticks=[], yticks=[]))
        figure.savefig(file, format="pdf", metadata={"Title": title, "Creator": "golfstat", "CreationDate": None})
    return file.getvalue()


def wrapped(text: str, width: float, size: float, weight: str = "normal", breaking_words: bool = False) -> list[str]:
    for letters in range(min(len(text), round(2.2 * width / (size * POINT))), 0, -1):
        lines = textwrap.wrap(text, letters, break_long_words=breaking_words)
        if all(width_of(line, size, weight) <= width for line in lines):
            return lines
    return [text]


def width_of(text: str, size: float, weight: str = "normal") -> float:
    """The sum of its letters' widths. That leaves out kerning, but is far quicker than laying the text out."""
    return size * sum(_width_at_one_point(letter, weight) for letter in text)


@functools.cache
def _width_at_one_point(letter: str, weight: str) -> float:
    """A letter is measured between two bars, so that the space on each side of it counts."""
    font = FontProperties(size=1, weight=weight)
    bars, both = (text_to_path.get_text_width_height_descent(text, font, False)[0] for text in ("||", f"|{letter}|"))
    return (both - bars) * POINT
