"""`Trainer`: an expert that is learning. Each family's `self_play` plays the holes, and moves the weights."""

import importlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from golfstat.common.errors import InputError
from golfstat.engine.jit.compiler import address_of, new_record
from golfstat.engine.lineup import Bot, Lineup
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.neural.open import inputs as open_inputs
from golfstat.strategies.neural.practice import holes_in_a_stage
from golfstat.strategies.neural.weights import EVIDENCE_SHAPE, TrainedPlayer, shapes

FIRST_RATE = 0.008  # it falls evenly to 0

_LARGEST_WEIGHT = 100.0  # sound networks stay under 5


class Trainer:
    """Trains a network by self-play. With a `rival`, it plays as player 1 and learns only to beat it."""

    def __init__(self, start: TrainedPlayer, seed: int, rival: Bot | None = None) -> None:
        folder = f"{__package__}.{start.rules.form.family.name}"  # importing a family's kernels compiles them
        self._self_play = importlib.import_module(f"{folder}.self_play")
        self.bot: Bot = importlib.import_module(f"{folder}.player").bot_of(start)
        self.start, self.holes = start, 0
        self._lineup = Lineup(start.rules, [self.bot, *[rival or self.bot] * (start.players - 1)], seed)
        self._trajectory = new_record(self._self_play.TRAJECTORY)
        self._trajectory["seats"], self._trajectory["learner"] = range(MAX_PLAYERS), address_of(self.bot.state)

    def practise(self, holes: int, rate: float) -> None:
        self._self_play.train(self._lineup.match, self.bot.state, self._trajectory, self.holes + 1, holes, rate)
        self.holes += holes

    def practise_in_stages(self, holes: int, first_rate: float = FIRST_RATE) -> Iterator[int]:
        """Train until it has played so many holes. Yields the length of each stage."""
        while self.holes < holes:
            stage = min(holes_in_a_stage(self.start.rules, self.start.players), holes - self.holes)
            self.practise(stage, first_rate * (1 - self.holes / holes))
            yield stage

    def learned(self, made_by: str) -> TrainedPlayer:
        start, state = self.start, self.bot.state
        inputs, outputs = (state["network"][name][: len(getattr(start, name))] for name in ("inputs", "outputs"))
        if not np.abs(np.append(inputs, outputs)).max() < _LARGEST_WEIGHT:
            raise InputError(
                "The expert cannot learn these rules: its practice did not settle. That happens when the cards' values "
                "differ too little."
            )
        evidence = state["beliefs"]["likelihoods"].astype(np.float32) if start.rules.form.hidden else None
        layers = {"inputs": inputs.astype(np.float16), "outputs": outputs.astype(np.float16)}
        return replace(start, **layers, made_by=made_by, evidence=evidence)


def untrained(rules: Rules, players: int, seed: int) -> TrainedPlayer:
    rng = np.random.RandomState(seed % 2**32)  # NumPy promises never to change this generator's numbers
    first, last = (rng.uniform(-0.1, 0.1, shape) for shape in shapes(rules, players))
    if rules.form.hidden:
        return TrainedPlayer(rules, players, first, last, "", np.ones(EVIDENCE_SHAPE))
    first[open_inputs.first_line_input(players) :] = first[open_inputs.RACE : open_inputs.PLACES] = 0  # seldom met
    return TrainedPlayer(rules, players, first, last, "")
