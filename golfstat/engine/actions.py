"""What both families share of a turn: its phases, the order of seats, and the actions.

An action is a verb plus a slot. None is 0, which is what a compiled strategy returns if it raises.
"""

import numpy as np

from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.rules.games import MAX_HAND, MAX_HIDDEN_PLAYERS, MAX_PLAYERS

# Turning up the first cards, choosing the pile or the stock, holding a stock card, the end of the hole, and the
# chance to call after a turn.
OPENING, CHOOSING, HOLDING, OVER, CALLING = range(5)

NOBODY = MAX_PLAYERS  # the closer's seat until somebody has gone out

SLOT_MASK = 15
FLIP, TAKE, DRAW, PLACE, REFUSE, CALL, PASS = range(SLOT_MASK + 1, 8 * (SLOT_MASK + 1), SLOT_MASK + 1)

_MOST_ACTIONS = MAX_HAND * MAX_HIDDEN_PLAYERS * MAX_HAND  # enough for every swap

ACTION_LIST = record_type(count=np.int64, actions=(np.uint16, _MOST_ACTIONS))


@inlined
def seat_after(view: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < view.rules.players else 0


@compiled
def rotate(by_seat: Record, players: int, first: int) -> None:
    """Renumber an array by seat, so that it counts from the seat `first`."""
    for _ in range(first):
        for seat in range(1, players):
            by_seat[seat - 1], by_seat[seat] = by_seat[seat], by_seat[seat - 1]


@inlined
def append_if(condition: bool, listed: Record, action: int) -> None:
    listed.actions[listed.count] = action
    listed.count += condition
