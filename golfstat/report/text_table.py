"""`TextTable`: a table of text that any output can draw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len

from golfstat.common.text import WIDTH

Row = Sequence[str]

GAP = 2  # between columns, at the least

_WIDEST_LABEL = 34


@dataclass(frozen=True)
class TextTable:
    header: Row
    groups: Sequence[Sequence[Row]]  # rows, in groups that are ruled apart
    labels: int = 1  # leading columns that name the row
    title: str = ""
    note: str = ""
    headings: Sequence[str] = ()  # one for each group, if they have any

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
        return [min(width, _WIDEST_LABEL) for width in widths[: self.labels]] + widths[self.labels :]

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
