"""The figures of the published study, and the verdict on ours. docs/study.md gives the tolerances."""

import csv
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from golfstat.analysis.metrics import METRICS
from golfstat.runs.plan import FigureKey

Verdict = Literal["agrees", "close", "differs"]

_ROUND_FIGURES = ("cover_rate", "cancelled_column_rate")


@dataclass(frozen=True)
class Claim:
    id: str
    game: str
    players: int
    ending: str
    challenger: str  # empty if all play alike
    metric: str
    seat: int | None
    published: float
    plus_minus: float | None
    use: str  # "fit" if the players' numbers or habits were fitted to it, and otherwise "check"

    @property
    def key(self) -> FigureKey:
        player = 1 if self.metric == "close_rate" else None
        return FigureKey(
            arm_name(self.game, self.ending, self.challenger), self.players, self.metric, self.seat, player
        )

    @property
    def is_habit_cost(self) -> bool:
        return self.metric == "strokes_lost_opposite"

    @property
    def tolerance(self) -> float:
        """How far from the published figure still agrees."""
        if self.is_habit_cost:
            return max(2 * (self.plus_minus or 0), 0.15 * self.published) if self.published else 0.16
        if self.metric == "tied_game_rate":
            return 0.005
        if self.metric == "reshuffle_rate":
            return 1 / 10_000 - self.published
        if METRICS[self.metric].is_rate:
            return 0.03 if self.challenger or self.metric in _ROUND_FIGURES else 0.015
        return self.published * (0.1 if self.metric == "face_down_others" else 0.05)

    def verdict(self, value: float | None) -> Verdict:
        if value is None:
            return "differs"
        miss = round(abs(value - self.published), 12)
        agrees, close = miss <= self.tolerance, miss <= 2 * self.tolerance
        if self.metric == "reshuffle_rate":
            agrees, close = value < 1 / 10_000, value < 1 / 5_000
        elif self.is_habit_cost and self.published:
            close = 1 / 2 <= value / self.published <= 2
        return "agrees" if agrees else "close" if close else "differs"


def arm_name(game: str, ending: str, challenger: str = "") -> str:
    return f"{game} {ending}: {challenger}" if challenger else f"{game} {ending}"


@functools.cache
def claims() -> dict[str, Claim]:
    with Path(__file__).with_name("published.csv").open(newline="", encoding="utf-8") as file:
        rows = [
            {name: text or None for name, text in row.items()} | {"challenger": row["challenger"]}
            for row in csv.DictReader(file)
        ]
    return {claim.id: claim for claim in TypeAdapter(list[Claim]).validate_python(rows)}


# The habits that a study prices, where they mean something, and their names.
HABITS = {
    "racer": "racing to {go_out}",
    "staller": "never {going_out}",
    "ordinary:wait=never": "never waiting for a pair",
    "ordinary:opening=stacked": "opening one column",
    "ordinary:deny=never": "ignoring the next player",
    "ordinary:deny=always": "keeping good cards back",
    "ordinary:lead=4": "waiting to lead by four",
    "ordinary:lead=off": "going out even if behind",
    "ordinary:knock=own-hand": "{going_out} on your own hand alone",
    "ordinary:memory=0.9": "forgetting a card now and then",
    "ordinary:ignores=all": "never using a power",
}
# The study advises covering a face-down card with a five or less. These players test each step near that.
COVER_LIMITS = {limit: f"ordinary:cover=off,cover_limit={limit}" for limit in range(3, 8)}


def experts_arm(ending: str, challenger: str = "") -> str:
    return f"experts, {arm_name('six', ending, challenger)}"
