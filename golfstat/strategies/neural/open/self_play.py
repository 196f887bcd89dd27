"""Self-play in the open forms, with TD(λ), expected targets and exploration.

Choosing a move already weighs every possible draw. So a position learns toward the expectation of the next turn, and
not toward the one card that came. Now and then the learner plays a move that it thinks worse, or it would never find
out that it was wrong.
"""

import numpy as np

from golfstat.engine.actions import ACTION_LIST, CALLING, CHOOSING, DRAW, HOLDING, OPENING, OVER, PLACE, SLOT_MASK, TAKE
from golfstat.engine.game_loop import ask, begin_game, begin_hole
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, kernel, overwrite, record_type
from golfstat.engine.jit.floats import zeros
from golfstat.engine.open.table import apply, settle
from golfstat.engine.open.view import list_actions
from golfstat.engine.rng import random_below
from golfstat.engine.rows import ONE_HOLE, margin_of_seat
from golfstat.engine.rulebook import DOWN
from golfstat.rules.games import MAX_PLAYERS
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.decisions import add_weights, best_without_a_draw, loss_of, weigh, write_margins
from golfstat.strategies.neural.open.expectation import TAKEN

_LAMBDA = 0.5
_STABLE_SIZE = 160  # learning slows where the inputs' squares, counted once for each seat, add up to more than this
# With six cards, so many decisions in `_ODDS` play another move at random, and so many swap the pile and the stock.
_ODDS, _RANDOM_MOVES, _SWAPS = 20, 2, 1
_MOST_STEPS = 1024  # in a longer hole, the last steps overwrite each other
_LARGEST_MISS = 4.0  # in output units; so that one freak hole cannot wreck the network

_STEP = record_type(
    expected=net.MARGINS,  # before the decision, with best play
    is_best=np.bool_,  # whether it played the move that it thought best
    # The position that it led to.
    position=layers.POSITION,
    mover=np.int64,
    as_it_lies=net.MARGINS,
    is_exact=np.bool_,
)

TRAJECTORY = record_type(
    steps=(_STEP, _MOST_STEPS),
    count=np.int64,
    target=net.MARGINS,  # what the position being studied should have foreseen
    legal=ACTION_LIST,
    rows=ONE_HOLE,
    seats=(np.uint8, MAX_PLAYERS),
    learner=np.uint64,  # the address of the state that learns
)


@compiled
def _explore(turn: Record, view: Record, legal: Record, rng: Record, best: int) -> int:
    """Mostly the best action. It explores less often in a longer hole, and least where a knock would end it."""
    odds = _ODDS * view.rules.slots // net.USUAL_SLOTS * (view.rules.players if view.phase == CALLING else 1)
    chance, action, least = random_below(rng, odds), best, np.inf
    if chance < _RANDOM_MOVES:
        list_actions(view, legal)
        for _ in range(2):  # the better of two
            other = int64(legal.actions[random_below(rng, legal.count)])
            if other != best and loss_of(turn, view, other) < least:
                action, least = other, loss_of(turn, view, other)
    elif chance < _RANDOM_MOVES + _SWAPS and view.phase == CHOOSING:
        action = best_without_a_draw(turn, view)[0] if best == DRAW else DRAW
    return action


@compiled
def _record(trajectory: Record, network: Record, view: Record, mover: int, is_opening: bool, unshown: int) -> None:
    step = trajectory.steps[trajectory.count]
    net.describe(network, view, mover, is_opening, unshown)
    net.write_margins_as_they_lie(network, view, step.as_it_lies)
    overwrite(step.position, network.position)
    step.mover, step.is_exact = mover, net.is_exact(view.rules, view.phase == OVER, view.closer)
    trajectory.count = min(trajectory.count + 1, _MOST_STEPS - 1)


@inlined
def _make_a_move(match: Record, turn: Record, trajectory: Record) -> bool:
    """Play the learner's next action, and record the position if it ends a decision. Returns whether it was legal."""
    view, step = match.table.shown, trajectory.steps[trajectory.count]
    mover, phase, filled, best = view.seat, view.phase, view.filled[view.seat], weigh(turn, view)
    if phase != HOLDING:
        add_weights(turn, view, best, TAKEN, 1.0)
        write_margins(turn, view, step.expected)
    action = _explore(turn, view, trajectory.legal, match.rng[mover], best)
    step.is_best = action == best and (step.is_best or phase != HOLDING)
    verb = action & ~SLOT_MASK
    covers = (verb == TAKE or verb == PLACE) and view.faces[mover, action & SLOT_MASK] == DOWN  # noqa: SIM109
    is_legal = apply(match.table, action)
    if view.phase != HOLDING:
        unshown = view.top if covers and view.filled[mover] == filled else DOWN  # a removed column hides the discard
        _record(trajectory, turn.network, view, int64(mover), phase == OPENING, int64(unshown))
    return is_legal


@inlined
def _play_hole(match: Record, turn: Record, trajectory: Record) -> None:
    view, trajectory.count, is_legal = match.table.shown, 0, True
    _record(trajectory, turn.network, view, view.rules.players - 1, view.phase == OPENING, int64(DOWN))
    while is_legal and view.phase != OVER:
        if match.players[match.player_at[view.seat]].state == trajectory.learner:
            is_legal = _make_a_move(match, turn, trajectory)
        else:
            is_legal = apply(match.table, ask(match))


@inlined
def _write_the_result(match: Record, network: Record, trajectory: Record) -> None:
    """Write the hole's margins: their exact expectation before the cards are turned, or else the real ones."""
    view, scores, players = match.table.shown, trajectory.rows.score, match.table.shown.rules.players
    if net.is_exact(view.rules, True, view.closer):
        net.describe(network, view, int64(0), view.phase == OPENING, int64(DOWN))
        net.write_margins_as_they_lie(network, view, trajectory.target)
        return
    settle(match.table, trajectory.rows, 0, trajectory.seats)
    for seat in range(players):
        trajectory.target[seat] = margin_of_seat(scores, players, seat)


@compiled
def _learn(trajectory: Record, network: Record, view: Record, step: Record, rate: float) -> None:
    """Move one position toward the target, and then write the target of the position before it."""
    position, network.mover, size = step.position, step.mover, layers.size_of(step.position)
    sums, gradient = layers.add_up(network, position), zeros()
    rate = 0.0 if step.is_exact else rate / max(size * view.rules.players / _STABLE_SIZE, 1.0)
    for seat in range(view.rules.players):
        outputs = network.outputs[net.place_of(network, view, seat)]
        miss = trajectory.target[seat] - step.as_it_lies[seat] - net.learned_margin(network, view, seat, sums)
        change = rate * min(max(miss / network.scale, -_LARGEST_MISS), _LARGEST_MISS)
        gradient += layers.move_output(outputs, sums, change)
        trajectory.target[seat] = step.expected[seat] + _LAMBDA * miss * (step.is_best and not step.is_exact)
    layers.move_inputs(network, position, gradient)


@kernel
def train(match: Record, turn: Record, trajectory: Record, first: int, holes: int, rate: float) -> None:
    for game in range(first, first + holes):
        begin_game(match, game, 1)
        begin_hole(match)
        _play_hole(match, turn, trajectory)
        _write_the_result(match, turn.network, trajectory)
        for index in range(trajectory.count - 1, -1, -1):
            _learn(trajectory, turn.network, match.table.shown, trajectory.steps[index], rate)
