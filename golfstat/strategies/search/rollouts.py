"""Judge moves by playing the hole out on guessed cards, the same guesses for every move. Either family."""

import numpy as np

from golfstat.engine.actions import CALLING, CHOOSING, FLIP, HOLDING, NOBODY, OVER, PASS
from golfstat.engine.family import apply, is_legal, settle
from golfstat.engine.jit.compiler import Record, call_at, compiled, inlined, kernel, new_record, overwrite, record_type
from golfstat.engine.lineup import HELPER, Bot
from golfstat.engine.rng import RNG, random_below
from golfstat.engine.rows import ONE_HOLE, margin_of_seat
from golfstat.engine.rulebook import KINDS
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import count_unseen
from golfstat.strategies.search.determinize import determinize
from golfstat.strategies.spec import Spec, builtin_spec

MOST_MOVES = 32

_TICKS_IN_A_ROLLOUT = 1_000
_CAUTION = 1.2  # standard errors by which a move must beat the policy's own, since rollouts are noisy


def state_type(table: np.dtype[np.void]) -> np.dtype[np.void]:
    return record_type(
        guess=table,
        table=table,
        policy=HELPER,
        last_turns=HELPER,  # the policy for the turns after somebody has gone out
        rollouts=np.int64,
        counts=record_type(unseen=(np.int64, KINDS), unseen_total=np.int64, unseen_mean=np.float64),
        moves=(np.int64, MOST_MOVES),  # the candidate actions, with the policy's own first
        move_count=np.int64,
        lost=(np.float64, MOST_MOVES),  # each move's summed loss against the first
        squares=(np.float64, MOST_MOVES),
        rows=ONE_HOLE,
        seats=(np.uint8, MAX_PLAYERS),
        rng=RNG,
        clock=np.int64,
    )


def searcher(
    choose: object, table: np.dtype[np.void], rules: Rules, players: int, over: str | Spec, rollouts: int
) -> Bot:
    spec = builtin_spec(over) if isinstance(over, str) else over
    state, policy = new_record(state_type(table)), spec.bot(rules, players)
    state["rollouts"], state["seats"] = rollouts, range(MAX_PLAYERS)
    # On a last turn in the open forms only one's own score is left to play for, and counter plays that exactly.
    exact = spec.name == "ordinary" and not rules.form.hidden and rules.ending == "final-round"
    return Bot(
        choose,
        state,
        {"policy": policy, "last_turns": builtin_spec("counter").bot(rules, players) if exact else policy},
    )


@inlined
def ask_policy(view: Record, state: Record) -> int:
    policy = state.policy if view.closer == NOBODY else state.last_turns
    return call_at(policy.choose, (view, policy.state, state.rng))


@inlined
def _advance_clock(state: Record) -> None:
    """Move the clock on, so that the policy never takes a guessed turn for one that it has already weighed."""
    state.clock += _TICKS_IN_A_ROLLOUT
    state.table.shown.clock = state.clock


@compiled
def list_moves(view: Record, state: Record) -> None:
    """List the moves to play out, the policy's own first. Openings, powers and snaps are left to the policy."""
    overwrite(state.table.shown, view)
    _advance_clock(state)
    state.moves[0], state.move_count = ask_policy(state.table.shown, state), 1
    if view.phase == CHOOSING or view.phase == HOLDING or view.phase == CALLING:
        count_unseen(state.counts, view)
        for action in range(FLIP, PASS + 1):
            state.moves[state.move_count] = action
            state.move_count += action != state.moves[0] and is_legal(view, action)


@compiled
def guess(view: Record, state: Record, rng: Record) -> None:
    random_below(rng, 1)
    state.guess.rng.state = rng.state * np.uint64(0xD1342543DE82EF95)  # a stream of its own
    determinize(state.guess, view, state.counts.unseen)


@compiled
def _play_out(view: Record, state: Record, action: int) -> float:
    """The strokes that the player to move loses to the others' mean."""
    table = state.table
    start_from_the_guess(state)
    while apply(table, action) and table.shown.phase != OVER:
        action = ask_policy(table.shown, state)
    return final_margin(view, state)


@inlined
def start_from_the_guess(state: Record) -> None:
    overwrite(state.table, state.guess)
    _advance_clock(state)


@inlined
def final_margin(view: Record, state: Record) -> float:
    """Score the table into `state.rows`. Returns the strokes that the view's player loses to the others' mean."""
    settle(state.table, state.rows, 0, state.seats)
    return margin_of_seat(state.rows.score, view.rules.players, view.seat)


@inlined
def best_move(view: Record, state: Record, rng: Record) -> int:
    """The best action by successive halving. The policy's own is never dropped, and must be clearly beaten."""
    list_moves(view, state)
    rounds, best = max(int(np.ceil(np.log2(state.move_count))), 1), 0
    for index in range(state.move_count):
        state.lost[index] = state.squares[index] = 0.0
    while state.move_count > 1:
        for _ in range(max(state.rollouts // (rounds * state.move_count), 1)):
            _try_each_move(view, state, rng)
        best = int(state.move_count == 2 and state.lost[1] < -_CAUTION * np.sqrt(state.squares[1]))
        _keep_the_best(state, (state.move_count + 1) // 2)
    return state.moves[best]


@inlined
def _try_each_move(view: Record, state: Record, rng: Record) -> None:
    guess(view, state, rng)
    usual = _play_out(view, state, state.moves[0])
    for index in range(1, state.move_count):
        gap = _play_out(view, state, state.moves[index]) - usual
        state.lost[index] += gap
        state.squares[index] += gap * gap


@inlined
def _keep_the_best(state: Record, kept: int) -> None:
    for place in range(1, kept):
        for index in range(place + 1, state.move_count):
            if state.lost[index] < state.lost[place]:
                state.lost[index], state.lost[place] = state.lost[place], state.lost[index]
                state.squares[index], state.squares[place] = state.squares[place], state.squares[index]
                state.moves[index], state.moves[place] = state.moves[place], state.moves[index]
    state.move_count = kept


@kernel
def sample_scores(view: Record, state: Record, rng: Record, actions: Record, scores: Record) -> None:
    """For each guess and each action, write every seat's score."""
    count_unseen(state.counts, view)
    for row in range(len(scores)):
        guess(view, state, rng)
        for index in range(len(actions)):
            _play_out(view, state, actions[index])
            write_scores(view, state, scores[row, index])


@inlined
def write_scores(view: Record, state: Record, scores: Record) -> None:
    for seat in range(view.rules.players):
        scores[seat] = state.rows.score[seat]
