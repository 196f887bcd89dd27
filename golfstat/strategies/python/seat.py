"""A user's strategy at the table: the Python that the compiled loop calls back."""

import ctypes
import functools
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from golfstat.engine.family import is_legal
from golfstat.engine.jit import Record, address_of, compiled, new_record, record_type
from golfstat.engine.lineup import Bot
from golfstat.engine.match import LOG_SIZE, LOGGED
from golfstat.game.action_codes import ILLEGAL, action_of
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.view_context import HoleContext, TableContext
from golfstat.rules.games import MAX_HAND, MAX_HIDDEN_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.python import faults
from golfstat.strategies.python.source import Program

STATE = record_type(
    ask=np.uint64,  # the address of a `Seat`'s callback
    count=np.int64,
    legal=(np.uint16, MAX_HAND * MAX_HIDDEN_PLAYERS * MAX_HAND),  # room for every swap
)


@compiled
def offer(view: Record, state: Record, action: int) -> None:
    """List an action if the engine allows it."""
    state.legal[state.count] = action
    state.count += is_legal(view, action)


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
    return PythonBot(choose, new_record(STATE), program=program, table=TableContext(rules, players))


class Seat:
    """One player's. It copies the view out of the match, so the user's code is handed nothing else."""

    def __init__(self, program: Program, table: TableContext, match: Record, state: Record) -> None:
        self._program, self._table, self._records = program, table, (match, state)
        self._match, self._state = _as_structure(match), _as_structure(state)
        self._view, self._legal = self._match.table.shown, memoryview(state["legal"])
        self._log, match["log_room"] = memoryview(match["log"].view(np.uint8)), LOG_SIZE
        self._copy_view = type(self._view).from_buffer_copy
        self._game: tuple[int, int] | None = None
        self._hole: HoleContext
        self._views: list[View] = []  # of this game
        self._answer: object = None
        self._error: BaseException | None = None
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self._ask)
        state["ask"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _ask(self, _: int) -> int:
        """No exception can pass through compiled code, so it is kept, and an illegal action stops the loop."""
        try:
            match = self._match
            is_new_game = (match.game, match.rotation) != self._game
            if is_new_game:
                self._game, self._views = (match.game, match.rotation), []
            if is_new_game or match.hole != self._hole.number:
                self._hole = self._new_hole()
            log = self._hole.log
            log += self._log[len(log) : match.log_size * LOGGED.itemsize]
            view = View(self._copy_view(self._view), self._legal[: self._state.count].tobytes(), self._hole)
            self._views.append(view)
            if is_new_game:
                self._player = self._program.instance()
            self._answer = move = self._player.choose(view)
            return action_of(move, self._hole.order) if type(move) is Move else ILLEGAL
        except BaseException as error:
            self._error = error
            return ILLEGAL

    def _new_hole(self) -> HoleContext:
        match, players = self._match, self._view.rules.players
        order = tuple(player + 1 for player in match.player_at[:players])
        totals = MappingProxyType({player + 1: match.players[player].total for player in range(players)})
        return HoleContext(self._table, match.hole, order, totals, match.rng[self._view.seat].state)

    def fault(self, occasion: str) -> BaseException:
        if isinstance(self._error, KeyboardInterrupt):
            return self._error
        if self._error:
            return faults.of_an_exception(self._program, self._error, self._views[-1], occasion)
        for view in self._views:
            vars(view._hole).pop("rng", None)  # so that the game can be gone through again
        return faults.of_an_illegal_move(self._program, self._answer, self._views, occasion)


def _as_structure(record: Record) -> Any:
    """The same memory. ctypes reads a field several times faster than NumPy does."""
    return _structure_type(record.dtype).from_address(address_of(record))


@functools.cache
def _structure_type(dtype: Any) -> Any:
    return np.ctypeslib.as_ctypes_type(dtype)
