"""One game, a move at a time from Python, through the same steps as the compiled loop."""

import copy

import numpy as np

from golfstat.engine import family
from golfstat.engine import game_loop as steps
from golfstat.engine.action_list import ACTION_LIST
from golfstat.engine.jit import Record, address_of, call_at, kernel, new_record
from golfstat.engine.lineup import HELPER, Bot, Columns, Lineup, columns_of
from golfstat.engine.phases import OVER
from golfstat.engine.rng import RNG
from golfstat.engine.rows import COLUMNS, ROWS
from golfstat.engine.rulebook import DOWN


class Stepper:
    """Deals, applies actions and scores holes for a lineup. Seats, slots and players count from 0."""

    def __init__(self, lineup: Lineup, game: int, rotation: int = 1) -> None:
        self.lineup, self._match, self._rows = lineup, lineup.match, new_record(ROWS)
        self.begin_game(game, rotation)

    def begin_game(self, game: int, rotation: int = 1) -> None:
        self.game_over, self._rows["size"] = False, 0
        _begin_game(self._match, game, rotation)

    @property
    def table(self) -> Record:
        return self._match["table"]

    @property
    def view(self) -> Record:
        """What the player to move has been shown."""
        return self.table["shown"]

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
        _begin_hole(self._match)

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
        if not _step(self._match, action):
            raise self.lineup.illegal_move()

    def finish_hole(self) -> Columns:
        """Score the hole, and return its rows."""
        first = self._rows["size"]
        self.game_over = _finish_hole(self._match, self._rows)
        return {name: column[first:] for name, column in columns_of(self._rows).items()}

    def copy(self) -> "Stepper":
        """The same position on a table of its own. Any seated bots are shared, and the log of moves is left behind."""
        other = copy.copy(self)
        other.lineup, other._rows = copy.copy(self.lineup), new_record(ROWS)
        other.lineup.match = other._match = new_record(self._match.dtype)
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
def _begin_hole(match: Record) -> None:
    steps.begin_hole(match)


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
def _step(match: Record, action: int) -> bool:
    return steps.step(match, action)


@kernel
def _finish_hole(match: Record, rows: Record) -> bool:
    return steps.finish_hole(match, rows)
