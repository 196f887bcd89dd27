"""The kernel of a user's strategy with hidden cards: it lists the legal actions, and asks Python."""

from golfstat.engine.hidden.view import VIEW, list_actions
from golfstat.engine.jit.compiler import Record, call_at, callback
from golfstat.engine.rng import RNG
from golfstat.strategies.python.engine_bridge import STATE


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    list_actions(view, state.legal)
    return call_at(state.ask, (state,))
