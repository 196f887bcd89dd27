"""The options of a command that saves a run: as a caller types them, and as one checked value."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from golfstat.commands.options import Typed, read_games, read_players, read_precision, read_workers
from golfstat.common.errors import InputError, option
from golfstat.common.files import typed_path
from golfstat.common.text import command_line, pick, read_count
from golfstat.engine import MAX_PANEL
from golfstat.rules.games import FORMS
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings, refuse_unknown, rule_arguments
from golfstat.rules.settings import Settings
from golfstat.runs.plan import read_seed
from golfstat.simulation.cluster import read_address
from golfstat.simulation.learning import FEWEST_IN_A_PANEL
from golfstat.simulation.progress import Progress


class PlayKeywords(TypedDict, total=False):
    games: int | float | str | None
    precision: float | str | None
    workers: Typed
    scheduler: str | None
    summary_only: bool
    report: bool
    progress: Progress | None


class RunKeywords(PlayKeywords, total=False):
    seed: Typed
    experts: Typed
    out: str | Path | None
    force: bool


class Keywords(RuleOptions, RunKeywords, total=False):
    players: Typed | Iterable[int]
    seating: str | None


@dataclass(frozen=True)
class PlayOptions:
    """How far a run goes, and what plays it. These may change when it is resumed."""

    games: int | None = None
    precision: float | None = None
    workers: int | None = None
    scheduler: str | None = None
    summary_only: bool = False
    report: bool = False
    progress: Progress = field(default_factory=Progress)

    @classmethod
    def read(cls, command: str, typed: PlayKeywords, metric: str | None = None) -> "PlayOptions":
        games, workers, scheduler = typed.get("games"), typed.get("workers"), typed.get("scheduler")
        return cls(
            games=None if games is None else read_games(games),
            precision=read_precision(typed.get("precision"), command, metric),
            workers=read_workers(workers),
            scheduler=None if scheduler is None else read_address(scheduler),
            summary_only=typed.get("summary_only", False),
            report=typed.get("report", False),
            progress=typed.get("progress") or Progress(),
        )


@dataclass(frozen=True)
class RunOptions:
    command: str
    play: PlayOptions
    settings: Settings  # the rules that were named
    players: tuple[int, ...] | None
    seating: str
    seed: int
    experts: int | None
    out: Path | None
    force: bool
    metric: str | None  # the headline of a comparison

    @classmethod
    def read(cls, command: str, typed: Keywords, metric: str | None = None) -> "RunOptions":
        refuse_unknown(typed, Keywords.__optional_keys__)
        players, experts, out = typed.get("players"), typed.get("experts"), typed.get("out")
        folder = None if out is None else typed_path(out)
        if folder and folder.suffix.lower() == ".html":
            report = command_line(["report", "--out", folder])
            raise InputError(f"{option('out')} names the run's folder. For the page, afterwards run: {report}")
        return cls(
            command,
            PlayOptions.read(command, typed, metric),
            settings=chosen_settings(typed),
            players=None if players is None else read_players(players),
            seating=pick(typed.get("seating") or "fixed", ("fixed", "shuffle"), "seating"),
            seed=read_seed(typed.get("seed")),
            experts=None if experts is None else read_count(experts, FEWEST_IN_A_PANEL, MAX_PANEL, "experts"),
            out=folder,
            force=typed.get("force", False),
            metric=metric,
        )

    @cached_property
    def rules(self) -> Rules:
        return Rules(**self.settings)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The table sizes, which are by default the game's usual one."""
        return self.players or (FORMS[self.settings.get("game", "six")].usual_players,)

    @property
    def table_arguments(self) -> list[str]:
        """The words of a command line that give these rules and table sizes again."""
        return [*rule_arguments(self.settings), "--players", ",".join(map(str, self.sizes))]
