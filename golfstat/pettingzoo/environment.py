"""`GolfEnv`: a `Game` behind PettingZoo's AEC interface."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, ClassVar, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from golfstat.common.errors import InputError
from golfstat.common.text import listed
from golfstat.game.events import HoleEnded
from golfstat.game.game import Game
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.pettingzoo.encoding import Encoding
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.options import RuleOptions
from golfstat.strategies.spec import Spec, read_spec


class GolfEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """Player 1 is the agent `player_1`, and so on. A player whom a strategy plays is no agent.

    A deep copy keeps the game in play. A pickle keeps only the arguments, as in PettingZoo's own environments.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "golf_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int | str = 2,
        opponents: str | Mapping[int, str] | None = None,
        render_mode: str | None = None,
        **options: Unpack[RuleOptions],
    ) -> None:
        AECEnv.__init__(self)
        EzPickle.__init__(self, players, opponents, render_mode, **options)
        if {"seed", "strategy"} & options.keys():
            raise TypeError("Give the seed to reset(), and any strategy as opponents=.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is {listed(self.metadata['render_modes'], 'or')}, not {render_mode!r}.")
        self.game, self.render_mode = Game(players, **options), render_mode
        if self.game.rules.form.hidden:
            raise InputError(
                f"The environment plays the open forms. For {self.game.rules.form.title}, use golfstat.Game."
            )
        self._opponents = _read_opponents(opponents, self.game)
        self._players = {f"player_{player}": player for player in self.game.totals if player not in self._opponents}
        self.possible_agents, self.encoding = list(self._players), Encoding(self.game.observe(1))
        self.action_spaces = {agent: spaces.Discrete(len(self.encoding.moves)) for agent in self._players}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._players}
        self._games_dealt = 0
        self._met_a_limit = False  # whether a limit, and not the play, stopped the latest hole or the game

    def __deepcopy__(self, memo: dict[int, Any]) -> "GolfEnv":
        other = object.__new__(type(self))
        other.__dict__.update(deepcopy(vars(self), memo))
        return other

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal the first game of a seed or, with none, the next game of the last seed."""
        self._games_dealt = self._games_dealt if seed is None else 0
        self.agents = list(self._players)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._deal(self.game.seed if seed is None else seed)
        while self.game.over:  # the opponents knocked before any agent had a move
            self._deal(self.game.seed)
        self._cumulative_rewards = dict(self.rewards)
        self.agent_selection = f"player_{self.game.current_player}"

    def view(self, agent: str) -> View:
        """What a `Strategy` would be given in this agent's place."""
        return self.game.observe(self._players[agent])

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": self.encoding.observation(view), "action_mask": self.encoding.action_mask(view)}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises InputError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = self._move_of(action)
        self._clear_rewards()
        self._cumulative_rewards[agent] = 0.0
        self._play(move)
        self._let_the_opponents_play()
        self._accumulate_rewards()
        if self.game.over:
            self.terminations = dict.fromkeys(self.agents, not self._met_a_limit)
            self.truncations = dict.fromkeys(self.agents, self._met_a_limit)
        else:
            self.agent_selection = f"player_{self.game.current_player}"
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = repr(self.view(self.agent_selection))
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _new_observation_space(self) -> Any:
        observation = spaces.Box(-1, 1, (self.encoding.size,), np.float32)
        return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (len(self.encoding.moves),), np.int8))

    def _deal(self, seed: int) -> None:
        self.game.restart(seed, self._games_dealt + 1)
        self._games_dealt += 1
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._let_the_opponents_play()

    def _move_of(self, action: Any) -> Move:
        moves = self.encoding.moves
        if np.size(action) != 1:
            raise InputError(f"An action is one number, unlike {action!r}.")
        action = np.asarray(action).item()
        if action not in range(len(moves)) or not self.game.allows(moves[int(action)]):
            legal = listed(np.flatnonzero(self.observe(self.agent_selection)["action_mask"]), "or")
            raise InputError(f"Action {action!r} is not legal here. {self.agent_selection} may play {legal}.")
        return moves[int(action)]

    def _let_the_opponents_play(self) -> None:
        while (player := self.game.current_player) in self._opponents:
            self._play(self.game.suggest(self._opponents[player]))

    def _play(self, move: Move) -> None:
        for end in (event for event in self.game.apply(move) if isinstance(event, HoleEnded)):
            is_unfinished = end.hole == MAX_HOLES and not self.game.rules.ends_the_game(end.hole, end.totals.values())
            self._met_a_limit = end.end == "limit" or is_unfinished
            table_total, others = sum(end.scores.values()), len(end.scores) - 1
            for agent, player in self._players.items():
                self.rewards[agent] += (table_total - end.scores[player]) / others - end.scores[player]


def _read_opponents(typed: str | Mapping[int, str] | None, game: Game) -> dict[int, Spec]:
    players = list(game.totals)
    by_player = typed if isinstance(typed, Mapping) else {} if typed is None else dict.fromkeys(players[1:], typed)
    numbers: dict[object, int] = {f"player_{player}": player for player in players}
    by_player = {numbers.get(key, key): strategy for key, strategy in by_player.items()}
    if not by_player.keys() < set(players):
        raise InputError(f"opponents names players from 1 to {len(players)}, and must leave at least one for an agent.")
    return {player: read_spec(typed).checked_for(game.rules, game.players) for player, typed in by_player.items()}
