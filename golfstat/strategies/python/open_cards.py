"""The kernel of a user's strategy in the open forms: it lists the legal actions, and asks Python."""

from golfstat.engine.actions import FLIP, REFUSE
from golfstat.engine.jit import Record, call_at, callback
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import DICE
from golfstat.strategies.python.seat import MIND, offer


@callback(VIEW, MIND, DICE)
def choose(view: Record, mind: Record, dice: Record) -> int:
    mind.count = 0
    for action in range(FLIP, REFUSE + 1):
        offer(view, mind, action)
    return call_at(mind.ask, (mind,))
