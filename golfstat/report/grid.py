"""`Grid`: a table of text that any output can draw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

Row = Sequence[str]


@dataclass(frozen=True)
class Grid:
    header: Row
    groups: Sequence[Sequence[Row]]  # rows, in groups that are ruled apart
    labels: int = 1  # leading columns that name the row
    title: str = ""
    note: str = ""
    headings: Sequence[str] = ()  # one for each group, if they have any

    @property
    def rows(self) -> list[Row]:
        return [row for heading, group in self.headed_groups for row in [*self._heading_row(heading), *group]]

    @property
    def headed_groups(self) -> list[tuple[str, Sequence[Row]]]:
        return list(zip(self.headings or [""] * len(self.groups), self.groups, strict=True))

    def _heading_row(self, heading: str) -> list[Row]:
        return [[heading, *[""] * (len(self.header) - 1)]] if heading else []

    def split(self, fits: Callable[["Grid"], bool]) -> Iterator["Grid"]:
        """As few grids as fit, evenly wide where they can be, each repeating the labels."""
        columns = list(range(self.labels, len(self.header)))
        for width in range(len(columns), 0, -1):
            count = -(-len(columns) // width)
            even = -(-len(columns) // count)
            parts = [self._with(columns[start : start + even]) for start in range(0, len(columns), even)]
            if width == 1 or all(map(fits, parts)):
                for index, part in enumerate(parts, start=1):
                    yield replace(
                        part,
                        title=self.title + " (continued)" * bool(self.title and index > 1),
                        note=self.note * (index == len(parts)),
                    )
                return

    def _with(self, columns: list[int]) -> "Grid":
        def cut(row: Row) -> Row:
            return [*row[: self.labels], *(row[column] for column in columns)]

        return replace(self, header=cut(self.header), groups=[list(map(cut, group)) for group in self.groups])
