"""`FigureKey`: which figure of a run is meant."""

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

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise AttributeError(name)
        index = self._fields.index(name)
        return self[index] if index < len(self) else None

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, (*self, None), strict=False))

    def _replace(self, **fields: Any) -> "FigureKey":
        return FigureKey(**self._asdict() | fields)
