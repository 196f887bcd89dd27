"""`FigureKey`: which figure of a run is meant."""

from typing import NamedTuple

from golfstat.runs.plan import Table


class FigureKey(NamedTuple):
    arm: str
    players: int
    metric: str
    seat: int | None = None
    player: int | None = None
    among: str | None = None

    @classmethod
    def at(cls, table: Table, metric: str, seat: int | None = None, player: int | None = None) -> "FigureKey":
        return cls(table.arm.name, table.players, metric, seat, player, table.among)
