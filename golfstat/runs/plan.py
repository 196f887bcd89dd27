"""`Plan`: everything that decides a run's figures, and nothing that does not."""

from dataclasses import dataclass, field
from secrets import randbelow
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from golfstat.common.text import command_line, read_count
from golfstat.engine import MAX_PANEL
from golfstat.rules.games import Form
from golfstat.rules.model import Rules
from golfstat.strategies.python.source import Source
from golfstat.strategies.spec import Spec

BASE = "base"  # the arm that changes nothing

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1

_DRAWN_SEEDS = 10**9  # short enough to type again


class Arm(BaseModel):
    """One way of playing, at one or more table sizes."""

    model_config = ConfigDict(frozen=True)

    name: str
    rules: Rules
    strategies: tuple[Spec, ...] = Field(min_length=1)  # by player; the last fills the rest of the table
    players: tuple[int, ...] = Field(min_length=1)
    duel: bool = False  # player 1 is a challenger, who plays each game from every position
    luck_adjusted: bool = False  # in a duel: the table's expert judges the luck of each hole


class PlayerKind(BaseModel):
    """A kind of player that `--among` named. Every arm is played at a table full of them."""

    model_config = ConfigDict(frozen=True)

    name: str  # as typed
    strategy: Spec


class CarriedExpert(BaseModel):
    """An expert that learned one of the run's tables on first use. The run carries it, to be whole in itself."""

    model_config = ConfigDict(frozen=True)

    rules: Rules
    players: int
    number: int = 1  # in its panel
    file: str  # as `TrainedPlayer.as_text` writes it


@dataclass(frozen=True)
class Table:
    """An arm at one size, and among one kind of player if the run has several."""

    arm: Arm
    players: int
    among: str | None = None
    # The file of each expert in the run's panel. It is empty for one that the run does not carry.
    experts: tuple[str, ...] = field(default=("",), repr=False)

    @property
    def seats_experts(self) -> bool:
        return any(spec.uses_the_tables_expert for spec in self.arm.strategies)

    @property
    def panel(self) -> int:
        """How many experts share its games. It is 1 where none plays."""
        return len(self.experts) if self.seats_experts else 1

    @property
    def needs_an_expert(self) -> bool:
        return self.arm.luck_adjusted or self.seats_experts

    @property
    def lineup(self) -> tuple[Spec, ...]:
        named = self.arm.strategies
        return named + named[-1:] * (self.players - len(named))

    @property
    def rotations(self) -> int:
        return self.players if self.arm.duel else 1


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True)

    command: Literal["simulate", "compare", "duel", "league", "study"]
    arguments: tuple[str, ...]  # the command line that says what to play, less the games and the seed
    seed: int = Field(ge=0, le=MAX_SEED)
    games: int = Field(ge=1, le=MAX_GAMES)  # with a precision: the cap, until the run stops short of it
    precision: float | None = Field(default=None, gt=0)  # stop once the headline's interval is within this
    metric: str | None = None  # the headline of a comparison, if the user named one
    seating: Literal["fixed", "shuffle"] = "fixed"
    summary_only: bool = False
    arms: tuple[Arm, ...] = Field(min_length=1)
    among: tuple[PlayerKind, ...] = ()  # if there are any, each in turn takes the place of the arms' own strategies
    panel: int = Field(default=1, ge=1, le=MAX_PANEL)  # the experts who share the games, wherever `expert` plays
    experts: tuple[CarriedExpert, ...] = ()

    @property
    def tables(self) -> list[Table]:
        """Every table of the run, ordered by kind of player, then by arm, then by size."""
        seated: list[tuple[Arm, str | None]] = [
            (arm.model_copy(update={"strategies": (kind.strategy,)}), kind.name)
            for kind in self.among
            for arm in self.arms
        ]
        seated = seated or [(arm, None) for arm in self.arms]
        return [Table(arm, size, among, self._panel(arm, size)) for arm, among in seated for size in arm.players]

    def _panel(self, arm: Arm, players: int) -> tuple[str, ...]:
        files = {each.number: each.file for each in self.experts if each.players == players and each.rules == arm.rules}
        return tuple(files.get(number, "") for number in range(1, self.panel + 1))

    @property
    def form(self) -> Form:
        """The game whose words describe the run: an open form if any arm is one, since those words fit every game."""
        return min((arm.rules.form for arm in self.arms), key=lambda form: form.hidden)

    @property
    def kinds(self) -> list[str | None]:
        """The values that `among` takes in the tables and their figures."""
        return [kind.name for kind in self.among] or [None]

    @property
    def strategies(self) -> list[Spec]:
        """Every strategy that plays, once each."""
        return list(dict.fromkeys(spec for table in self.tables for spec in table.arm.strategies))

    @property
    def players(self) -> list[int]:
        return sorted({table.players for table in self.tables})

    @property
    def sources(self) -> list[Source]:
        """The source files of the user's own strategies."""
        return list(dict.fromkeys(spec.source for spec in self.strategies if spec.source))

    @property
    def class_names(self) -> list[str]:
        """The strategies that were given as classes. Only the process that played the run has their code."""
        return [spec.label for spec in self.strategies if spec.is_a_class]

    @property
    def is_mixed(self) -> bool:
        """Whether players who play differently sit at one table."""
        return any(not spec.plays_like(arm.strategies[0], arm.rules) for arm in self.arms for spec in arm.strategies)

    def command_line(self, games: int | None) -> str:
        """The command that plays this plan for so many games or, with None, to its precision."""
        goal = ["--precision", str(self.precision)] if games is None else ["--games", str(games)]
        return command_line([self.command, *self.arguments, *goal, "--seed", str(self.seed)])

    @property
    def fields(self) -> dict[str, Any]:
        """The `arms` of the JSON, and any `among`. Each kind of player then counts among every arm's strategies."""
        kinds = [kind.strategy for kind in self.among]
        arms = [
            {
                "name": arm.name,
                "rules": arm.rules.model_dump(),
                "strategies": [spec.label for spec in kinds or arm.strategies],
            }
            for arm in self.arms
        ]
        return {"arms": arms} | ({"among": self.kinds} if kinds else {})

    @property
    def is_open_ended(self) -> bool:
        """Whether only its precision will stop it."""
        return self.precision is not None and self.games == MAX_GAMES

    @property
    def baseline(self) -> Arm | None:
        """The arm that the others are compared with."""
        return self.arms[0] if self.command == "compare" else None


def read_seed(typed: int | str | None) -> int:
    """The seed that was typed or, with none, a new one."""
    return randbelow(_DRAWN_SEEDS) if typed is None else read_count(typed, 0, MAX_SEED, "seed")


class FigureKey(NamedTuple):
    """Which figure of a run is meant."""

    arm: str
    players: int
    metric: str
    seat: int | None = None
    player: int | None = None
    among: str | None = None

    @classmethod
    def at(cls, table: Table, metric: str, seat: int | None = None, player: int | None = None) -> "FigureKey":
        return cls(table.arm.name, table.players, metric, seat, player, table.among)
