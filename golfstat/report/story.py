"""`Story`: what there is to say about a result. Each command has its own; every output draws on it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

import golfstat
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import numbers
from golfstat.report.account import Account
from golfstat.report.chart import Chart
from golfstat.report.export import arm_fields
from golfstat.report.grid import Grid
from golfstat.report.stop import Stop, stop_of
from golfstat.report.words import say
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.prose import ENDING_NAMES, departures, describe
from golfstat.rules.text import command_line, counted, listed
from golfstat.rules.text import sentence as sentence  # programs import it from here

_WORTH_A_WARNING = 0.01
_CUT_SHORT = {
    "run_out_rate": "of holes ended because the stock ran out",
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


class Story(Account):
    def __init__(self, result: RunAnalysis) -> None:
        self.result, self.plan = result, result.plan

    @abstractmethod
    def findings(self) -> list[Finding]: ...

    @abstractmethod
    def sections(self) -> list[Section]:
        """The illustrated body of the report."""

    def say(self, text: str) -> str:
        return say(self.plan, text)

    def fields(self) -> dict[str, Any]:
        """What this command adds to the JSON."""
        return {}

    def json_fields(self) -> dict[str, Any]:
        result, plan = self.result, self.plan
        return {
            "command": plan.command,
            "version": golfstat.__version__,
            "seed": plan.seed,
            "run": str(result.run.folder),
            "games": result.games,
            "complete": result.complete,
            "precision": self.stop and asdict(self.stop),
            "answer": self.answer,
            "warnings": self.warnings(),
            "arms": list(map(arm_fields, plan.arms)),
            "figures": result.figures.to_dicts(),
            "differences": result.differences.to_dicts(),
        } | self.fields()

    def records(self) -> pl.DataFrame:
        """The CSV: the figures, then the differences, which are the rows with a `baseline`."""
        differences = self.result.differences
        return pl.concat([self.result.figures, differences], how="diagonal").select(differences.columns)

    @property
    def setting(self) -> str:
        """The first arm's game, in a few words."""
        rules = self.plan.arms[0].rules
        ending = [] if rules.form.hidden else [ENDING_NAMES[rules.ending]]
        extras = ending + ["house rules"] * bool(rules.settings.keys() - {"game", "edition", "ending", "holes"})
        return rules.form.title + (f" with {listed(extras)}" if extras else "")

    def rules_played(self) -> dict[str, dict[str, str]]:
        """The first arm's rules in words, then what each other arm does otherwise."""
        first, *others = self.plan.arms
        usual = describe(first.rules, first.players)
        others_told = {
            arm.name: departures(describe(arm.rules, first.players), usual)
            for index, arm in enumerate(others, start=1)
            if all(arm.rules != earlier.rules for earlier in self.plan.arms[:index])
        }
        return {first.name: usual} | others_told

    @property
    def scope(self) -> str:
        return f"These hold with {self.who}. Players with other habits would give other figures."

    @property
    def who(self) -> str:
        """`ordinary players`, or `1 racer player and 4 ordinary players`."""
        counts = Counter(spec.label for spec in self.plan.arms[0].strategies)
        if len(counts) == 1:
            return f"{next(iter(counts))} players"
        return listed(counted(count, f"{label} player") for label, count in counts.items())

    @property
    def is_mixed(self) -> bool:
        return any(
            not spec.plays_like(arm.strategies[0], arm.rules) for arm in self.plan.arms for spec in arm.strategies
        )

    @property
    def sample(self) -> str:
        games = counted(self.result.games, "game")
        varied = ["arm"] * (len(self.plan.arms) > 1) + ["table size"] * (len(self.plan.players) > 1)
        where = f" for each {listed(varied)}" if varied else ""
        return f"{games}{where}, {counted(self.result.holes, 'hole')} in all, seed {self.plan.seed}."

    @property
    def footnote(self) -> str:
        closer = self.say("The closer is the player who goes out first, and a tie counts as their win.")
        return f"{self.sample} ± gives the 95% interval. {closer}"

    @property
    def source(self) -> str:
        """Under a chart that stands alone."""
        games = listed(dict.fromkeys(arm.rules.form.title for arm in self.plan.arms))
        return f"Simulated by golfstat: {games}, with {self.who}. {self.sample}"

    @property
    def command(self) -> str:
        """The command that repeats the run."""
        counts = ["--games", str(self.result.games), "--seed", str(self.plan.seed)]
        return command_line([self.plan.command, *self.plan.arguments, *counts])

    @cached_property
    def stop(self) -> Stop | None:
        return stop_of(self.result)

    def afterwords(self) -> list[str]:
        return [self.stop.why] if self.stop else []

    def warnings(self) -> list[str]:
        result, warnings = self.result, []
        if not result.complete:
            planned = f"{result.games:,} of {counted(self.plan.games, 'game')}"
            resume = command_line(["resume", str(result.run.folder)])
            covered = counted(result.games, "game") if self.plan.is_open_ended else planned
            warnings.append(f"This run was cut short: its figures cover {covered}. To finish it, run: {resume}")
        if result.games == 1:
            warnings.append("One game gives no intervals. Raise --games for figures that can be quoted.")
        for path in dict.fromkeys(source.path for source in self.plan.sources if source.seems_unseeded):
            warnings.append(f"{path} seems to make its own random numbers. Only those of view.rng repeat with a seed.")
        for metric, what in _CUT_SHORT.items():
            rates = {key: found for key, found in result.estimates.items() if key.metric == metric}
            worst = max(rates, key=lambda key: rates[key].value or 0, default=None)
            if worst and (rates[worst].value or 0) > _WORTH_A_WARNING:
                warnings.append(f"{self._place(worst)}, {numbers.figure(rates[worst], METRICS[metric])} {what}.")
        return warnings

    def _place(self, key: FigureKey) -> str:
        return f"With {key.players} players" + (f" under {key.arm}" if len(self.plan.arms) > 1 else "")
