"""Draw a panel on matplotlib axes."""

import itertools
import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from golfstat.report.charts.model import PERCENT, Chart, Panel, Point, series_of

INK, FAINT = "#222222", "#5c5c5c"

# Okabe and Ito's colours, with grey for their yellow, which is lost on white. Marks differ as well.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C8C8C")
_GAIN_TO_LOSS = LinearSegmentedColormap.from_list("gain to loss", ["#56B4E9", "#F7F7F7", "#E69F00"])
_MARKS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼", "P": "✚", "X": "✖", "*": "★"}
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
_DASHED: dict[str, Any] = {"color": INK, "linestyle": (0, (2, 1.5)), "linewidth": 1}
_EVEN_SHARE = "even share"

_MOST_COLUMN_LABELS = 6
_MARKS_ON_A_CURVE = 8
_LETTERS_IN_A_LABEL = 26
_LETTERS_IN_A_TITLE = 36
_POINTS_IN_A_LETTER = 4.5


class Look(NamedTuple):
    colour: str
    marker: str

    @property
    def glyph(self) -> str:
        return _MARKS[self.marker]


class _Numbers(NamedTuple):
    """Some points' figures as they are shown. matplotlib skips NaN."""

    values: list[float]
    lows: list[float]
    highs: list[float]

    @classmethod
    def of(cls, points: Sequence[Point], scale: int) -> "_Numbers":
        columns = ([getattr(point.estimate, name) for point in points] for name in ("value", "low", "high"))
        return cls(*([math.nan if number is None else number * scale for number in column] for column in columns))


def looks_for(chart: Chart, arms: Sequence[str]) -> dict[str, Look]:
    """A colour and a mark for each series. An arm keeps its own in every chart of a report, if there are enough."""
    keeps_arms = chart.series_are_arms and set(chart.series) <= set(arms) and len(arms) <= len(_COLOURS)
    looks = itertools.cycle(map(Look, _COLOURS, _MARKS))
    by_name = dict(zip(arms if keeps_arms else chart.series, looks, strict=False))
    return {name: by_name[name] for name in chart.series}


def height_of(panel: Panel) -> float:
    """A panel's height in inches."""
    title = 0.25 if panel.title else 0
    if panel.shape not in ("rows", "dots"):
        return 2.4 + title
    lines = max(_wrapped(str(point.at)).count("\n") + 1 for point in panel.points)
    row = 0.16 if panel.shape == "dots" else 0.22 if len(panel.points) > 4 else 0.32
    return 0.6 + title + (_row_places(panel)[-1] + (2 if panel.points[-1].even_share else 1.3)) * max(row, 0.14 * lines)


def draw(axes: Axes, panel: Panel, chart: Chart, looks: Mapping[str, Look]) -> None:
    axes.set_title(textwrap.fill(panel.title, _LETTERS_IN_A_TITLE))
    if panel.shape == "heat":
        _draw_heat(axes, panel)
        return
    upright = panel.shape not in ("rows", "dots")
    value_axis, at_axis = (axes.yaxis, axes.xaxis) if upright else (axes.xaxis, axes.yaxis)
    (axes.set_ylim if upright else axes.set_xlim)(*_value_range(panel, chart))
    if panel.value_title == PERCENT:
        value_axis.set_major_formatter("{x:g}%")
    else:
        value_axis.set_label_text(panel.value_title)
    value_axis.set_major_locator(MaxNLocator(5 if upright else 4, steps=[1, 2, 5, 10]))
    value_axis.grid(True)
    at_axis.set_label_text(panel.at_title)
    if panel.shape in ("rows", "dots", "columns") or panel.reference is not None:
        (axes.axhline if upright else axes.axvline)((panel.reference or 0) * panel.scale, color=FAINT, linewidth=0.9)
    for limit in panel.limits:
        (axes.axhline if upright else axes.axvline)(limit * panel.scale, **_DASHED, zorder=1)
    if panel.shape == "scatter":
        _draw_scatter(axes, panel, looks)
    elif panel.shape in ("curve", "steps"):
        _draw_lines(axes, panel, looks, chart.labels_its_lines)
    elif upright:
        _draw_columns(axes, panel, looks)
    else:
        _draw_rows(axes, panel, looks)


def _draw_rows(axes: Axes, panel: Panel, looks: Mapping[str, Look]) -> None:
    places, (values, lows, highs) = _row_places(panel), _Numbers.of(panel.points, panel.scale)
    colours = [looks[point.series].colour for point in panel.points]
    if panel.shape == "dots":
        axes.axvspan(-panel.band, panel.band, color="#E8F1F8", zorder=0)
        axes.scatter(values, places, s=14, color=colours, zorder=3)
    else:
        axes.barh(places, values, height=0.72, color=colours)
    axes.hlines(places, lows, highs, color=INK, linewidth=1)
    for point, place, *ends in zip(panel.points, places, values, lows, highs, strict=True):
        _label_bar(axes, point.label, place, ends, upright=False)
        if point.even_share:
            axes.plot([point.even_share * panel.scale] * 2, [place - 0.5, place + 0.5], **_DASHED)
    if even := panel.points[-1].even_share:
        _annotate(axes, _EVEN_SHARE, (even * panel.scale, places[-1] + 0.4), (0, -1), size=7.5)
    labels = [_wrapped(str(point.at)) for point in panel.points]
    axes.set_yticks(places, labels)
    _head_groups(axes, panel, places, indent=max(len(line) for label in labels for line in label.split("\n")))
    axes.set_ylim(places[-1] + (1.4 if even else 0.65), -0.65)
    axes.tick_params(axis="y", length=0, labelsize=7.5 if panel.shape == "dots" else None)
    axes.spines["left"].set_visible(False)


