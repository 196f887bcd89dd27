"""The spinner and the progress bar, on standard error."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rich import progress as bars
from rich.console import Console
from rich.text import Text

from golfstat.common.text import printable, roughly
from golfstat.simulation.process import is_debugging
from golfstat.simulation.progress import Progress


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

    def playing(self, games: int) -> AbstractContextManager[object]:
        return self.stage("Playing", games)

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

    def advance(self, games: int, holes: int) -> None:
        self._holes += holes
        rate = self._holes / (time.perf_counter() - self._started)
        self._bar.update(self._task, advance=games, rate=f"{roughly(rate)} holes/s")

    def note(self, text: str) -> None:
        self._console.print(Text(printable(text)), soft_wrap=True)
