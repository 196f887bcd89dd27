"""`Plan`: everything that decides a run's figures, and nothing that does not."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from golfstat.rules.model import Rules
from golfstat.strategies.custom.source import Source
from golfstat.strategies.spec import Spec

BASE = "base"  # the arm that changes nothing

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1


class Arm(BaseModel):
    """One way of playing, at one or more table sizes."""

    model_config = ConfigDict(frozen=True)

    name: str
    rules: Rules
    strategies: tuple[Spec, ...] = Field(min_length=1)  # by player; the last fills the rest of the table
    players: tuple[int, ...] = Field(min_length=1)
    duel: bool = False  # player 1 is a challenger, who plays each game from every position


@dataclass(frozen=True)
class Table:
    """An arm at one size."""

    arm: Arm
    players: int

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
    seating: Literal["fixed", "shuffle"] = "fixed"
    summary_only: bool = False
    arms: tuple[Arm, ...] = Field(min_length=1)

    @property
    def tables(self) -> list[Table]:
        return [Table(arm, players) for arm in self.arms for players in arm.players]

    @property
    def players(self) -> list[int]:
        return sorted({table.players for table in self.tables})

    @property
    def sources(self) -> list[Source]:
        """Of the user's own strategies."""
        return list(dict.fromkeys(spec.source for arm in self.arms for spec in arm.strategies if spec.source))

    @property
    def is_open_ended(self) -> bool:
        """Whether only its precision will stop it."""
        return self.precision is not None and self.games == MAX_GAMES

    @property
    def baseline(self) -> Arm | None:
        """The arm that the others are compared with."""
        return self.arms[0] if self.command == "compare" else None
