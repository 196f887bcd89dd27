"""The kernel of a user's strategy with hidden cards: it lists the legal actions, and asks Python."""

from golfstat.engine.actions import FLIP, SLOT_MASK
from golfstat.engine.hidden.view import DECIDING, GIVE, LOOK, SNAP, SNAPS, SPY, SWAP, USING_POWER, VIEW, theirs
from golfstat.engine.jit import Record, call_at, callback
from golfstat.engine.rng import RNG
from golfstat.strategies.python.seat import STATE, offer


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    state.count = 0
    for action in range(FLIP, SPY):
        offer(view, state, action)
    for action in range(GIVE, GIVE + SLOT_MASK):
        offer(view, state, action)
    for seat in range(view.rules.players if view.phase in (USING_POWER, DECIDING, SNAPS) else 0):
        for their_slot in range(view.width):
            for verb in (SPY, SWAP, LOOK, SNAP):
                for slot in range(view.width):
                    offer(view, state, verb + slot + theirs(seat, their_slot))
    return call_at(state.ask, (state,))
