"""Training the expert by self-play: after each hole, every position moves toward what came of it, by TD(λ)."""

import numpy as np

from golfstat.engine.actions import PLACE, SLOT_MASK, TAKE
from golfstat.engine.game_loop import ask, begin_game, begin_hole
from golfstat.engine.jit import Record, address_of, compiled, inlined, kernel, new_record, record_type
from golfstat.engine.jit.layer_ops import UNITS, add, add_where_active, assign, read_out
from golfstat.engine.lineup import Bot, Lineup
from golfstat.engine.open.table import apply, settle
from golfstat.engine.phases import OVER
from golfstat.engine.rows import ONE_HOLE
from golfstat.engine.rulebook import DOWN
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import expected_score
from golfstat.strategies.neural import network as net
from golfstat.strategies.neural.open_cards import bot_of
from golfstat.strategies.neural.weights import TrainedPlayer, shapes

_LAMBDA = 0.3
_OUTPUT_RATE = 0.1  # the output layer's learning rate, as a share of the input layer's
_MOST_MOVES = 512  # in a longer hole, the last moves overwrite each other
_LARGEST_MISS = 4.0  # in output units; so that one freak hole cannot wreck the network

_MOVE = record_type(position=net.POSITION, mover=np.int64, expected=(np.float64, MAX_PLAYERS))

TRAJECTORY = record_type(
    sums=(np.float32, UNITS),
    gradient=(np.float32, UNITS),
    moves=(_MOVE, _MOST_MOVES),
    count=np.int64,
    target=(np.float64, MAX_PLAYERS),  # by seat: the margin that the move being studied should have foreseen
    rows=ONE_HOLE,
    seats=(np.uint8, MAX_PLAYERS),
    trainer=np.uint64,  # the address of the state that learns
)


class Trainer:
    """Trains a network by self-play. With a `rival`, it plays as player 1 and learns only to beat it."""

    def __init__(self, start: TrainedPlayer, seed: int, rival: Bot | None = None) -> None:
        self.start, self.bot, self.holes = start, bot_of(start), 0
        self._lineup = Lineup(start.rules, [self.bot, *[rival or self.bot] * (start.players - 1)], seed)
        self._trajectory = new_record(TRAJECTORY)
        self._trajectory["seats"], self._trajectory["trainer"] = range(MAX_PLAYERS), address_of(self.bot.state)

    def train(self, holes: int, rate: float) -> None:
        _train(self._lineup.match, self.bot.state, self._trajectory, self.holes + 1, holes, rate)
        self.holes += holes

    def trained(self, made_by: str) -> TrainedPlayer:
        start, network = self.start, self.bot.state["network"]
        inputs, outputs = network["inputs"][: len(start.inputs)], network["outputs"][: start.players]
        return TrainedPlayer(start.rules, start.players, inputs.astype(np.float16), outputs.astype(np.float16), made_by)


def untrained(rules: Rules, players: int, seed: int) -> TrainedPlayer:
    rng = np.random.default_rng(seed)
    inputs, outputs = (rng.uniform(-0.1, 0.1, shape) for shape in shapes(rules, players))
    return TrainedPlayer(rules, players, inputs, outputs, "")


@inlined
def _to_margins(scores: Record, players: int) -> None:
    total = 0.0
    for seat in range(players):
        total += scores[seat]
    for seat in range(players):
        scores[seat] -= (total - scores[seat]) / (players - 1)


@compiled
def _record_move(trajectory: Record, state: Record, view: Record, mover: int, top: int) -> None:
    trajectory.count = min(trajectory.count + 1, _MOST_MOVES)
    move, rules = trajectory.moves[trajectory.count - 1], view.rules
    net.describe(move.position, state.network, view, state.odds, mover, top)
    move.mover = mover
    for seat in range(rules.players):
        move.expected[seat] = expected_score(state.odds, rules, view.faces[seat])
    _to_margins(move.expected, rules.players)


@compiled
def _learn_from_move(trajectory: Record, network: Record, view: Record, move: Record, rate: float) -> None:
    sums, gradient, position = trajectory.sums, trajectory.gradient, move.position
    net.add_up(sums, network, position)
    assign(gradient, 0.0)
    for seat in range(view.rules.players):
        outputs = network.outputs[net.place_of(view, seat, move.mover)]
        foreseen = move.expected[seat] + net.SCALE * read_out(sums, 0.0, 0.0, outputs)
        step = rate * min(max((trajectory.target[seat] - foreseen) / net.SCALE, -_LARGEST_MISS), _LARGEST_MISS)
        add_where_active(gradient, sums, outputs, step)
        add_where_active(outputs, sums, sums, step * _OUTPUT_RATE)
        trajectory.target[seat] = foreseen + _LAMBDA * (trajectory.target[seat] - foreseen)
    for index in range(position.count):
        add(network.inputs[position.on[index]], gradient, 1.0)
    for card in range(view.rules.kinds):
        add(network.inputs[net.PLENTY + card], gradient, position.plenty[card])


@inlined
def _play_hole(match: Record, state: Record, trajectory: Record) -> None:
    view, trajectory.count = match.table.shown, 0
    while view.phase != OVER:
        mover, turn, action = view.seat, view.turn, ask(match)
        verb = action & ~SLOT_MASK
        covers = (verb == TAKE or verb == PLACE) and view.faces[mover, action & SLOT_MASK] == DOWN  # noqa: SIM109
        if not apply(match.table, action):
            return
        if view.turn > turn and match.players[match.player_at[mover]].state == trajectory.trainer:
            _record_move(trajectory, state, view, mover, DOWN if covers else view.top)


@kernel
def _train(match: Record, state: Record, trajectory: Record, first: int, holes: int, rate: float) -> None:
    view = match.table.shown
    for game in range(first, first + holes):
        begin_game(match, game, 1)
        begin_hole(match)
        _play_hole(match, state, trajectory)
        settle(match.table, trajectory.rows, 0, trajectory.seats)
        for seat in range(view.rules.players):
            trajectory.target[seat] = trajectory.rows.score[seat]
        _to_margins(trajectory.target, view.rules.players)
        for index in range(trajectory.count - 1, -1, -1):
            _learn_from_move(trajectory, state.network, view, trajectory.moves[index], rate)
