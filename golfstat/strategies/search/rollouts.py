"""Judge moves by playing the hole out on guessed cards, the same guesses for every move. Either family."""

import numpy as np

from golfstat.engine.actions import FLIP
from golfstat.engine.family import apply, is_legal, settle
from golfstat.engine.hidden.view import CALLING, PASS
from golfstat.engine.jit import Record, call_at, compiled, inlined, kernel, new_record, overwrite, record_type
from golfstat.engine.lineup import HELPER, Bot
from golfstat.engine.phases import CHOOSING, HOLDING, NOBODY, OVER
from golfstat.engine.rng import DICE, roll
from golfstat.engine.rows import ONE_HOLE
from golfstat.engine.rulebook import KINDS
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import count_unseen
from golfstat.strategies.search.determinize import imagine
from golfstat.strategies.spec import builtin_spec

MOST_MOVES = 32

_TICKS_IN_A_ROLLOUT = 1_000
_CAUTION = 1.2  # standard errors by which a move must beat the policy's own, since rollouts are noisy


def mind_type(table: np.dtype[np.void]) -> np.dtype[np.void]:
    return record_type(
        guess=table,
        table=table,
        policy=HELPER,
        last_turns=HELPER,  # the policy once somebody is out
        rollouts=np.int64,
        counts=record_type(unseen=(np.int64, KINDS), unseen_total=np.int64, unseen_mean=np.float64),
        moves=(np.int64, MOST_MOVES),  # the policy's own first
        move_count=np.int64,
        lost=(np.float64, MOST_MOVES),  # by each beyond the first, added up
        squares=(np.float64, MOST_MOVES),
        rows=ONE_HOLE,
        seats=(np.uint8, MAX_PLAYERS),
        dice=DICE,
        clock=np.int64,
    )


def searcher(choose: object, table: np.dtype[np.void], rules: Rules, players: int, over: str, rollouts: int) -> Bot:
    mind, policy = new_record(mind_type(table)), builtin_spec(over).bot(rules, players)
    mind["rollouts"], mind["seats"] = rollouts, range(MAX_PLAYERS)
    # On a last turn in the open forms only one's own score is left to play for, and counter plays that exactly.
    exact = over == "ordinary" and not rules.form.hidden and rules.ending == "final-round"
    return Bot(
        choose, mind, {"policy": policy, "last_turns": builtin_spec("counter").bot(rules, players) if exact else policy}
    )


@inlined
def _ask_policy(view: Record, mind: Record) -> int:
    policy = mind.policy if view.closer == NOBODY else mind.last_turns
    return call_at(policy.choose, (view, policy.mind, mind.dice))


@inlined
def _wind_on(mind: Record) -> None:
    """So that the policy never takes a guessed turn for one that it has already weighed."""
    mind.clock += _TICKS_IN_A_ROLLOUT
    mind.table.shown.clock = mind.clock


@compiled
def list_moves(view: Record, mind: Record) -> None:
    """Openings, powers and snaps are left to the policy."""
    overwrite(mind.table.shown, view)
    _wind_on(mind)
    mind.moves[0], mind.move_count = _ask_policy(mind.table.shown, mind), 1
    if view.phase == CHOOSING or view.phase == HOLDING or view.phase == CALLING:
        count_unseen(mind.counts, view)
        for action in range(FLIP, PASS + 1):
            mind.moves[mind.move_count] = action
            mind.move_count += action != mind.moves[0] and is_legal(view, action)


@compiled
def _guess(view: Record, mind: Record, dice: Record) -> None:
    roll(dice, 1)
    mind.guess.dice.state = dice.state * np.uint64(0xD1342543DE82EF95)  # a stream of its own
    imagine(mind.guess, view, mind.counts.unseen)


@compiled
def _play_out(view: Record, mind: Record, action: int) -> float:
    """The strokes that the player to move loses to the others' mean."""
    table, players = mind.table, view.rules.players
    overwrite(table, mind.guess)
    _wind_on(mind)
    while apply(table, action) and table.shown.phase != OVER:
        action = _ask_policy(table.shown, mind)
    settle(table, mind.rows, 0, mind.seats)
    others = -mind.rows.score[view.seat]
    for seat in range(players):
        others += mind.rows.score[seat]
    return mind.rows.score[view.seat] - others / (players - 1)


@inlined
def best_move(view: Record, mind: Record, dice: Record) -> int:
    """Each round drops the worse half of the moves, but never the policy's own, which the last must clearly beat."""
    list_moves(view, mind)
    rounds, best = max(int(np.ceil(np.log2(mind.move_count))), 1), 0
    for index in range(mind.move_count):
        mind.lost[index] = mind.squares[index] = 0.0
    while mind.move_count > 1:
        for _ in range(max(mind.rollouts // (rounds * mind.move_count), 1)):
            _try_each_move(view, mind, dice)
        best = int(mind.move_count == 2 and mind.lost[1] < -_CAUTION * np.sqrt(mind.squares[1]))
        _keep_the_best(mind, (mind.move_count + 1) // 2)
    return mind.moves[best]


@inlined
def _try_each_move(view: Record, mind: Record, dice: Record) -> None:
    _guess(view, mind, dice)
    usual = _play_out(view, mind, mind.moves[0])
    for index in range(1, mind.move_count):
        gap = _play_out(view, mind, mind.moves[index]) - usual
        mind.lost[index] += gap
        mind.squares[index] += gap * gap


@inlined
def _keep_the_best(mind: Record, kept: int) -> None:
    for place in range(1, kept):
        for index in range(place + 1, mind.move_count):
            if mind.lost[index] < mind.lost[place]:
                mind.lost[index], mind.lost[place] = mind.lost[place], mind.lost[index]
                mind.squares[index], mind.squares[place] = mind.squares[place], mind.squares[index]
                mind.moves[index], mind.moves[place] = mind.moves[place], mind.moves[index]
    mind.move_count = kept


@kernel
def sample_losses(view: Record, mind: Record, dice: Record, losses: Record) -> None:
    """Fill a row of `losses` for each guess, with a column for each of `mind.moves`."""
    list_moves(view, mind)
    for guess in range(len(losses) if mind.move_count > 1 else 0):
        _guess(view, mind, dice)
        for index in range(mind.move_count):
            losses[guess, index] = _play_out(view, mind, mind.moves[index])
