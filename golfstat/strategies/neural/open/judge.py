"""The expert's value of any move in an open form, and a player whose every move it judges."""

from golfstat.engine.actions import seat_after
from golfstat.engine.jit.compiler import Record, call_at, callback, kernel, record_type
from golfstat.engine.lineup import HELPER
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG
from golfstat.strategies.neural.open.decisions import loss_of, weigh
from golfstat.strategies.neural.open.turn import TURN
from golfstat.strategies.neural.regret import REGRET, add_a_loss

STATE = record_type(turn=TURN, player=HELPER, regret=REGRET)


@kernel
def write_margins(view: Record, turn: Record, actions: Record, margins: Record) -> int:
    """Write the mover's expected score less the others' mean after each legal action. Returns the expert's own.

    They are exact on a last turn, unless the closer has a stake.
    """
    turn.prepared_at = -1
    best = weigh(turn, view)
    for index in range(len(actions)):
        margins[index] = loss_of(turn, view, actions[index])
    return best


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    action = call_at(state.player.choose, (view, state.player.state, rng))
    best = weigh(state.turn, view)
    loss = loss_of(state.turn, view, action) - loss_of(state.turn, view, best)
    add_a_loss(state.regret, loss, view.closer == seat_after(view, view.seat))
    return action
