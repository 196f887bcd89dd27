"""Self-play with hidden cards. Each seat learns from its own positions, by TD(λ) with expected targets.

A knock is never played to explore, since a rash one is a gift to the others. It is tried on a copy of the table.
Nor does a seat learn across another's exploring move. It would find that waiting for a blunder pays, and never knock.
"""

import numpy as np

from golfstat.engine.actions import CALL, CHOOSING, HOLDING, OVER
from golfstat.engine.game_loop import ask, begin_game, begin_hole
from golfstat.engine.hidden.hands import TABLE
from golfstat.engine.hidden.table import apply_out_of_line, settle
from golfstat.engine.hidden.view import (
    DECIDING,
    GIVING,
    PEEK,
    SPY,
    USING_POWER,
    VERB_MASK,
    may_call,
)
from golfstat.engine.jit.compiler import Record, compiled, inlined, kernel, overwrite, record_type
from golfstat.engine.jit.floats import read_out
from golfstat.engine.rng import random_below
from golfstat.engine.rows import ONE_HOLE, margin_of_seat
from golfstat.rules.games import MAX_PLAYERS
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.hidden.beliefs import learn_from_the_cards
from golfstat.strategies.neural.hidden.network import judge, output_for
from golfstat.strategies.neural.hidden.positions import imagine, see, shown_by

_LAMBDA = 0.8
_RATE = 0.4  # the network learns at this share of the rate that it is given, and the beliefs at all of it
_STABLE_SIZE = 40  # learning slows where the inputs' squares add up to more than this
_LARGEST_MISS = 8.0  # in output units; so that one freak hole cannot wreck the network
_TURNS_FOR_A_TRIAL_KNOCK = 6
# Every other hole explores, at first on one decision in so many for each player. The rest teach the beliefs.
_ODDS_OF_EXPLORING = 4
_LONG_HOLE = 24  # steps for each player. Those of a longer hole are much alike, so each counts for less
_MOST_STEPS = 1024  # in a longer hole, the last steps overwrite each other

_STEP = record_type(
    seat=np.int64,
    expected=np.float64,  # before the move, with best play
    is_best=np.bool_,  # whether it played what it thought best
    # The position that it led to.
    position=layers.POSITION,
    value=np.float64,
    output=np.int64,
    as_it_lies=np.float64,
)

TRAJECTORY = record_type(
    steps=(_STEP, _MOST_STEPS),
    count=np.int64,
    knock=_STEP,  # one that is being tried
    table=TABLE,  # as it was before that
    target=(np.float64, MAX_PLAYERS),  # by seat: what its position being studied should have foreseen
    rows=ONE_HOLE,
    seats=(np.uint8, MAX_PLAYERS),
    learner=np.uint64,  # the address of the state that learns
)


@compiled
def _write_margins(table: Record, trajectory: Record) -> None:
    settle(table, trajectory.rows, 0, trajectory.seats)
    for seat in range(table.shown.rules.players):
        trajectory.target[seat] = margin_of_seat(trajectory.rows.score, table.shown.rules.players, seat)


@compiled
def _record(step: Record, turn: Record, table: Record, action: int) -> None:
    """Describe the position after an action that is about to be played, with any card that it will show the player."""
    view, verb = table.shown, action & VERB_MASK
    imagine(turn, view, action)
    if verb == PEEK or verb == SPY:  # noqa: SIM109 (a tuple compiles to a loop)
        seat, slot = shown_by(view, action)
        see(turn.network, view, seat, slot, table.cards[seat, slot], turn.beliefs.value[table.cards[seat, slot]])
    step.value = judge(turn.network, view)
    overwrite(step.position, turn.network.position)
    step.seat, step.output, step.as_it_lies = view.seat, output_for(turn.network, view), turn.network.as_it_lies


@compiled
def _learn(network: Record, step: Record, target: float, rate: float) -> float:
    """Move one position toward its target. Returns how far off it was."""
    sums, outputs = layers.add_up(network, step.position), network.outputs[step.output]
    miss = target - step.as_it_lies - network.scale * read_out(sums, outputs)
    rate *= _RATE / max(layers.size_of(step.position) / _STABLE_SIZE, 1.0)
    change = rate * min(max(miss / network.scale, -_LARGEST_MISS), _LARGEST_MISS)
    layers.move_inputs(network, step.position, layers.move_output(outputs, sums, change))
    return miss