def _head_groups(axes: Axes, panel: Panel, places: Sequence[float], indent: int) -> None:
    """Write each group's heading above its rows, starting about as far left as their longest label."""
    tops: dict[str, float] = {}
    for point, place in zip(panel.points, places, strict=True):
        tops.setdefault(point.group, place - 1)
    for group, top in tops.items():
        axes.annotate(
            _wrapped(group, lines=1),
            (0, top),
            (-_POINTS_IN_A_LETTER * indent - 4, 0),
            xycoords=axes.get_yaxis_transform(),
            textcoords="offset points",
            va="center",
            fontsize=8.5,
            fontweight="bold",
            bbox=_BACKING,
        )


def _row_places(panel: Panel) -> list[float]:
    """How far down each point lies, in rows, leaving room for each group's heading."""
    places, down = [], -1.0
    for index, (group, points) in enumerate(itertools.groupby(panel.points, lambda point: point.group)):
        down += (1.3 if index else 1) if group else 0
        for _ in points:
            down += 1
            places.append(down)
    return places


def _draw_columns(axes: Axes, panel: Panel, looks: Mapping[str, Look]) -> None:
    places, names = list(dict.fromkeys(str(point.at) for point in panel.points)), series_of(panel.points)
    width = min(0.84 / len(names), 0.6)
    for index, name in enumerate(names):
        points, (colour, marker) = [point for point in panel.points if point.series == name], looks[name]
        at = [places.index(str(point.at)) + width * (index - (len(names) - 1) / 2) for point in points]
        values, lows, highs = _Numbers.of(points, panel.scale)
        axes.bar(at, values, width=0.92 * width, color=colour)
        axes.vlines(at, lows, highs, color=INK, linewidth=1)
        if len(names) > 1:  # the legend's mark on each tall bar tells the series apart without colour
            tall = [(x, y / 4) for x, y in zip(at, values, strict=True) if abs(y) > max(map(abs, values)) / 3]
            axes.scatter([x for x, _ in tall], [y for _, y in tall], s=12, color="white", marker=marker, zorder=3)
        for point, place, *ends in zip(points, at, values, lows, highs, strict=True):
            _label_bar(axes, point.label if len(panel.points) <= _MOST_COLUMN_LABELS else "", place, ends, upright=True)
    if even := panel.points[0].even_share:
        axes.axhline(even * panel.scale, **_DASHED)
        _annotate(axes, "even\nshare", (len(places) - 0.45, even * panel.scale), (1, 0), size=7.5)
    axes.set_xticks(range(len(places)), places)
    axes.set_xlim(-0.55, len(places) - 0.45)


