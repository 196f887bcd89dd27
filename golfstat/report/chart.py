"""`Chart`: what to draw, without matplotlib. Each panel is drawn alone, so a phone can stack them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from golfstat.analysis.estimate import Estimate

# columns: categories across. rows: categories down. curve: a distribution over numbers.
# steps: a line over a few numbers. heat: a grid of series by categories.
Shape = Literal["columns", "rows", "curve", "steps", "heat"]


class Point(NamedTuple):
    series: str
    at: str | float  # a category, or a place on a curve
    estimate: Estimate
    text: str  # the figure in words, with its interval
    label: str = ""  # written beside the point


@dataclass(frozen=True)
class Panel:
    title: str
    points: Sequence[Point]
    at_title: str
    value_title: str
    shape: Shape = "columns"
    scale: int = 1  # 100 shows fractions as percentages
    reference: float | None = None  # a dashed line

    @property
    def description(self) -> str:
        """The text alternative: every point, or each curve's peak."""
        points = [point for point in self.points if point.estimate.value is not None]
        if self.shape == "curve":
            by_height = sorted(points, key=lambda point: point.estimate.value or 0)
            peaks = {point.series: point for point in by_height}
            told = [f"{name} peaks at {peaks[name].text}" for name in series_of(points)]
        else:
            place = f"{self.at_title.lower()} " if self.at_title else ""
            told = [f"{point.series}, {place}{point.at}: {point.text}".lstrip(", ") for point in points]
        return f"{self.title + '. ' if self.title else ''}{self.value_title}. {'; '.join(told) or 'No data'}."


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str
    caption: str
    panels: Sequence[Panel]
    data: pl.DataFrame
    shared_scale: bool = True
    series_are_arms: bool = True  # if not, they get other colours than the arms have

    @property
    def series(self) -> list[str]:
        return series_of([point for panel in self.panels for point in panel.points])


def series_of(points: Sequence[Point]) -> list[str]:
    return list(dict.fromkeys(point.series for point in points))
