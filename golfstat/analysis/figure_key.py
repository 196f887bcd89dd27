"""`FigureKey`: which figure of a run is meant."""

from operator import itemgetter
from typing import Any

from golfstat.runs.plan import Table


class FigureKey(tuple[Any, ...]):
    """A named tuple that has its last field, `among`, only in a run with kinds of player.

    Elsewhere it unpacks into five fields, and equals a plain tuple of them, as programs may expect.
    """

    __slots__ = ()
    _fields = ("arm", "players", "metric", "seat", "player", "among")

    def __new__(
        cls,
        arm: str,
        players: int,
        metric: str,
        seat: int | None = None,
        player: int | None = None,
        among: str | None = None,
    ) -> "FigureKey":
        return super().__new__(cls, (arm, players, metric, seat, player, *([among] if among else [])))

    @classmethod
    def at(cls, table: Table, metric: str, seat: int | None = None, player: int | None = None) -> "FigureKey":
        return cls(table.arm.name, table.players, metric, seat, player, table.among)

    arm: Any = property(itemgetter(0))
    players: Any = property(itemgetter(1))
    metric: Any = property(itemgetter(2))
    seat: Any = property(itemgetter(3))
    player: Any = property(itemgetter(4))

    @property
    def among(self) -> Any:
        return self[-1] if len(self) == len(self._fields) else None

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, (*self, None), strict=False))

    def _replace(self, **fields: Any) -> "FigureKey":
        return FigureKey(**self._asdict() | fields)
