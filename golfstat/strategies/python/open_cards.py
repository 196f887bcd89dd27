"""The kernel of a user's strategy in the open forms: it lists the legal actions, and asks Python."""

from golfstat.engine.actions import FLIP, REFUSE
from golfstat.engine.jit import Record, call_at, callback
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG
from golfstat.strategies.python.seat import STATE, offer


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    state.count = 0
    for action in range(FLIP, REFUSE + 1):
        offer(view, state, action)
    return call_at(state.ask, (state,))
