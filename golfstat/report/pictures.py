"""Charts as pictures: a panel to inline in HTML, or a whole chart as a file that stands alone."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from golfstat.report.chart import Chart, Panel
from golfstat.report.drawing import FAINT, INK, Look, draw, height_of, needs_legend

_PANEL_WIDTH = 3.3  # inches: at about this size its text reads well on a phone
_LONE_PANEL_WIDTH = 4.3
_PANELS_ACROSS = 3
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
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#E6E6E6",
    "lines.linewidth": 1.3,
    "legend.frameon": False,
}


def inline_svg(chart: Chart, panel: Panel, looks: Mapping[str, Look], salt: str) -> str:
    """The inside of an <svg> element, after its viewBox. `salt` keeps its ids apart from other panels'."""
    alone = len(chart.panels) == 1
    with _styled(salt):
        size = (_LONE_PANEL_WIDTH if alone else _PANEL_WIDTH, height_of(panel) + 0.3 * alone)
        figure = Figure(figsize=size)
        draw(figure.subplots(), panel, chart, looks)
        svg = _saved(figure, "svg").decode()
    body = svg[svg.index("viewBox=") :]
    body = re.sub(r'(?<=<g) id="[^"]*"|<style.*?</style>|(?<=>)\s+(?=<)', "", body, flags=re.DOTALL)
    return re.sub(r'^(viewBox="[^"]*")[^>]*', r"\1", body)


def picture(chart: Chart, looks: Mapping[str, Look], source: str, file_format: str) -> bytes:
    """With its title, legend and caption, and `source` to say where the figures come from."""
    across = min(len(chart.panels), _PANELS_ACROSS)
    down = math.ceil(len(chart.panels) / across)
    width = max(across * _PANEL_WIDTH, 6)
    footnote = textwrap.fill(f"{chart.caption} {source}", int(width * 16.5))
    legend_columns = max(1, min(len(looks), int(width * 13 / (max(map(len, looks)) + 6))))
    heights = [
        0.4 + needs_legend(chart) * 0.22 * math.ceil(len(looks) / legend_columns),
        down * (max(map(height_of, chart.panels)) + 0.3),
        0.15 * (footnote.count("\n") + 2),
    ]
    head, body, foot = (height / sum(heights) for height in heights)
    with _styled(chart.name):
        figure = Figure(figsize=(width, sum(heights)))
        figure.text(0.012, 1 - 0.08 / sum(heights), chart.title, fontsize=12, fontweight="bold", va="top")
        if needs_legend(chart):
            marks = [Line2D([], [], color=colour, marker=mark, linestyle="none") for colour, mark in looks.values()]
            figure.legend(marks, list(looks), loc=(0, 1 - head), ncols=legend_columns)
        grid = figure.add_gridspec(down, across)
        for index, panel in enumerate(chart.panels):
            draw(figure.add_subplot(grid[divmod(index, across)]), panel, chart, looks)
        figure.text(0.012, 0.9 * foot, footnote, fontsize=7.5, color=FAINT, va="top")
        return _saved(figure, file_format, bottom=foot, height=body)


@contextmanager
def _styled(salt: str) -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": salt}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser finds a font that has it
        yield


def _saved(figure: Figure, file_format: str, bottom: float = 0, height: float = 1) -> bytes:
    """Lay the panels out in a band of the figure, and save it the same way every time."""
    ConstrainedLayoutEngine(rect=(0, bottom, 1, height)).execute(figure)
    for axes in figure.axes:  # the layout's last digits vary, and SVG ids are hashes of them
        axes.set_position(Bbox(axes.get_position().get_points().round(4)))
    file = io.BytesIO()
    figure.savefig(file, format=file_format, dpi=200, metadata=_UNDATED[file_format])
    return file.getvalue()
