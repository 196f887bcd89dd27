"""`Account`: what the terminal and the data formats need of a run's story, or of a game night's."""

from abc import ABC, abstractmethod
from typing import Any

import polars as pl

from golfstat.report.grid import Grid


class Account(ABC):
    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def answer(self) -> str:
        """The one thing to take away."""

    @abstractmethod
    def summary(self) -> list[Grid]:
        """The main figures, compactly."""

    @property
    @abstractmethod
    def footnote(self) -> str:
        """The sample and the seed."""

    @abstractmethod
    def warnings(self) -> list[str]: ...

    @abstractmethod
    def records(self) -> pl.DataFrame:
        """The CSV."""

    @abstractmethod
    def json_fields(self) -> dict[str, Any]: ...

    def rules_to_point_out(self) -> list[Grid]:
        """The rule differences, unless the arms' names already tell them all."""
        return []

    def tables(self) -> list[Grid]:
        """Every figure."""
        return []

    def afterwords(self) -> list[str]:
        """What is said even beside data."""
        return []
