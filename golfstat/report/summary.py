"""`Summary`: all that the terminal, the page and the data formats need to know of a run or of a season."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from golfstat.report.charts.model import Chart
from golfstat.report.text_table import TextTable

SCORING = "A hole is one round of the game. Strokes are points, and the fewest win."


@dataclass(frozen=True)
class Finding:
    """A section of the page."""

    topic: str  # a heading that states the finding
    text: str
    charts: Sequence[Chart] = ()
    tables: Sequence[TextTable] = ()


class Summary(ABC):
    @property
    @abstractmethod
    def title(self) -> str:
        """The question that was asked."""

    @property
    @abstractmethod
    def setting(self) -> str:
        """The game that was played, in a few words."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """The one thing to take away, in about 50 words and six figures at most."""

    @property
    @abstractmethod
    def scope(self) -> str:
        """What a newcomer needs to know to read the answer."""

    @property
    @abstractmethod
    def sample(self) -> str:
        """How many games were simulated, and the seed."""

    @property
    def preface(self) -> str:
        """How the input was understood, where that needs saying before the answer."""
        return ""

    @property
    def footnote(self) -> str:
        """The line under a table."""
        return f"{self.sample} ± is the 95% interval."

    @abstractmethod
    def main_table(self) -> TextTable:
        """The table that holds the answer's figures with their intervals."""

    @abstractmethod
    def main_chart(self) -> Chart:
        """The chart that shows the answer."""

    @abstractmethod
    def findings(self) -> list[Finding]:
        """What else there is to say, the most important first."""

    @abstractmethod
    def warnings(self) -> list[str]: ...

    @abstractmethod
    def records(self) -> pl.DataFrame:
        """The rows of the CSV."""

    @abstractmethod
    def json_fields(self) -> dict[str, Any]: ...

    def summary(self) -> list[TextTable]:
        """The tables that the terminal shows."""
        return [self.main_table()]

    def tables(self) -> list[TextTable]:
        """The full tables, with every figure."""
        return []

    def further_charts(self) -> list[Chart]:
        """Charts for looking things up. The page shows those that no finding has used."""
        return []

    def afterwords(self) -> list[str]:
        """Remarks on the run, which go to standard error when the output is JSON or CSV."""
        return []
