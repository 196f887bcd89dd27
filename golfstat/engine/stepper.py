"""One game, a move at a time from Python, through the same steps as the compiled loop."""

from typing import Any

import numpy as np

from golfstat.engine import family
from golfstat.engine import match as steps
from golfstat.engine.jit import Record, kernel, new_record
from golfstat.engine.lineup import Columns, Lineup, columns_of
from golfstat.engine.phases import OVER
from golfstat.engine.rows import ROWS


class Stepper:
    def __init__(self, lineup: Lineup, game: int, rotation: int = 1) -> None:
        self.lineup, self._match, self._rows = lineup, lineup.match, new_record(ROWS)
        self.table: Record = self._match["table"]
        self.view: Record = self.table["shown"]
        self.game_over = False
        self.move_under_way: Any = None  # as far as a transcript has got with it
        _begin_game(self._match, game, rotation)

    @property
    def hole_over(self) -> bool:
        return bool(self.view["phase"] == OVER)

    @property
    def player_at(self) -> list[int]:
        """The player in each seat of this hole, counting from 0."""
        return self._match["player_at"][: self.view["rules"]["players"]].tolist()

    def begin_hole(self) -> None:
        _begin_hole(self._match)

    def ask(self) -> int:
        """What the strategy of the player to move would do."""
        return _ask(self._match)

    def allows(self, action: int) -> bool:
        return try_action(np.array([self.table])[0], action)

    def apply(self, action: int) -> None:
        _log_move(self._match, action)
        if not try_action(self.table, action):
            raise self.lineup.illegal_move()

    def finish_hole(self) -> Columns:
        """This hole's rows."""
        first = self._rows["size"]
        self.game_over = _finish_hole(self._match, self._rows)
        return {name: column[first:] for name, column in columns_of(self._rows).items()}


@kernel
def try_action(table: Record, action: int) -> bool:
    return family.apply(table, action)


@kernel
def _begin_game(match: Record, game: int, rotation: int) -> None:
    steps.begin_game(match, game, rotation)


@kernel
def _begin_hole(match: Record) -> None:
    steps.begin_hole(match)


@kernel
def _ask(match: Record) -> int:
    return steps.ask(match)


@kernel
def _log_move(match: Record, action: int) -> None:
    steps.log_move(match, action)


@kernel
def _finish_hole(match: Record, rows: Record) -> bool:
    return steps.finish_hole(match, rows)
