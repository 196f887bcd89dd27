"""`Game`: any of golfstat's games, played one move at a time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

import numpy as np
from immutabledict import immutabledict

from golfstat.common.errors import InputError
from golfstat.common.text import listed, read_count
from golfstat.engine.game_loop import LOGGED
from golfstat.engine.lineup import Bot, Lineup
from golfstat.engine.stepper import Stepper
from golfstat.game.action_codes import ILLEGAL, action_of, move_of, moves_of
from golfstat.game.event_reader import EventReader
from golfstat.game.events import Event, GameEnded, HoleEnded
from golfstat.game.move import Move
from golfstat.game.transcript import Hole, holes_in
from golfstat.game.view import View
from golfstat.game.view_context import HoleContext, as_structure
from golfstat.rules.games import MAX_PLAYERS, MIN_PLAYERS
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.runs.plan import MAX_GAMES, read_seed
from golfstat.strategies.python.player import PythonPlayer
from golfstat.strategies.python.source import Program
from golfstat.strategies.spec import Spec, TypedStrategy, new_bot, read_spec

_MOST_MOVES_LISTED = 8


class Game:
    """Deals what `simulate` deals for the same seed and game number. Players count from 1."""

    def __init__(
        self,
        players: int | str = 2,
        seed: int | str | None = None,
        game_number: int | str = 1,
        **options: Unpack[RuleOptions],
    ) -> None:
        if "strategy" in options:
            raise TypeError("A Game has no strategy of its own. Name one in suggest().")
        self.rules = chosen_rules(options)
        self.players = read_count(players, MIN_PLAYERS, MAX_PLAYERS, "players")
        self._reader = EventReader(Stepper(Lineup(self.rules, [None] * self.players, seed=0), game=1))
        self._specs: dict[TypedStrategy, Spec] = {}
        self._bots: dict[Spec, Bot] = {}
        self._hole: HoleContext
        self._contexts: dict[tuple[Spec | None, int], HoleContext]  # by the strategy that reads it, and player
        self.restart(seed, game_number)

    def restart(self, seed: int | str | None = None, game_number: int | str = 1) -> None:
        """Deal another game at the same table, which is much quicker than making a new `Game`."""
        self.seed, self.game_number = read_seed(seed), read_count(game_number, 1, MAX_GAMES, "game_number")
        self._stepper.lineup.match["seed"] = self.seed
        self._stepper.begin_game(self.game_number)
        self._reader = EventReader(self._stepper)
        self._events: list[list[Event]] = []  # by hole, with all their cards
        self._python_players: dict[tuple[Spec, int], PythonPlayer] = {}
        self._suggestions: dict[Spec, Move] = {}  # for the decision in hand
        self._begin_hole()

    @property
    def over(self) -> bool:
        return self._stepper.game_over

    @property
    def hole(self) -> int:
        return self._stepper.hole

    @property
    def current_player(self) -> int | None:
        """The player who is to move, or None once the game is over."""
        return None if self.over else self._reader.order[self._stepper.view["seat"]]

    @property
    def totals(self) -> dict[int, int]:
        """Each player's total over the finished holes."""
        return dict(self._reader.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won or shared the win. There are none until the game is over."""
        last = self._events[-1][-1]
        return last.winners if isinstance(last, GameEnded) else ()

    def observe(self, player: int) -> View:
        """What this player has been shown of the hole in play."""
        return self._view(self._checked(player), None)

    def events(self, player: int) -> list[Event]:
        """All that has happened in this game, as this player saw it."""
        self._checked(player)
        return [event.seen_by(player) for hole in self._events for event in hole]

    def legal_moves(self) -> list[Move]:
        """The current player's moves, as in `View.moves`. A claim of a match is not listed: see `allows`."""
        return list(moves_of(self._stepper.legal_actions(), self._reader.order))

    def allows(self, move: Move) -> bool:
        action = action_of(move, self._reader.order)
        return action != ILLEGAL and self._stepper.allows(action)

    def suggest(self, strategy: TypedStrategy | Spec = "ordinary") -> Move:
        """The move that a strategy would make for the current player. It is asked once for each decision."""
        player, spec = self._player_to_move(), self._spec_of(strategy)
        if spec not in self._suggestions:
            self._suggestions[spec] = self._ask_python(spec, player) if spec.source else self._ask_bot(spec, player)
        return self._suggestions[spec]

    def apply(self, move: Move) -> list[Event]:
        """Make a move for the current player, and return the events as they saw them, with any new deal."""
        player = self._player_to_move()
        self._refuse_if_illegal(move, player)
        action, view = action_of(move, self._reader.order), self._stepper.view
        self._suggestions.clear()
        self._hole.log += np.array((action, player - 1, view["top"]), LOGGED).tobytes()
        events = self._reader.apply(action)
        self._events[-1] += events
        if (order := self._reader.order) != self._hole.order:
            self._hole = self._hole.reseated(order)
            self._contexts = {key: context.reseated(order) for key, context in self._contexts.items()}
        if self._stepper.hole_over:
            events += self._end_the_hole(next(event for event in events if isinstance(event, HoleEnded)))
        return [event.seen_by(player) for event in events]

    def transcript(self) -> list[Hole]:
        """The finished holes with all their cards, as `golfstat replay` gives them."""
        return [hole.told for hole in holes_in(self._stepper.recording, self.rules, self.players)]

    def copy(self) -> "Game":
        """An independent game in the same position, with the same cards to come."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._reader, other._events = self._reader.copy(), [*self._events[:-1], self._events[-1].copy()]
        other._hole, other._rng_states = replace(self._hole, log=self._hole.log.copy()), self._rng_states.copy()
        other._contexts = {key: context.with_log(other._hole.log) for key, context in self._contexts.items()}
        other._bots = {spec: bot.copy() for spec, bot in self._bots.items()}
        other._python_players, other._suggestions = {}, self._suggestions.copy()
        return other

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    @property
    def _stepper(self) -> Stepper:
        return self._reader.stepper

    def _begin_hole(self) -> Event:
        deal = self._reader.begin_hole()
        self._hole = HoleContext(self._reader.table, deal.hole, deal.order, self._reader.totals, seed=0)
        # Each strategy draws its own copy of a seat's random numbers, so asking one never changes another's play.
        self._rng_states: dict[tuple[Spec, int], int] = {}
        self._contexts = {}
        self._scores: Mapping[int, int] = immutabledict()  # until the hole has ended
        self._events.append([deal])
        return deal

    def _end_the_hole(self, end: HoleEnded) -> list[Event]:
        """Show the end to the Python strategies that have played, and deal any next hole."""
        self._scores, occasion = end.scores, self._occasion
        failed = [
            each
            for (spec, player), each in self._python_players.items()
            if not each.hole_ended(self._view(player, spec))
        ]
        dealt = [] if self.over else [self._begin_hole()]
        if failed:
            self._python_players.clear()
            raise failed[0].fault(occasion)
        return dealt

    @property
    def _occasion(self) -> str:
        return f"In game {self.game_number}, hole {self.hole} of seed {self.seed}"

    def _spec_of(self, strategy: TypedStrategy | Spec) -> Spec:
        if isinstance(strategy, Spec):
            return strategy
        if strategy not in self._specs:
            self._specs[strategy] = read_spec(strategy).checked_for(self.rules, self.players)
        return self._specs[strategy]

    def _view(self, player: int, reader: Spec | None) -> View:
        """A player's view. `reader` is the strategy that it is for, if any."""
        seat = self._reader.order.index(player)
        if (reader, player) not in self._contexts:
            self._contexts[reader, player] = replace(self._hole, seed=self._stepper.rng_state(seat))
        shown = as_structure(self._stepper.view_for(seat))
        legal = self._stepper.legal_actions() if player == self.current_player else b""
        return View(shown, legal, self._contexts[reader, player], self._scores)

    def _ask_bot(self, spec: Spec, player: int) -> Move:
        if spec not in self._bots:
            self._bots[spec] = new_bot(spec, self.rules, self.players)
        rng_state = self._rng_states.get((spec, player), self._stepper.rng_state(self._stepper.view["seat"]))
        action, self._rng_states[spec, player] = self._stepper.ask_bot(self._bots[spec], rng_state)
        move = move_of(action, self._reader.order)
        # A strategy may have no legal answer in a position that its own play never reaches. For example,
        # `counter` never snaps, so it cannot choose a card to give.
        return move if self.allows(move) else self.legal_moves()[0]

    def _ask_python(self, spec: Spec, player: int) -> Move:
        if spec.source and (spec, player) not in self._python_players:
            self._python_players[spec, player] = PythonPlayer(Program(spec.source, spec.parameters))
        answer = self._python_players[spec, player].choose(self._view(player, spec))
        if isinstance(answer, Move) and self.allows(answer):
            return answer
        raise self._python_players.pop((spec, player)).fault(self._occasion)

    def _checked(self, player: int) -> int:
        if player not in range(1, self.players + 1):
            raise InputError(f"The players of this game are 1 to {self.players}, not {player!r}.")
        return player

    def _player_to_move(self) -> int:
        if self.current_player is None:
            raise InputError("The game is over, so nobody is to move.")
        return self.current_player

    def _refuse_if_illegal(self, move: Move, player: int) -> None:
        if not isinstance(move, Move):
            raise InputError(f"{move!r} is not legal here, since it is not a Move such as Move.draw().")
        if not self.allows(move):
            legal = listed(map(repr, self.legal_moves()), "or", _MOST_MOVES_LISTED)
            raise InputError(f"{move!r} is not legal here. Player {player} may play {legal}.")
