"""The parts that every answer is made of. A command lists them, and each output draws them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.cells import cell_len

from golfstat.common.text import WIDTH

if TYPE_CHECKING:
    import polars as pl

    from golfstat.report.charts.model import Chart


SCORING = "A hole is one round of the game. Strokes are points, and the fewest win."
Row = Sequence[str]

GAP = 2  # between columns, at the least

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres


@dataclass(frozen=True)
class TextTable:
    """A table of text that any output can draw."""

    header: Row
    groups: Sequence[Sequence[Row]]  # rows, in groups that are ruled apart
    labels: int = 1  # leading columns that name the row
    title: str = ""
    note: str = ""
    headings: Sequence[str] = ()  # one for each group, if they have any
    widest_label: int = 34  # in a terminal, past which it wraps

    @property
    def rows(self) -> list[Row]:
        """Every row, with each group's heading as a row of its own."""
        return [row for heading, group in self.headed_groups for row in [*self._heading_row(heading), *group]]

    @property
    def headed_groups(self) -> list[tuple[str, Sequence[Row]]]:
        return list(zip(self.headings or [""] * len(self.groups), self.groups, strict=True))

    def column_widths(self, whole_headers: bool = False) -> list[int]:
        """Each column's width in a terminal. A header or a long label may wrap, but a figure may not."""
        rows, widths = self.rows, []
        for column, name in enumerate(self.header):
            texts = [*(row[column] for row in rows), *([name] if whole_headers else name.split())]
            widths.append(max(map(cell_len, texts), default=0))
        return [min(width, self.widest_label) for width in widths[: self.labels]] + widths[self.labels :]

    def fits(self, width: int = WIDTH, gap: int = GAP, whole_headers: bool = False) -> bool:
        return sum(self.column_widths(whole_headers)) + gap * (len(self.header) - 1) <= width

    def narrowed(self, keeping: int = 1) -> "TextTable":
        """This table without its last columns if they do not fit a terminal. `keeping` columns of figures stay."""
        counts = range(len(self.header) - self.labels, keeping - 1, -1)
        tables = [self._with(range(self.labels, self.labels + count)) for count in counts] or [self]
        return next((table for table in tables if table.fits()), tables[-1])

    def split(self, fits: Callable[["TextTable"], bool]) -> Iterator["TextTable"]:
        """This table cut into as few as fit a terminal, of even width where possible, each repeating the labels."""
        columns = range(self.labels, len(self.header))
        for width in range(len(columns), 0, -1):
            count = -(-len(columns) // width)
            even = -(-len(columns) // count)
            parts = [self._with(columns[start : start + even]) for start in range(0, len(columns), even)]
            if width == 1 or all(map(fits, parts)):
                for index, part in enumerate(parts, start=1):
                    title = f"{self.title} (continued)" if self.title and index > 1 else self.title
                    yield replace(part, title=title, note=self.note if index == len(parts) else "")
                return

    def _heading_row(self, heading: str) -> list[Row]:
        return [[heading, *[""] * (len(self.header) - 1)]] if heading else []

    def _with(self, columns: Sequence[int]) -> "TextTable":
        def cut(row: Row) -> Row:
            return [*row[: self.labels], *(row[column] for column in columns)]

        return replace(self, header=cut(self.header), groups=[list(map(cut, group)) for group in self.groups])


class Paragraph(NamedTuple):
    text: str
    style: str = ""  # "bold" or "dim"


class Lines(NamedTuple):
    """Lines that must not be wrapped, such as a drawing of cards."""

    lines: Sequence[str]


class Pairs(NamedTuple):
    """Headings down the left, with running text beside each."""

    pairs: Iterable[tuple[str, str]]


class Pointer(NamedTuple):
    """A path or a command to copy."""

    label: str
    target: object


Part = TextTable | Paragraph | Lines | Pairs | Pointer


@dataclass(frozen=True)
class Output:
    """What a command prints. With a data format, standard output holds the data alone."""

    terminal: Callable[[], Iterable[Part]]
    formats: Mapping[str, Callable[[], str]] = field(default_factory=dict)  # by name, such as "csv"
    preface: str = ""  # how the input was understood. JSON has it as a field
    after: Sequence[Part] = ()  # this and the rest are shown with every format
    warnings: Sequence[str] = ()
    pointers: Sequence[Pointer] = ()


@dataclass(frozen=True)
class Finding:
    """A section of a page."""

    topic: str  # a heading that states the finding
    text: str
    charts: Sequence["Chart"] = ()
    tables: Sequence[TextTable] = ()


@dataclass(frozen=True)
class Page:
    """What a page has beyond the terminal's answer."""

    chart: "Chart"  # the one that shows the answer
    findings: Sequence[Finding]  # the most important first
    tables: Sequence[TextTable] = ()  # with every figure
    on_offer: Iterable["Chart"] = ()  # more charts, for looking things up

    @property
    def shown_charts(self) -> list["Chart"]:
        return [self.chart, *(chart for finding in self.findings for chart in finding.charts)]

    @cached_property
    def further_charts(self) -> list["Chart"]:
        """Those on offer that no finding has used."""
        shown = {chart.name for chart in self.shown_charts}
        return [chart for chart in self.on_offer if chart.name not in shown]

    @property
    def charts(self) -> dict[str, "Chart"]:
        """Every chart by name. Of two with one name, the first is kept."""
        return {chart.name: chart for chart in reversed([*self.shown_charts, *self.further_charts])}


@dataclass(frozen=True)
class Report:
    """All that is said of a run or of a season. The slow parts are functions, which are called only when needed."""

    title: str  # the question that was asked
    setting: str  # the game that was played, in a few words
    answer: str  # the one thing to take away, in about 50 words and six figures at most
    scope: str  # what a newcomer needs to know to read the answer
    sample: str  # how many games were simulated, and the seed
    summary: Sequence[TextTable]  # the first holds the answer's figures with their intervals
    warnings: Sequence[str]
    lay_out: Callable[[], Page]
    rules: Callable[[], dict[str, dict[str, str]]]  # each set of rules that was played, in words
    fields: Callable[[], dict[str, Any]]  # of the JSON
    records: Callable[[], "pl.DataFrame"]  # the rows of the CSV
    preface: str = ""  # how the input was understood, where that needs saying before the answer
    afterwords: Sequence[str] = ()  # remarks on the run

    @cached_property
    def page(self) -> Page:
        return self.lay_out()

    @property
    def footnote(self) -> str:
        return f"{self.sample} ± is the 95% interval."
