"""One game, a move at a time from Python, through the same steps as the compiled loop."""

import copy

import numpy as np

from golfstat.engine import family
from golfstat.engine import game_loop as steps
from golfstat.engine.actions import ACTION_LIST, OVER
from golfstat.engine.jit.compiler import Record, address_of, call_at, copy_of, kernel, new_record, sparse_record
from golfstat.engine.lineup import HELPER, Bot, Columns, Lineup, columns_of
from golfstat.engine.recording import HOLE, TURN, Recording, new_recorder, record_deal, record_result, record_step
from golfstat.engine.rng import RNG
from golfstat.engine.rows import COLUMNS, ROWS
from golfstat.engine.rulebook import DOWN


class Stepper:
    """Deals, applies actions, scores holes and records it all. Seats, slots and players count from 0."""

    def __init__(self, lineup: Lineup, game: int, rotation: int = 1) -> None:
        self.lineup, self._match, self._rows = lineup, lineup.match, sparse_record(ROWS)
        self._record = new_recorder(holes=1, turns=1, keeps_hands=lineup.rules.form.hidden)
        self.begin_game(game, rotation)

    def begin_game(self, game: int, rotation: int = 1) -> None:
        self.game_over, self._rows["size"] = False, 0
        self._holes, self._turns, self._hands = bytearray(), bytearray(), bytearray()  # the finished ones
        _begin_game(self._match, game, rotation)

    @property
    def table(self) -> Record:
        return self._match["table"]

    @property
    def view(self) -> Record:
        """What the player to move has been shown."""
        return self.table["shown"]

    @property
    def turn(self) -> Record:
        """The record of the turn to which the last action belonged."""
        return self._record["turns"][0]

    @property
    def recording(self) -> Recording:
        """The finished holes of this game."""
        hands = np.frombuffer(bytes(self._hands), np.uint8).reshape(-1, *self._record["hands"].shape[1:])
        return Recording(np.frombuffer(bytes(self._holes), HOLE), np.frombuffer(bytes(self._turns), TURN), hands)

    @property
    def hole(self) -> int:
        return int(self._match["hole"])

    @property
    def hole_over(self) -> bool:
        return bool(self.view["phase"] == OVER)

    @property
    def player_at(self) -> list[int]:
        """The player in each seat of this hole, counting from 0."""
        return self._match["player_at"][: self.view["rules"]["players"]].tolist()

    @property
    def awaits_starter(self) -> bool:
        """Whether the opening flips will decide who moves first, and so change `player_at`."""
        return bool(self._match["awaits_starter"])

    def begin_hole(self) -> None:
        self._record["hole_count"] = 0
        _begin_hole(self._match, self._record)

    def ask(self) -> int:
        """What the strategy of the player to move would do."""
        return _ask(self._match)

    def ask_bot(self, bot: Bot, rng_state: int) -> tuple[int, int]:
        """What a compiled bot would do in the seat to move, and the state of its generator afterwards."""
        helper, rng = new_record(HELPER), new_record(RNG)
        helper["choose"], helper["state"] = bot.choose.address, address_of(bot.state)
        rng["state"] = rng_state
        return _ask_bot(self.view, helper, rng), int(rng["state"])

    def rng_state(self, seat: int) -> int:
        return int(self._match["rng"]["state"][seat])

    def view_for(self, seat: int) -> Record:
        """A copy of what this seat has been shown, whether or not it is to move."""
        table = np.array([self.table])[0]
        view = table["shown"]
        if seat != view["seat"]:
            if view["held"] != DOWN and view["reshuffled"] and "known_stock" in view.dtype.names:
                view["known_stock"][view["held"]] += 1  # or its absence would give the drawn card away
            view["seat"], view["held"] = seat, DOWN
            _refresh_view(table)
        if self.hole_over:
            view["faces"] = table["cards"]  # every card is turned up to be scored
        return view

    def legal_actions(self) -> bytes:
        return legal_actions(self.view)

    def allows(self, action: int) -> bool:
        return _is_legal(self.view, action)

    def apply(self, action: int) -> None:
        if not _step(self._match, self._record, action):
            raise self.lineup.illegal_move()
        if self._record["turn_count"]:
            self._record["turn_count"] = 0
            self._turns += self._record["turns"].tobytes()
            self._hands += self._record["hands"].tobytes()

    def finish_hole(self) -> Columns:
        """Score the hole, and return its rows."""
        first = self._rows["size"]
        self.game_over = _finish_hole(self._match, self._record, self._rows)
        self._holes += self._record["holes"].tobytes()
        return {name: column[first:] for name, column in columns_of(self._rows).items()}

    def copy(self) -> "Stepper":
        """The same position on a table of its own. Any seated bots are shared, and the log of moves is left behind."""
        other = copy.copy(self)
        other.lineup, other._rows, other._record = copy.copy(self.lineup), sparse_record(ROWS), copy_of(self._record)
        other._holes, other._turns, other._hands = self._holes.copy(), self._turns.copy(), self._hands.copy()
        other.lineup.match = other._match = sparse_record(self._match.dtype)
        for name in set(self._match.dtype.names) - {"log", "log_size"}:
            other._match[name] = self._match[name]
        size = other._rows["size"] = self._rows["size"]
        for name in COLUMNS:
            other._rows[name][:size] = self._rows[name][:size]
        return other


def legal_actions(view: Record) -> bytes:
    """The actions of the player to move, as an array of 16-bit numbers."""
    listed = new_record(ACTION_LIST)
    _list_actions(view, listed)
    return listed["actions"][: listed["count"]].tobytes()


@kernel
def try_action(table: Record, action: int) -> bool:
    return family.apply(table, action)


@kernel
def _is_legal(view: Record, action: int) -> bool:
    return family.is_legal(view, action)


@kernel
def _begin_game(match: Record, game: int, rotation: int) -> None:
    steps.begin_game(match, game, rotation)


@kernel
def _begin_hole(match: Record, record: Record) -> None:
    record_deal(match, record)


@kernel
def _ask(match: Record) -> int:
    return steps.ask(match)


@kernel
def _ask_bot(view: Record, bot: Record, rng: Record) -> int:
    return call_at(bot.choose, (view, bot.state, rng))


@kernel
def _list_actions(view: Record, listed: Record) -> None:
    family.list_actions(view, listed)


@kernel
def _refresh_view(table: Record) -> None:
    family.refresh_view(table)


@kernel
def _step(match: Record, record: Record, action: int) -> bool:
    return record_step(match, record, action)


@kernel
def _finish_hole(match: Record, record: Record, rows: Record) -> bool:
    return record_result(match, record, rows)
