"""Drawing in the terminal: the parts of an answer, and progress. All is `Text`, so a user's brackets are not markup."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rich import box
from rich import progress as bars
from rich.console import Console
from rich.table import Table
from rich.text import Text

from golfstat.common.text import WIDTH, printable, roughly
from golfstat.report.parts import GAP, Lines, Pairs, Paragraph, Part, Pointer, TextTable
from golfstat.simulation.process import is_debugging
from golfstat.simulation.progress import Progress


def draw(console: Console, *parts: Part) -> None:
    width = min(console.width, WIDTH)
    for part in parts:
        match part:
            case Paragraph(text, style):
                console.print(Text(text, style=style), width=width)
            case Lines(lines):
                print(*lines, sep="\n", file=console.file)
            case Pointer(label, target):
                console.print(Text.assemble(f"{label} ", (printable(str(target)), "cyan")), soft_wrap=True)
            case Pairs(pairs):
                console.print(_grid(pairs), width=width)
            case TextTable():
                _draw_table(console, part, width)


def warn(*texts: str, console: Console | None = None) -> None:
    """In a log a warning stays on one line, so that it can be searched for."""
    console = console or Console(stderr=True)
    for text in texts:
        if console.is_terminal:
            draw(console, Paragraph(f"Warning: {text}", "yellow"))
        else:
            console.out(f"Warning: {text}", highlight=False)


def _grid(pairs: Iterable[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, GAP))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, text in pairs:
        table.add_row(Text(heading), Text(text))
    return table


def _draw_table(console: Console, table: TextTable, width: int) -> None:
    """One that is too wide is drawn in several parts."""
    for part in table.split(lambda part: part.fits(width)):
        if part.title:
            draw(console, Paragraph(part.title, "bold"))
        console.print(_drawn(part, width), width=width)
        if part.note:
            draw(console, Paragraph(part.note, "dim"))
        console.print()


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


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._console = Console(stderr=True, force_terminal=False if is_debugging() else None)  # a bar would hide pdb
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}"),
            bars.BarColumn(bar_width=16),
            bars.TaskProgressColumn(),
            bars.TextColumn("{task.fields[goal]} {task.fields[rate]}"),
            bars.TimeRemainingColumn(),
            bars.TextColumn("left"),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            refresh_per_second=4,
        )

    def busy(self, doing: str) -> AbstractContextManager[object]:
        return self._console.status(doing) if self._console.is_terminal else nullcontext()

    def compiling(self) -> AbstractContextManager[object]:
        message = "Compiling what this needs. Later runs will reuse it."
        if not self._console.is_terminal:
            self._console.print(message)
        return self.busy(message)

    @contextmanager
    def stage(self, doing: str, steps: int) -> Iterator[None]:
        for finished in self._bar.task_ids:
            self._bar.remove_task(finished)
        self._task = self._bar.add_task(doing, total=steps, goal="", rate="")
        self._holes, self._started = 0, time.perf_counter()
        with self._bar if self._console.is_terminal else nullcontext():
            yield

    def expect(self, games: int) -> None:
        """Change the bar's total. That restarts the estimate of the time left, so a small change is put off."""
        task = self._bar.tasks[-1]
        if abs(games - (task.total or 0)) > (games - task.completed) / 5:
            self._bar.update(self._task, total=games, goal=f"of about {roughly(games)} games,")

    def advance(self, steps: int, holes: int) -> None:
        self._holes += holes
        rate = self._holes / (time.perf_counter() - self._started)
        self._bar.update(self._task, advance=steps, rate=f"{roughly(rate)} holes/s")

    def note(self, text: str) -> None:
        self._console.print(Text(printable(text)), soft_wrap=True)

    def warn(self, *texts: str) -> None:
        warn(*map(printable, texts), console=self._console)

    def warn_of_the_answer(self, texts: Sequence[str]) -> None:
        """They are shown under the answer."""
