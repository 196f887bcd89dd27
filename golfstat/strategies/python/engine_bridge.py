"""A user's strategy at the table: the Python that the compiled loop calls back."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from golfstat.engine.actions import ACTION_LIST
from golfstat.engine.game_loop import LOG_SIZE, LOGGED
from golfstat.engine.jit.compiler import Record, address_of, new_record, record_type
from golfstat.engine.lineup import Bot, occasion_of
from golfstat.game.action_codes import ILLEGAL, action_of
from golfstat.game.view import View
from golfstat.game.view_context import HoleContext, TableContext, structure_type, table_context
from golfstat.rules.model import Rules
from golfstat.strategies.python.player import PythonPlayer
from golfstat.strategies.python.source import Program

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)

STATE = record_type(
    ask=np.uint64,  # the address of a `PythonSeat`'s callback
    legal=ACTION_LIST,
)


@dataclass(frozen=True, kw_only=True)
class PythonBot(Bot):
    program: Program
    table: TableContext
    seat: "PythonSeat | None" = None

    def seated(self, match: Record) -> "PythonBot":
        state = new_record(STATE)
        seat = PythonSeat(self.program, self.table, match, state)
        return PythonBot(self.choose, state, program=self.program, table=self.table, seat=seat)

    @property
    def on_hole_end(self) -> int:
        return self.seat.on_hole_end if self.seat else 0

    @property
    def failure(self) -> BaseException | None:
        return self.seat.failure if self.seat else None

    def while_playing(self) -> AbstractContextManager[object]:
        return self.seat.keeping_interrupts() if self.seat else nullcontext()

    def fault(self, occasion: str) -> BaseException | None:
        return self.seat.fault(occasion) if self.seat else None


def python_bot(choose: Any, program: Program, rules: Rules, players: int) -> Bot:
    return PythonBot(choose, new_record(STATE), program=program, table=table_context(rules, players))


class PythonSeat:
    """One player's place in the compiled loop. The user's code is handed a copy of the view, and nothing else.

    No exception can pass through compiled code. So one is kept as `failure`, and an illegal action stops the loop.
    """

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
        self.failure: BaseException | None = None
        self._callbacks = _CALLBACK(self._ask), _CALLBACK(self._tell_the_end)
        state["ask"], address = (ctypes.cast(each, ctypes.c_void_p).value or 0 for each in self._callbacks)
        self.on_hole_end = address if program.hears_hole_ends else 0

    @contextmanager
    def keeping_interrupts(self) -> Iterator[None]:
        """Keep a Ctrl-C as `failure`.

        Python raises it as the next callback begins, before any `try`, so only `sys.unraisablehook` sees it.
        """
        usual = sys.unraisablehook

        def keep(unraisable: Any) -> None:
            if isinstance(unraisable.exc_value, KeyboardInterrupt):
                self.failure = unraisable.exc_value
            else:
                usual(unraisable)

        is_main = threading.current_thread() is threading.main_thread()  # no other thread is interrupted
        if is_main:
            sys.unraisablehook = keep
        try:
            yield
        finally:
            if is_main:
                sys.unraisablehook = usual

    def _ask(self, _: int) -> int:
        try:
            if self.failure:
                return ILLEGAL
            self._catch_up(self._view.seat)
            legal = self._legal[: self._state.legal.count].tobytes()
            return action_of(
                self._player.choose(View(self._copy_view(self._view), legal, self._hole)), self._hole.order
            )
        except BaseException as error:  # such as Ctrl-C
            self.failure = error
            return ILLEGAL

    def _tell_the_end(self, _: int) -> int:
        try:
            view = self._final_view()
            if not (self.failure or self._player.hole_ended(view)):
                self.failure = self._player.fault(f"In {occasion_of(self._records[0])}")
        except BaseException as error:
            self.failure = error
        return 0

    def _final_view(self) -> View:
        players, shown = self._match.players[: self._view.rules.players], self._copy_view(self._view)
        own = next(number for number, player in enumerate(players, start=1) if player.on_hole_end == self.on_hole_end)
        shown.seat, shown.faces = self._order().index(own), self._match.table.cards
        self._catch_up(shown.seat)
        scores = {number: player.score for number, player in enumerate(players, start=1)}
        return View(shown, b"", self._hole, MappingProxyType(scores))

    def _catch_up(self, seat: int) -> None:
        """Notice any new game, hole or order of play, and copy the moves that have been made since the last call."""
        match = self._match
        is_new_game = (match.game, match.rotation) != self._game
        if is_new_game:
            self._game, self._player = (match.game, match.rotation), PythonPlayer(self._program)
        if is_new_game or match.hole != self._hole.number:
            totals = {player + 1: match.players[player].total for player in range(self._view.rules.players)}
            self._hole = HoleContext(
                self._table, match.hole, self._order(), MappingProxyType(totals), match.rng[seat].state
            )
            self._awaits_starter = match.awaits_starter
        elif self._awaits_starter and not match.awaits_starter:
            self._hole, self._awaits_starter = self._hole.reseated(self._order()), False
        log = self._hole.log
        log += self._log[len(log) : match.log_size * LOGGED.itemsize]

    def _order(self) -> tuple[int, ...]:
        return tuple(player + 1 for player in self._match.player_at[: self._view.rules.players])

    def fault(self, occasion: str) -> BaseException:
        return self.failure or self._player.fault(occasion)


def _as_structure(record: Record) -> Any:
    """The record's own memory, read through ctypes."""
    return structure_type(record.dtype).from_address(address_of(record))
