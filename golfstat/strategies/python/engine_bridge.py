"""A user's strategy at the table: the Python that the compiled loop calls back."""

import ctypes
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from golfstat.engine.action_list import ACTION_LIST
from golfstat.engine.game_loop import LOG_SIZE, LOGGED
from golfstat.engine.jit import Record, address_of, new_record, record_type
from golfstat.engine.lineup import Bot
from golfstat.game.action_codes import ILLEGAL, action_of
from golfstat.game.view import View
from golfstat.game.view_context import HoleContext, TableContext, structure_type, table_context
from golfstat.rules.model import Rules
from golfstat.strategies.python.player import PythonPlayer
from golfstat.strategies.python.source import Program

STATE = record_type(
    ask=np.uint64,  # the address of a `Seat`'s callback
    legal=ACTION_LIST,
)


@dataclass(frozen=True, kw_only=True)
class PythonBot(Bot):
    program: Program
    table: TableContext
    seat: "Seat | None" = None

    def seated(self, match: Record) -> "PythonBot":
        state = new_record(STATE)
        seat = Seat(self.program, self.table, match, state)
        return PythonBot(self.choose, state, program=self.program, table=self.table, seat=seat)

    def fault(self, occasion: str) -> BaseException | None:
        return self.seat.fault(occasion) if self.seat else None


def python_bot(choose: Any, program: Program, rules: Rules, players: int) -> Bot:
    return PythonBot(choose, new_record(STATE), program=program, table=table_context(rules, players))


class Seat:
    """One player's place in the compiled loop. The user's code is handed a copy of the view, and nothing else."""

    def __init__(self, program: Program, table: TableContext, match: Record, state: Record) -> None:
        self._program, self._table, self._records = program, table, (match, state)
        self._match, self._state = _as_structure(match), _as_structure(state)
        self._view, self._legal = self._match.table.shown, memoryview(state["legal"]["actions"])
        self._log, match["log_room"] = memoryview(match["log"].view(np.uint8)), LOG_SIZE
        self._copy_view = type(self._view).from_buffer_copy
        self._game: tuple[int, int] | None = None
        self._hole: HoleContext
        self._awaits_starter = False
        self._player: PythonPlayer
        self._error: BaseException | None = None
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self._ask)
        state["ask"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _ask(self, _: int) -> int:
        """The strategy's action. No exception can pass through compiled code, so an illegal action stops the loop."""
        try:
            match = self._match
            is_new_game = (match.game, match.rotation) != self._game
            if is_new_game:
                self._game, self._player = (match.game, match.rotation), PythonPlayer(self._program)
            if is_new_game or match.hole != self._hole.number:
                self._hole, self._awaits_starter = self._new_hole(), match.awaits_starter
            elif self._awaits_starter and not match.awaits_starter:
                self._hole, self._awaits_starter = self._hole.reseated(self._order()), False
            log = self._hole.log
            log += self._log[len(log) : match.log_size * LOGGED.itemsize]
            legal = self._legal[: self._state.legal.count].tobytes()
            return action_of(
                self._player.choose(View(self._copy_view(self._view), legal, self._hole)), self._hole.order
            )
        except BaseException as error:  # such as Ctrl-C
            self._error = error
            return ILLEGAL

    def _new_hole(self) -> HoleContext:
        match, players = self._match, self._view.rules.players
        totals = MappingProxyType({player + 1: match.players[player].total for player in range(players)})
        return HoleContext(self._table, match.hole, self._order(), totals, match.rng[self._view.seat].state)

    def _order(self) -> tuple[int, ...]:
        return tuple(player + 1 for player in self._match.player_at[: self._view.rules.players])

    def fault(self, occasion: str) -> BaseException:
        return self._error or self._player.fault(occasion)


def _as_structure(record: Record) -> Any:
    """The record's own memory, read through ctypes."""
    return structure_type(record.dtype).from_address(address_of(record))