@inlined
def _try_a_knock(match: Record, turn: Record, trajectory: Record, rate: float) -> None:
    table, action = match.table, CALL
    overwrite(trajectory.table, table)
    _record(trajectory.knock, turn, table, action)
    while apply_out_of_line(table, action) and table.shown.phase != OVER:
        action = ask(match)
    _write_margins(table, trajectory)
    _learn(turn.network, trajectory.knock, trajectory.target[trajectory.knock.seat], rate)
    overwrite(table, trajectory.table)


@inlined
def _explore(turn: Record, view: Record, rng: Record) -> int:
    """Mostly the best action, and otherwise the better of two others. It explores less as a hole grows long."""
    action, least = turn.actions[turn.best], np.inf
    if random_below(rng, _ODDS_OF_EXPLORING * view.rules.players + view.turn) == 0:
        for _ in range(2):
            other = random_below(rng, turn.count)
            if other != turn.best and turn.actions[other] != CALL and turn.losses[other] < least:
                action, least = turn.actions[other], turn.losses[other]
    return action


@inlined
def _is_mid_move(phase: int) -> bool:
    return phase in (HOLDING, USING_POWER, DECIDING, GIVING)


@inlined
def _make_a_move(match: Record, turn: Record, trajectory: Record, best: int, rate: float) -> bool:
    """Play the action that the learner has just weighed, or explore. Returns whether it was legal."""
    table, view, step = match.table, match.table.shown, trajectory.steps[trajectory.count]
    rng, explores = match.rng[view.seat], match.game % 2
    if not _is_mid_move(view.phase):
        step.expected, step.is_best = turn.losses[turn.best], True
    if view.phase == CHOOSING and not explores and view.turns[view.seat] < _LONG_HOLE:
        learn_from_the_cards(turn.beliefs, table, rate)
    action = _explore(turn, view, rng) if explores else best
    step.is_best &= action == best
    _record(step, turn, table, action)
    if may_call(view) and action != CALL and random_below(rng, _TURNS_FOR_A_TRIAL_KNOCK) == 0:
        _try_a_knock(match, turn, trajectory, rate)
    is_legal = apply_out_of_line(table, action)
    trajectory.count = min(trajectory.count + (not _is_mid_move(view.phase)), _MOST_STEPS - 1)
    return is_legal


@inlined
def _study_the_hole(network: Record, trajectory: Record, players: int, rate: float) -> None:
    """Learn from each step, last first. A step is skipped if another seat explored before its own seat moved again.

    Each target uses the next position's value under the present weights. With values from play, long holes diverge.
    """
    disturbed, rate = 0, rate / max(trajectory.count / (_LONG_HOLE * players), 1.0)
    for index in range(trajectory.count - 1, -1, -1):
        step = trajectory.steps[index]
        target, counts = trajectory.target[step.seat], disturbed >> step.seat & 1 == 0
        miss = _learn(network, step, target, rate * counts)
        luck = step.value - step.expected  # of the draw, with the cost of any exploring
        trajectory.target[step.seat] = target - miss - luck + _LAMBDA * miss * (step.is_best and counts)
        disturbed = (disturbed if step.is_best else -1) & ~(1 << step.seat)


@kernel
def train(match: Record, turn: Record, trajectory: Record, first: int, holes: int, rate: float) -> None:
    view = match.table.shown
    for game in range(first, first + holes):
        begin_game(match, game, 1)
        begin_hole(match)
        trajectory.count, is_legal = 0, True
        while is_legal and view.phase != OVER:
            action = ask(match)
            if match.players[match.player_at[view.seat]].state == trajectory.learner and turn.count:
                is_legal = _make_a_move(match, turn, trajectory, action, rate)
            else:
                is_legal = apply_out_of_line(match.table, action)
        _write_margins(match.table, trajectory)
        _study_the_hole(turn.network, trajectory, view.rules.players, rate)
