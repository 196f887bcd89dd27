"""Draw a panel on matplotlib axes."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.ticker import MaxNLocator

from golfstat.report.chart import Chart, Panel, Point, series_of

INK, FAINT = "#222222", "#666666"

# Okabe and Ito's colours, with grey for their yellow, which is lost on white. Marks differ as well.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C8C8C")
_GAIN_TO_LOSS = LinearSegmentedColormap.from_list("gain to loss", ["#56B4E9", "#F7F7F7", "#E69F00"])
_MARKS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼", "P": "✚", "X": "✖", "*": "★"}
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.3}
_MOST_LABELS = 8
_MARKS_ON_A_CURVE = 8


class Look(NamedTuple):
    colour: str
    marker: str

    @property
    def glyph(self) -> str:
        return _MARKS[self.marker]


def looks_for(chart: Chart, arms: Sequence[str]) -> dict[str, Look]:
    """An arm looks the same in every chart of a report."""
    names = list(arms) if chart.series_are_arms else chart.series
    if len(names) == 1 or ((chart.series_are_arms or not arms) and len(names) <= len(_COLOURS)):
        colours = list(_COLOURS)
    else:
        shades = matplotlib.colormaps["viridis"]
        colours = [to_hex(shades(0.8 * index / max(len(names) - 1, 1))) for index in range(len(names))]
    marks = list(_MARKS)
    looks = {name: Look(colours[index], marks[index % len(marks)]) for index, name in enumerate(names)}
    return {name: looks[name] for name in chart.series}


def needs_legend(chart: Chart) -> bool:
    named_on_axis = all(point.series == point.at for panel in chart.panels for point in panel.points)
    return len(chart.series) > 1 and not named_on_axis and chart.panels[0].shape != "heat"


def height_of(panel: Panel) -> float:
    """In inches."""
    if panel.shape != "rows":
        return 2.5
    places = _places(panel)
    lines = max(_wrapped(place).count("\n") + 1 for place in places)
    return 0.95 + len(places) * max(
        0.33 if any(point.label for point in panel.points) else 0.2,
        0.16 * lines,
        0.09 * len(panel.points) / len(places),
    )


def draw(axes: Axes, panel: Panel, chart: Chart, looks: Mapping[str, Look]) -> None:
    axes.set_title(panel.title)
    if panel.shape == "heat":
        _draw_heat(axes, panel)
        return
    across = panel.shape != "rows"
    if panel.shape in ("curve", "steps"):
        _draw_curves(axes, panel, looks)
    else:
        _draw_marks(axes, panel, looks, across)
    if panel.reference is not None:
        line = axes.axhline if across else axes.axvline
        line(panel.reference * panel.scale, color=FAINT, linestyle="--", linewidth=0.9, zorder=1)
    value_axis, at_axis = (axes.yaxis, axes.xaxis) if across else (axes.xaxis, axes.yaxis)
    value_axis.set_label_text(panel.value_title)
    value_axis.set_major_locator(MaxNLocator(5 if across else 4, steps=[1, 2, 5, 10]))
    value_axis.grid(True)
    at_axis.set_label_text(panel.at_title)
    (axes.set_ylim if across else axes.set_xlim)(*_value_range(panel, chart))


def _draw_heat(axes: Axes, panel: Panel) -> None:
    names = series_of(panel.points)
    cells = {(point.series, point.at): point for point in panel.points}
    values = [
        [(cells[row, column].estimate.value or 0) if row != column else math.nan for column in names] for row in names
    ]
    reach = max(abs(point.estimate.value or 0) for point in panel.points) or 1
    axes.pcolormesh(values, cmap=_GAIN_TO_LOSS, vmin=-reach, vmax=reach, edgecolors="white", linewidth=1)
    for (row, column), point in cells.items():
        axes.text(
            names.index(str(column)) + 0.5, names.index(row) + 0.5, point.label, ha="center", va="center", fontsize=8
        )
    middles = [index + 0.5 for index in range(len(names))]
    axes.set_yticks(middles, [_wrapped(f"{rank}. {name}") for rank, name in enumerate(names, start=1)])
    axes.set_xticks(middles, [str(rank) for rank in range(1, len(names) + 1)])
    axes.set_xlabel(panel.at_title)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _draw_curves(axes: Axes, panel: Panel, looks: Mapping[str, Look]) -> None:
    for index, name in enumerate(series_of(panel.points)):
        points = [point for point in panel.points if point.series == name]
        at, (values, lows, highs) = [float(point.at) for point in points], _columns(points, panel.scale)
        every = math.ceil(len(points) / _MARKS_ON_A_CURVE) if len(points) > 2 * _MARKS_ON_A_CURVE else 1
        colour, marker = looks[name]
        axes.fill_between(at, lows, highs, color=colour, alpha=0.25, linewidth=0)
        axes.plot(at, values, color=colour, marker=marker, markersize=3.5, markevery=(index % every, every))
        for point, spot in zip(points, zip(at, values, strict=True), strict=True):
            if point.label:
                axes.plot(*spot, color=_COLOURS[1], marker="*", markersize=10)
                _label(axes, point.label, spot)
    whole = all(float(point.at).is_integer() for point in panel.points) or panel.shape == "curve"
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10]))


def _draw_marks(axes: Axes, panel: Panel, looks: Mapping[str, Look], across: bool) -> None:
    places, names = _places(panel), series_of(panel.points)
    crowd = len(panel.points) // len(places)
    gap = min(0.4 if panel.reference is None else 0.2, 0.84 / crowd) if crowd > 1 else 0
    for index, name in enumerate(names):
        points = [point for point in panel.points if point.series == name]
        at = [places.index(str(point.at)) + gap * (index - (len(names) - 1) / 2) for point in points]
        values, lows, highs = _columns(points, panel.scale)
        colour, marker = looks[name]
        if across and panel.reference is None:
            axes.bar(at, values, width=0.92 * gap or 0.5, color=colour)
            _mark_the_feet(axes, at, values, marker if crowd > 1 else "none")
            axes.vlines(at, lows, highs, color=INK, linewidth=1)
            axes.plot(at * 2, lows + highs, color=INK, marker="_", markeredgewidth=0.8, linestyle="none")
        else:
            (axes.vlines if across else axes.hlines)(at, lows, highs, color=colour, linewidth=1.6)
            spots = (at, values) if across else (values, at)
            axes.plot(*spots, color=colour, marker=marker, markersize=5.5 if crowd < 4 else 4, linestyle="none")
        if len(panel.points) <= _MOST_LABELS if across else crowd == 1:
            for point, place, value, high in zip(points, at, values, highs, strict=True):
                _label(axes, point.label, (place, max(value, high)) if across else (value, place))
    if across:
        axes.set_xticks(range(len(places)), places)
        axes.set_xlim(-0.6, len(places) - 0.4)
    else:
        axes.set_yticks(range(len(places)), list(map(_wrapped, places)))
        axes.set_ylim(len(places) - 0.5, -0.75)
        axes.tick_params(axis="y", length=0)


def _mark_the_feet(axes: Axes, at: list[float], heights: list[float], marker: str) -> None:
    """The legend's mark at the foot of each tall bar tells the series apart without colour."""
    tall = [place for place, height in zip(at, heights, strict=True) if height > max(heights) / 5]
    foot = axes.get_xaxis_transform()
    axes.plot(tall, [0.04] * len(tall), transform=foot, color="white", marker=marker, markersize=4, linestyle="none")


