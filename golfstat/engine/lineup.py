"""The Python side of the engine: seat some bots under some rules, and play games into columns."""

import functools
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.common.errors import GolfstatError
from golfstat.engine.game_loop import ILLEGAL_MOVE, match_type, play_games
from golfstat.engine.hidden.hands import TABLE as HIDDEN_TABLE
from golfstat.engine.jit.compiler import Record, address_of, copy_of, new_record, record_type, sparse_record
from golfstat.engine.open.table import TABLE as OPEN_TABLE
from golfstat.engine.rows import COLUMNS, FLAGS, ROWS
from golfstat.engine.rulebook import rulebook
from golfstat.rules.model import Rules

Columns = dict[str, NDArray[Any]]

HELPER = record_type(choose=np.uint64, state=np.uint64)


@dataclass(frozen=True)
class Bot:
    """A strategy ready to play: a `jit.callback` of (view, state, rng), and its state."""

    choose: Any
    state: Record
    helpers: Mapping[str, "Bot"] = field(default_factory=dict)  # bots that it calls, by its state's HELPER fields
    alternates: Sequence["Bot"] = ()  # the rest of its panel: bots of the same kernel that play other games

    def __post_init__(self) -> None:
        for name, helper in self.helpers.items():
            self.state[name] = (helper.choose.address, address_of(helper.state))

    def copy(self) -> "Bot":
        """A bot with its own copy of the state, which is also where a strategy keeps its working."""
        return replace(
            self, state=copy_of(self.state), helpers={name: bot.copy() for name, bot in self.helpers.items()}
        )

    def seated(self, match: Record) -> "Bot":
        """This bot as one player of a match. A compiled bot can be several players at once."""
        return self

    @property
    def on_hole_end(self) -> int:
        """The address of a callback that is handed the match when each hole is scored, or 0."""
        return 0

    @property
    def failure(self) -> BaseException | None:
        """The exception that one of its callbacks raised, if any did."""
        return None

    def while_playing(self) -> AbstractContextManager[object]:
        """A context for each call of the compiled loop."""
        return nullcontext()

    def fault(self, occasion: str) -> BaseException | None:
        """Why its last action was illegal, if it can tell."""
        return None


class Lineup:
    """Bots seated under some rules. A player whose bot is None must be stepped from Python."""

    def __init__(
        self, rules: Rules, bots: Sequence[Bot | None], seed: int, rotations: int = 1, shuffle_seating: bool = False
    ) -> None:
        self.rules = rules
        self.match = match = sparse_record(match_type(HIDDEN_TABLE if rules.form.hidden else OPEN_TABLE))
        match["table"]["shown"]["rules"] = rulebook(rules, len(bots))
        match["seed"], match["rotations"], match["shuffle_seating"] = seed, rotations, shuffle_seating
        self.bots = tuple(bot and bot.seated(match) for bot in bots)  # the match holds only their addresses
        match["panel"] = panel = 1 + max((len(bot.alternates) for bot in self.bots if bot), default=0)
        for player, states, bot in zip(match["players"], match["states"].T, self.bots, strict=False):
            if bot:
                states[:panel] = [address_of(each.state) for each in (bot, *bot.alternates)]
                player["choose"], player["state"] = bot.choose.address, states[0]
                player["on_hole_end"] = bot.on_hole_end
                match["tells_hole_ends"] |= bool(bot.on_hole_end)

    def play(self, games: range) -> Iterator[Columns]:
        """The rows of these games, some whole games at a time. A thread's next rows overwrite them."""
        rows = _THIS_THREAD.rows
        while games:
            with self.playing():
                played = self._play_games(rows, games)
            self.check(played != ILLEGAL_MOVE)
            yield columns_of(rows)
            games = games[played:]

    def compile(self) -> None:
        """Compile the game loop, by playing no games. The lineup needs no bots for that."""
        self._play_games(_THIS_THREAD.rows, range(0))

    def _play_games(self, rows: Record, games: range) -> int:
        return play_games(self.match, rows, games.start, len(games), games.step)

    @contextmanager
    def playing(self) -> Iterator[None]:
        with ExitStack() as stack:
            for bot in filter(None, self.bots):
                stack.enter_context(bot.while_playing())
            yield

    def check(self, was_legal: bool) -> None:
        """Raise whatever went wrong in the compiled loop, which cannot raise it itself."""
        if failure := next((bot.failure for bot in self.bots if bot and bot.failure), None):
            raise failure
        if not was_legal:
            raise self.illegal_move()

    def illegal_move(self) -> BaseException:
        player, occasion = self.match["player_at"][self.match["table"]["shown"]["seat"]], occasion_of(self.match)
        bot = self.bots[player]
        fault = bot.fault(f"In {occasion}") if bot else None
        return fault or GolfstatError(f"Player {player + 1} made an illegal move in {occasion}.")


def occasion_of(match: Record) -> str:
    """Which hole is being played, in words."""
    rotation = f", rotation {match['rotation']}" if match["rotations"] > 1 else ""
    return f"game {match['game']}{rotation}, hole {match['hole']} of seed {match['seed']}"


def columns_of(rows: Record) -> Columns:
    columns = {name: rows[name][: rows["size"]] for name in COLUMNS}
    return columns | {name: columns[name].view(np.bool_) for name in FLAGS}


class _OwnRows(threading.local):
    @functools.cached_property
    def rows(self) -> Record:
        return new_record(ROWS)


_THIS_THREAD = _OwnRows()
