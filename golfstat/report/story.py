"""`Story`: what there is to say about a result. Each command has its own; every output draws on it."""

import os
import shlex
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from golfstat.analysis.figures import Key
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.result import Result
from golfstat.report import numbers
from golfstat.report.chart import Chart
from golfstat.report.grid import Grid
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.text import counted, listed

_WORTH_A_WARNING = 0.01
_CUT_SHORT = {
    "run_out_rate": "of holes ended because the stock ran out twice. More packs would help",
    "turn_limit_rate": "of holes met turn_limit, and were scored as they lay",
    "hole_limit_rate": f"of games stopped at {MAX_HOLES} holes, before any total passed play_to",
}


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    charts: Sequence[Chart] = ()
    paragraphs: Sequence[str] = field(default_factory=tuple)
    grids: Sequence[Grid] = ()


class Story(ABC):
    def __init__(self, result: Result) -> None:
        self.result, self.plan = result, result.plan

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def answer(self) -> str:
        """The one thing to take away."""

    @abstractmethod
    def findings(self) -> list[Finding]: ...

    @abstractmethod
    def summary(self) -> list[Grid]:
        """The main figures, compactly."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """The illustrated body of the report."""

    @abstractmethod
    def tables(self) -> list[Grid]:
        """Every figure."""

    def rule_differences(self) -> Grid | None:
        return None

    def rules_to_point_out(self) -> list[Grid]:
        """The rule differences, unless the arms' names already tell them all."""
        return []

    @property
    def scope(self) -> str:
        return f"These hold with {self.who}. Players with other habits would give other figures."

    @property
    def who(self) -> str:
        """`ordinary players`, or each player's strategy in turn."""
        labels = [spec.label for spec in self.plan.arms[0].strategies]
        return f"{labels[0]} players" if len(set(labels)) == 1 else f"{listed(labels)} playing"

    @property
    def is_mixed(self) -> bool:
        return any(len(set(arm.strategies)) > 1 for arm in self.plan.arms)

    @property
    def sample(self) -> str:
        games, tables = counted(self.result.games, "game"), len(self.plan.tables)
        where = f" at each of {tables} tables" if tables > 1 else ""
        return f"{games}{where}, {counted(self.result.holes, 'hole')} in all, seed {self.plan.seed}."

    @property
    def footnote(self) -> str:
        return f"{self.sample} ± gives the 95% interval. The closer is the player who goes out first."

    @property
    def command(self) -> str:
        """The command that repeats the run."""
        counts = ["--games", str(self.result.games), "--seed", str(self.plan.seed)]
        return command_line([self.plan.command, *self.plan.arguments, *counts])

    def warnings(self) -> list[str]:
        result, warnings = self.result, []
        if not result.complete:
            warnings.append(
                f"This run was cut short: its figures cover {result.games:,} of {counted(self.plan.games, 'game')}."
            )
        if result.games == 1:
            warnings.append("One game gives no intervals. Raise --games for figures that can be quoted.")
        for metric, what in _CUT_SHORT.items():
            rates = {key: found for key, found in result.estimates.items() if key.metric == metric}
            worst = max(rates, key=lambda key: rates[key].value or 0, default=None)
            if worst and (rates[worst].value or 0) > _WORTH_A_WARNING:
                warnings.append(f"{self._place(worst)}, {numbers.figure(rates[worst], METRICS[metric])} {what}.")
        return warnings

    def _place(self, key: Key) -> str:
        return f"With {key.players} players" + (f" under {key.arm}" if len(self.plan.arms) > 1 else "")


def command_line(arguments: Sequence[str]) -> str:
    """Quoted for this system's shell."""
    words = ["golfstat", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
