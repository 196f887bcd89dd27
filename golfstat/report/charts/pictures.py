"""Charts as pictures: a panel to inline in HTML, or a whole chart as a file that stands alone."""

import functools
import io
import logging
import math
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from golfstat.report.charts.drawing import FAINT, INK, Look, draw, height_of
from golfstat.report.charts.model import Chart, Panel

# Sizes are in inches. At about these widths a panel's text reads well on a phone.
_PANEL_WIDTH, _LONE_PANEL_WIDTH = 3.5, 4.5
_NARROWEST_FILE = 6
_MARGIN = 0.1
_PANELS_ACROSS = 3
_FIRST_GUESS = (0.25, 0.15, 0.7, 0.75)  # where a panel's axes lie until its labels have been measured
_LETTERS_AN_INCH_AT_1_POINT = 130

_UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
    "png": {},
}
_STYLE = {
    "font.size": 9,
    "text.parse_math": False,  # a $ in an arm's name is a $
    "text.color": INK,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # so that the text can be searched
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": FAINT,
    "axes.labelsize": 8.5,
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
    "grid.color": "#E6E6E6",
    "lines.linewidth": 1.4,
    "legend.frameon": False,
}

_USUAL = "DejaVu Sans"  # comes with matplotlib

# It would print a line for each font or weight that it lacks. Only missing letters matter, and those are told of once.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


def inline_svg(chart: Chart, panel: Panel, looks: Mapping[str, Look], salt: str) -> str:
    """The inside of an <svg> element, from its viewBox on. `salt` keeps its ids apart from other panels'."""
    with _styled(chart, salt):
        figure = Figure(figsize=(_LONE_PANEL_WIDTH if len(chart.panels) == 1 else _PANEL_WIDTH, height_of(panel)))
        axes = figure.add_axes(_FIRST_GUESS)
        draw(axes, panel, chart, looks)
        _fit(axes, figure)
        svg = _saved(figure, "svg").decode()
    body = svg[svg.index("viewBox=") :]
    body = re.sub(r'(?<=<g) id="[^"]*"|<style.*?</style>|(?<=>)\s+(?=<)', "", body, flags=re.DOTALL)
    return re.sub(r'^(viewBox="[^"]*")[^>]*', r"\1", body)


def picture(chart: Chart, looks: Mapping[str, Look], source: str, file_format: str) -> bytes:
    """The chart with its title and subtitle, and `source` to say where the figures come from."""
    across = min(len(chart.panels), _PANELS_ACROSS)
    down, width = math.ceil(len(chart.panels) / across), max(across * _PANEL_WIDTH, _NARROWEST_FILE)
    title = _TextBlock(chart.title, width, size=12, weight="bold")
    subtitle = _TextBlock(chart.subtitle, width, size=9, color=FAINT)
    source_line = _TextBlock(source, width, size=7.5, color=FAINT)
    legend_columns = max(1, min(len(looks), int(width * 13 / (max(map(len, looks)) + 6))))
    legend = 0.25 * math.ceil(len(looks) / legend_columns) if chart.needs_legend else 0
    head, foot = _MARGIN + title.height + subtitle.height + legend, source_line.height + _MARGIN
    body = down * (max(map(height_of, chart.panels)) + 0.2)
    height = head + body + foot
    with _styled(chart, chart.name):
        figure = Figure(figsize=(width, height))
        title.draw(figure, height - _MARGIN)
        subtitle.draw(figure, height - _MARGIN - title.height)
        source_line.draw(figure, source_line.height + _MARGIN / 2)
        if chart.needs_legend:
            marks = [Line2D([], [], color=colour, marker=mark, linestyle="none") for colour, mark in looks.values()]
            figure.legend(marks, list(looks), loc=(0, 1 - head / height), ncols=legend_columns)
        grid = figure.add_gridspec(down, across)
        for index, panel in enumerate(chart.panels):
            draw(figure.add_subplot(grid[divmod(index, across)]), panel, chart, looks)
        ConstrainedLayoutEngine(rect=(0, foot / height, 1, body / height), w_pad=0.07).execute(figure)
        return _saved(figure, file_format)


def missing_letters(charts: Iterable[Chart]) -> str:
    """The letters in some charts that no installed font can draw."""
    return fonts_for("".join(map(_text_of, charts)))[1]


class _TextBlock:
    """Text wrapped to the width of a figure."""

    def __init__(self, text: str, width: float, size: float, **style: Any) -> None:
        letters = (width - 2 * _MARGIN) * _LETTERS_AN_INCH_AT_1_POINT / size / (1.12 if "weight" in style else 1)
        self._lines = textwrap.wrap(text, int(letters))
        self._style: dict[str, Any] = style | {"size": size}
        self.height = len(self._lines) * 1.25 * size / 72 + 0.05

    def draw(self, figure: Figure, top: float) -> None:
        width, height = figure.get_size_inches()
        figure.text(_MARGIN / width, top / height, "\n".join(self._lines), va="top", **self._style)


def _text_of(chart: Chart) -> str:
    names = (f"{point.series}{point.at}{point.group}" for panel in chart.panels for point in panel.points)
    return "".join([chart.title, chart.subtitle, *(panel.title + panel.at_title for panel in chart.panels), *names])


@contextmanager
def _styled(chart: Chart, salt: str) -> Iterator[None]:
    own = {"svg.hashsalt": salt, "font.family": [*fonts_for(_text_of(chart))[0], "sans-serif"]}
    with matplotlib.style.context(["default", _STYLE | own]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `missing_letters` tells of these
        yield


def _fit(axes: Axes, figure: Figure) -> None:
    """Let the axes fill what their labels leave of the figure. This takes half the time of a layout engine."""
    inner, outer = axes.get_window_extent(), axes.get_tightbbox() or axes.get_window_extent()
    pad = _MARGIN / 2 * figure.dpi
    corners = figure.bbox.get_points() + inner.get_points() - outer.get_points() + [[pad], [-pad]]
    axes.set_position(Bbox(corners).transformed(figure.transFigure.inverted()))


def _saved(figure: Figure, file_format: str) -> bytes:
    """The figure as a file, which is the same every time."""
    for axes in figure.axes:  # the layout's last digits vary, and SVG ids are hashes of them
        axes.set_position(Bbox(axes.get_position().get_points().round(4)))
    file = io.BytesIO()
    figure.savefig(file, format=file_format, dpi=200, metadata=_UNDATED[file_format])
    return file.getvalue()


def fonts_for(text: str) -> tuple[list[str], str]:
    """The font families that draw a user's text, in any script, and any of its letters that no installed font has."""
    families, missing = [_USUAL], _lacking(_USUAL, text)
    # The Last Resort font has every letter, but only as a box.
    installed = sorted({font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name})
    for family in installed:
        if missing and (still_missing := _lacking(family, missing)) != missing:
            families, missing = [*families, family], still_missing
    return families, missing


def _lacking(family: str, text: str) -> str:
    letters = (letter for letter in dict.fromkeys(text) if letter.isprintable())
    return "".join(letter for letter in letters if ord(letter) not in _letters_of(family))


@functools.cache
def _letters_of(family: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError, ValueError):  # a font may have been removed, or be of a kind that cannot load
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        return frozenset(font_manager.get_font(path).get_charmap())
    return frozenset()
