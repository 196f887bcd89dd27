"""Teaching the expert by self-play: after each hole, every position moves toward what came of it, by TD(λ)."""

import numpy as np

from golfstat.engine.actions import PLACE, SLOT_MASK, TAKE
from golfstat.engine.jit import Record, address_of, compiled, inlined, kernel, new_record, record_type
from golfstat.engine.jit.layer_ops import UNITS, add, add_where_active, assign, read_out
from golfstat.engine.lineup import Bot, Lineup
from golfstat.engine.match import ask, begin_game, begin_hole
from golfstat.engine.open.table import apply, settle
from golfstat.engine.phases import OVER
from golfstat.engine.rows import ONE_HOLE
from golfstat.engine.rulebook import DOWN, FACES
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import expected_saving
from golfstat.strategies.neural import network as net
from golfstat.strategies.neural.open_cards import bot_of
from golfstat.strategies.neural.weights import Learned, shapes

_LAMBDA = 0.3
_OUTPUT_RATE = 0.1  # as a share of the inputs'
_MOST_MOVES = 512  # of a longer hole, the last ones overwrite each other
_LARGEST_MISS = 4.0  # in output units; so that one freak hole cannot wreck the network

_MOVE = record_type(position=net.POSITION, mover=np.int64, expected=(np.float64, MAX_PLAYERS))

NOTEBOOK = record_type(
    sums=(np.float32, UNITS),
    blame=(np.float32, UNITS),
    moves=(_MOVE, _MOST_MOVES),
    count=np.int64,
    target=(np.float64, MAX_PLAYERS),  # by seat: the margin that the move being studied should have foreseen
    rows=ONE_HOLE,
    seats=(np.uint8, MAX_PLAYERS),
    pupil=np.uint64,  # the address of the mind that learns
)


class Pupil:
    """With a `rival`, the pupil is player 1 and learns only to beat it."""

    def __init__(self, start: Learned, seed: int, rival: Bot | None = None) -> None:
        self.start, self.bot, self.holes = start, bot_of(start), 0
        self._lineup = Lineup(start.rules, [self.bot, *[rival or self.bot] * (start.players - 1)], seed)
        self._notebook = new_record(NOTEBOOK)
        self._notebook["seats"], self._notebook["pupil"] = range(MAX_PLAYERS), address_of(self.bot.mind)

    def practise(self, holes: int, rate: float) -> None:
        _practise(self._lineup.match, self.bot.mind, self._notebook, self.holes + 1, holes, rate)
        self.holes += holes

    def learned(self, made_by: str) -> Learned:
        start, network = self.start, self.bot.mind["network"]
        inputs, outputs = network["inputs"][: len(start.inputs)], network["outputs"][: start.players]
        return Learned(start.rules, start.players, inputs.astype(np.float16), outputs.astype(np.float16), made_by)


def untaught(rules: Rules, players: int, seed: int) -> Learned:
    dice = np.random.default_rng(seed)
    inputs, outputs = (dice.uniform(-0.1, 0.1, shape) for shape in shapes(rules, players))
    return Learned(rules, players, inputs, outputs, "")


@inlined
def _to_margins(scores: Record, players: int) -> None:
    total = 0.0
    for seat in range(players):
        total += scores[seat]
    for seat in range(players):
        scores[seat] -= (total - scores[seat]) / (players - 1)


@compiled
def _note_move(notebook: Record, mind: Record, view: Record, mover: int, top: int) -> None:
    notebook.count = min(notebook.count + 1, _MOST_MOVES)
    move, rules = notebook.moves[notebook.count - 1], view.rules
    net.describe(move.position, mind.network, view, mind.odds, mover, top)
    move.mover = mover
    for seat in range(rules.players):
        expected = view.face_down[seat] * mind.odds.unseen_mean - expected_saving(mind.odds, rules, view.faces[seat])
        for slot in range(rules.slots):
            expected += rules.value[view.faces[seat, slot]]
        move.expected[seat] = expected
    _to_margins(move.expected, rules.players)


@compiled
def _study_move(notebook: Record, network: Record, view: Record, move: Record, rate: float) -> None:
    sums, blame, position = notebook.sums, notebook.blame, move.position
    net.add_up(sums, network, position)
    assign(blame, 0.0)
    for seat in range(view.rules.players):
        outputs = network.outputs[net.place_of(view, seat, move.mover)]
        foreseen = move.expected[seat] + net.SCALE * read_out(sums, 0.0, 0.0, outputs)
        step = rate * min(max((notebook.target[seat] - foreseen) / net.SCALE, -_LARGEST_MISS), _LARGEST_MISS)
        add_where_active(blame, sums, outputs, step)
        add_where_active(outputs, sums, sums, step * _OUTPUT_RATE)
        notebook.target[seat] = foreseen + _LAMBDA * (notebook.target[seat] - foreseen)
    for index in range(position.count):
        add(network.inputs[position.on[index]], blame, 1.0)
    for card in range(FACES):
        add(network.inputs[net.PLENTY + card], blame, position.plenty[card])


@inlined
def _play_hole(match: Record, mind: Record, notebook: Record) -> None:
    view, notebook.count = match.table.shown, 0
    while view.phase != OVER:
        mover, turn, action = view.seat, view.turn, ask(match)
        verb = action & ~SLOT_MASK
        covers = (verb == TAKE or verb == PLACE) and view.faces[mover, action & SLOT_MASK] == DOWN  # noqa: SIM109
        if not apply(match.table, action):
            return
        if view.turn > turn and match.players[match.player_at[mover]].mind == notebook.pupil:
            _note_move(notebook, mind, view, mover, DOWN if covers else view.top)


@kernel
def _practise(match: Record, mind: Record, notebook: Record, first: int, holes: int, rate: float) -> None:
    view = match.table.shown
    for game in range(first, first + holes):
        begin_game(match, game, 1)
        begin_hole(match)
        _play_hole(match, mind, notebook)
        settle(match.table, notebook.rows, 0, notebook.seats)
        for seat in range(view.rules.players):
            notebook.target[seat] = notebook.rows.score[seat]
        _to_margins(notebook.target, view.rules.players)
        for index in range(notebook.count - 1, -1, -1):
            _study_move(notebook, mind.network, view, notebook.moves[index], rate)