def _label(axes: Axes, text: str, spot: tuple[float, float]) -> None:
    if text and not any(map(math.isnan, spot)):
        axes.annotate(text, spot, xytext=(0, 5), textcoords="offset points", ha="center", fontsize=8, bbox=_BACKING)


def _columns(points: Sequence[Point], scale: int) -> tuple[list[float], list[float], list[float]]:
    """Values, lows and highs. matplotlib skips NaN."""

    def column(field: str) -> list[float]:
        numbers = (getattr(point.estimate, field) for point in points)
        return [math.nan if number is None else number * scale for number in numbers]

    return column("value"), column("low"), column("high")


def _value_range(panel: Panel, chart: Chart) -> tuple[float, float]:
    """Amounts are drawn from 0, so that gaps look their size. Around a reference line, only the gaps matter."""
    points = [point for each in (chart.panels if chart.shared_scale else [panel]) for point in each.points]
    numbers = [number for column in _columns(points, panel.scale) for number in column if not math.isnan(number)]
    numbers.append((panel.reference or 0) * panel.scale)
    low, high = min(numbers), max(numbers)
    margin = (high - low or 1) * {"curve": 0.05, "steps": 0.12, "columns": 0.12, "rows": 0.33}[panel.shape]
    return (0 if low == 0 and panel.reference is None else low - margin), high + margin


def _places(panel: Panel) -> list[str]:
    return list(dict.fromkeys(str(point.at) for point in panel.points))


def _wrapped(name: str) -> str:
    spaced = re.sub(r"([,:]|(?<=\w{12})=)", r"\1 ", name) if len(name) > 18 else name
    return textwrap.fill(" ".join(spaced.split()), 18, max_lines=3, placeholder="…")
