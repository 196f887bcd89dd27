"""Text and tables in the terminal. Everything is printed as `Text`, so a user's brackets are not markup."""

from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from golfstat.common.text import WIDTH
from golfstat.report.text_table import GAP, TextTable


def show_text(console: Console, text: str, style: str = "") -> None:
    console.print(Text(text, style=style), width=min(console.width, WIDTH))


def show_table(console: Console, table: TextTable) -> None:
    """Print a table, in several parts if it is too wide."""
    width = min(console.width, WIDTH)
    for part in table.split(lambda part: part.fits(width)):
        if part.title:
            show_text(console, part.title, "bold")
        console.print(_drawn(part, width), width=width)
        if part.note:
            show_text(console, part.note, "dim")
        console.print()


def show_pairs(console: Console, pairs: Mapping[str, str] | Iterable[tuple[str, str]]) -> None:
    """Print headings down the left, and running text beside each."""
    table = Table.grid(padding=(0, GAP))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, text in pairs.items() if isinstance(pairs, Mapping) else pairs:
        table.add_row(Text(heading), Text(text))
    console.print(table, width=min(console.width, WIDTH))


def _drawn(table: TextTable, width: int) -> Table:
    whole_headers = table.fits(width, whole_headers=True)
    gap = GAP + 1 if table.fits(width, GAP + 1, whole_headers) else GAP
    widths = table.column_widths(whole_headers)
    drawn = Table(box=box.HORIZONTALS, show_edge=False, padding=(0, gap - 1, 0, 0), pad_edge=False)
    for index, (name, cells) in enumerate(zip(table.header, widths, strict=True)):
        drawn.add_column(Text(name, justify="left" if index < table.labels else "right"), overflow="fold", width=cells)
    for heading, group in table.headed_groups:
        if heading:
            drawn.add_row(Text(heading, style="bold"))
        for row in group:
            # Figures are padded here, because Rich would trim the spaces that line them up with their neighbours.
            figures = (
                cell.rjust(cells) for cell, cells in zip(row[table.labels :], widths[table.labels :], strict=True)
            )
            drawn.add_row(*map(Text, [*row[: table.labels], *figures]))
        if not heading:
            drawn.add_section()
    return drawn
