"""Stories and grids in the terminal. Everything is printed as `Text`, so a user's brackets are not markup."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from golfstat.report.grid import Grid

WIDTH = 80

_GAP = 2
_WIDEST_LABEL = 34


def show_text(console: Console, text: str, style: str = "") -> None:
    console.print(Text(text, style=style), width=min(console.width, WIDTH))


def show_grid(console: Console, grid: Grid) -> None:
    width = min(console.width, WIDTH)
    for part in grid.split(lambda part: sum(_widths(part)) + len(part.header) - 1 <= width):
        if part.title:
            show_text(console, part.title, "bold")
        roomy = sum(_widths(part)) + _GAP * (len(part.header) - 1) <= width
        table = Table(box=box.HORIZONTALS, show_edge=False, padding=(0, int(roomy), 0, 0), pad_edge=False)
        widths = _widths(part, whole_headers=_headers_fit(part, width))
        for index, (name, cells) in enumerate(zip(part.header, widths, strict=True)):
            table.add_column(
                Text(name, justify="left" if index < part.labels else "right"), overflow="fold", width=cells
            )
        for heading, group in part.headed_groups:
            if heading:
                table.add_row(Text(heading, style="bold"))
            for row in group:
                # Padded here, as Rich would trim the space that lines a figure up with its starred neighbours.
                cells_of_row = (
                    cell if index < part.labels else cell.rjust(widths[index]) for index, cell in enumerate(row)
                )
                table.add_row(*map(Text, cells_of_row))
            if not heading:
                table.add_section()
        console.print(table, width=width)
        if part.note:
            show_text(console, part.note, "dim")
        console.print()


def show_pairs(console: Console, pairs: dict[str, str]) -> None:
    """Headings down the left, and running text beside each."""
    table = Table.grid(padding=(0, _GAP))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, text in pairs.items():
        table.add_row(Text(heading), Text(text))
    console.print(table, width=min(console.width, WIDTH))


def _widths(grid: Grid, whole_headers: bool = False) -> list[int]:
    """A header may wrap between its words; a figure may not."""
    widths = [
        max(
            map(cell_len, [*(row[column] for row in grid.rows), *([name] if whole_headers else name.split())]),
            default=0,
        )
        for column, name in enumerate(grid.header)
    ]
    return [min(width, _WIDEST_LABEL) for width in widths[: grid.labels]] + widths[grid.labels :]


def _headers_fit(grid: Grid, width: int) -> bool:
    return sum(_widths(grid, whole_headers=True)) + _GAP * len(grid.header) <= width
