"""`Chart`: what to draw, without matplotlib. Each panel is drawn alone, so a phone can stack them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from golfstat.analysis.estimate import Estimate

# rows: bars across, one below another. dots: the same with marks for bars. columns: bars standing side by side.
# curve: a distribution over numbers. steps: a line over a few numbers. heat: a grid of series by categories.
# scatter: marks alone, over numbers.
Shape = Literal["rows", "dots", "columns", "curve", "steps", "heat", "scatter"]

PERCENT = "Percent"  # as a `value_title`, it puts % after each number in place of a title


class Point(NamedTuple):
    series: str  # decides its colour
    at: str | float  # a category, or a place on a line
    estimate: Estimate
    text: str  # the figure with its interval, for readers who cannot see the chart
    label: str = ""  # written beside the point
    group: str = ""  # the heading over its rows
    even_share: float | None = None
    is_starred: bool = False


@dataclass(frozen=True)
class Panel:
    title: str
    points: Sequence[Point]
    at_title: str
    value_title: str
    shape: Shape = "columns"
    scale: int = 1  # 100 shows fractions as percentages
    reference: float | None = None  # a line across the panel
    band: float = 0  # shaded on each side of that line
    limits: Sequence[float] = ()  # dashed lines across the panel

    @property
    def description(self) -> str:
        """The text alternative: every point, or each curve's peak."""
        points = [point for point in self.points if point.estimate.value is not None]
        if self.shape == "curve":
            peaks = {point.series: point for point in sorted(points, key=lambda point: point.estimate.value or 0)}
            told = [f"{name} peaks at {peaks[name].text}".strip() for name in series_of(points)]
        else:
            told = [f"{', '.join(self._names_of(point))}: {point.text}" for point in points]
        return ". ".join(filter(None, [self.title, self.value_title, "; ".join(told) or "No data"])) + "."

    def _names_of(self, point: Point) -> list[str]:
        place = f"{self.at_title.lower()} {point.at}".strip()
        return list(dict.fromkeys(filter(None, [point.group, point.series, place])))


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str  # states the finding
    caption: str  # what is peculiar to this chart, if anything is
    panels: Sequence[Panel]
    data: pl.DataFrame
    shared_scale: bool = True  # among panels that have the same `value_title`
    series_are_arms: bool = True  # if not, they get other colours than the arms have
    subtitle: str = ""  # says what is measured, and who played
    all_data: Callable[[], pl.DataFrame] | None = None  # where `data` has only what is drawn, since the rest is slow

    @property
    def series(self) -> list[str]:
        return series_of([point for panel in self.panels for point in panel.points])

    @property
    def labels_its_lines(self) -> bool:
        """Whether there is room to write each line's name at its end."""
        return len(self.panels) == 1 and self.panels[0].shape == "steps" and len(self.series) > 1

    @property
    def needs_legend(self) -> bool:
        is_unnamed = self.panels[0].shape in ("columns", "curve", "steps", "scatter") and not self.labels_its_lines
        return len(self.series) > 1 and is_unnamed


def series_of(points: Sequence[Point]) -> list[str]:
    return list(dict.fromkeys(point.series for point in points))