def _draw_lines(axes: Axes, panel: Panel, looks: Mapping[str, Look], with_names: bool) -> None:
    ends = {}
    for index, name in enumerate(series_of(panel.points)):
        points, (colour, marker) = [point for point in panel.points if point.series == name], looks[name]
        at, (values, lows, highs) = [float(point.at) for point in points], _Numbers.of(points, panel.scale)
        every = math.ceil(len(points) / _MARKS_ON_A_CURVE) if len(points) > 2 * _MARKS_ON_A_CURVE else 1
        axes.fill_between(at, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.plot(at, values, color=colour, marker=marker, markersize=3.5, markevery=(index % every, every))
        ends[name] = values[-1]
        for point, spot in zip(points, zip(at, values, strict=True), strict=True):
            if point.is_starred:
                axes.plot(*spot, color=colour, marker="*", markersize=11, markeredgecolor="white", zorder=4)
            _annotate(axes, point.label, spot, (0, 1))
    evens = {float(point.at): point.even_share * panel.scale for point in panel.points if point.even_share}
    if len(evens) == len({(point.at, point.even_share) for point in panel.points}):
        axes.plot(list(evens), list(evens.values()), **_DASHED)
        _annotate(axes, _EVEN_SHARE, list(evens.items())[len(evens) // 2], (0, -1), size=7.5)
    if with_names:
        _name_lines(axes, ends, looks)
    whole = all(float(point.at).is_integer() for point in panel.points) or panel.shape == "curve"
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.margins(x=0.07)


def _draw_scatter(axes: Axes, panel: Panel, looks: Mapping[str, Look]) -> None:
    for name in series_of(panel.points):
        points, (colour, marker) = [point for point in panel.points if point.series == name], looks[name]
        at, (values, lows, highs) = [float(point.at) for point in points], _Numbers.of(points, panel.scale)
        axes.vlines(at, lows, highs, color=colour, linewidth=0.6, alpha=0.5)
        axes.scatter(at, values, s=12, color=colour, marker=marker, zorder=3)
    for point in (point for point in panel.points if point.is_starred):
        height = (point.estimate.value or 0) * panel.scale
        axes.plot(float(point.at), height, color=INK, marker="*", markersize=13, markeredgecolor="white", zorder=4)


def _name_lines(axes: Axes, ends: Mapping[str, float], looks: Mapping[str, Look]) -> None:
    """Write each line's name beside its end, moving names apart where they would overlap."""
    (low, high), heights = axes.get_ylim(), {}
    gap, floor = 0.075 * (high - low), low
    for name in sorted((name for name in ends if not math.isnan(ends[name])), key=ends.__getitem__):
        heights[name] = max(ends[name], floor)
        floor = heights[name] + gap
    overflow = max(floor - gap - high, 0)
    for name, height in heights.items():
        spot, edge = (1.02, height - overflow), axes.get_yaxis_transform()
        axes.plot(*spot, transform=edge, color=looks[name].colour, marker=looks[name].marker, ms=4, clip_on=False)
        axes.annotate(_wrapped(name, lines=1), spot, (5, 0), edge, "offset points", va="center", fontsize=8)


def _draw_heat(axes: Axes, panel: Panel) -> None:
    names = series_of(panel.points)
    cells = {(point.series, point.at): point for point in panel.points}
    values = [
        [(cells[row, column].estimate.value or 0) if row != column else math.nan for column in names] for row in names
    ]
    reach = max(abs(point.estimate.value or 0) for point in panel.points) or 1
    axes.pcolormesh(values, cmap=_GAIN_TO_LOSS, vmin=-reach, vmax=reach, edgecolors="white", linewidth=1)
    for (row, column), point in cells.items():
        middle = names.index(str(column)) + 0.5, names.index(row) + 0.5
        axes.text(*middle, point.label, ha="center", va="center", fontsize=8)
    middles = [index + 0.5 for index in range(len(names))]
    axes.set_yticks(middles, [_wrapped(f"{rank}. {name}") for rank, name in enumerate(names, start=1)])
    have_room = sum(map(len, names)) <= _LETTERS_IN_A_LABEL
    axes.set_xticks(middles, names if have_room else [f"no. {rank}" for rank in range(1, len(names) + 1)])
    axes.tick_params(top=True, labeltop=True, bottom=False, labelbottom=False)
    axes.set_xlabel(panel.at_title)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _label_bar(axes: Axes, text: str, place: float, ends: Sequence[float], upright: bool) -> None:
    """Write a bar's value just beyond its whisker. `ends` are its value, its low and its high."""
    known = [end for end in ends if not math.isnan(end)] or [0]
    way = -1 if known[0] < 0 else 1
    tip = min(known) if way < 0 else max(known)
    _annotate(axes, text, (place, tip) if upright else (tip, place), (0, way) if upright else (way, 0))


def _annotate(axes: Axes, text: str, spot: tuple[float, float], way: tuple[int, int], size: float = 8.5) -> None:
    """Write beside a spot. `way` points from the spot to the text."""
    if text and not any(map(math.isnan, spot)):
        across, up = way
        axes.annotate(
            text,
            spot,
            xytext=(3 * across, 3 * up),
            textcoords="offset points",
            ha={-1: "right", 0: "center", 1: "left"}[across],
            va={-1: "top", 0: "center", 1: "bottom"}[up],
            fontsize=size,
            bbox=_BACKING,
        )


def _value_range(panel: Panel, chart: Chart) -> tuple[float, float]:
    """Amounts are drawn from 0, so that gaps look their size, with room for labels beyond the longest."""
    alike = [each for each in chart.panels if each.value_title == panel.value_title] if chart.shared_scale else [panel]
    points = [point for each in alike for point in each.points]
    numbers = [number for column in _Numbers.of(points, panel.scale) for number in column if not math.isnan(number)]
    if panel.shape == "scatter":
        numbers += [limit * panel.scale for limit in panel.limits]
        return min(numbers) - (max(numbers) - min(numbers)) / 10, max(numbers) + (max(numbers) - min(numbers)) / 10
    numbers += [0, panel.band, -panel.band, *((point.even_share or 0) * panel.scale for point in points)]
    numbers += [limit * panel.scale for limit in panel.limits]
    low, high = min(numbers), max(numbers)
    is_crowded = len(chart.panels) > 1 or low < 0 < high
    margin = (high - low or 1) * {"curve": 0.05, "dots": 0.05, "rows": 0.36 if is_crowded else 0.2}.get(
        panel.shape, 0.14
    )
    return low - margin if low < 0 else 0, high + margin if high > 0 or low == 0 else margin / 10


def _wrapped(name: str, lines: int = 3) -> str:
    spaced = name.replace(",", ", ") if len(name) > _LETTERS_IN_A_LABEL else name
    width = _LETTERS_IN_A_LABEL + (6 if lines == 1 else 0)
    return textwrap.fill(" ".join(spaced.split()), width, max_lines=lines, placeholder="…")
