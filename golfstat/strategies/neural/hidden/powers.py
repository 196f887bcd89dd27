"""The best use of a power, by the same values as any other move.

A card that would be seen is tried at two values: a standard deviation below its mean, and one above.
"""

import math

import numpy as np

from golfstat.engine.actions import PASS, SLOT_MASK
from golfstat.engine.hidden.view import (
    LOOK,
    PEEK,
    SPY,
    SWAP,
    VERB_MASK,
    is_locked,
    theirs,
)
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64
from golfstat.engine.rulebook import DOWN, PEEKS, SPIES, SWAPS
from golfstat.strategies.neural.hidden.network import judge
from golfstat.strategies.neural.hidden.positions import give, see, shown_by, start_afresh

_NO_SLOT = -1


@compiled
def _slot_with_most(hand: Record, view: Record, weight: float, doubt: float, unknown_only: bool) -> int:
    """The slot with the most of `weight` times its value plus `doubt` times its variance."""
    best, most = _NO_SLOT, -np.inf
    for slot in range(view.width):
        merit = weight * hand.values[slot] + doubt * hand.variances[slot]
        if hand.filled >> slot & 1 and merit > most and (hand.kinds[slot] == DOWN or not unknown_only):
            best, most = slot, merit
    return best


@inlined
def _discard(turn: Record, view: Record, card: int) -> None:
    start_afresh(turn, view)
    turn.network.top, turn.network.top_value = card, turn.beliefs.value[card]


@compiled
def loss_after(turn: Record, view: Record, card: int, action: int) -> float:
    network, verb, own_slot = turn.network, action & VERB_MASK, action & SLOT_MASK
    if verb == PASS or verb == SWAP:  # noqa: SIM109 (a tuple compiles to a loop)
        _discard(turn, view, card)
        if verb == SWAP:
            give(network, view, own_slot, action)
        return judge(network, view)
    seat, slot = shown_by(view, action)
    hand, own, loss = turn.beliefs.hands[seat], turn.beliefs.hands[view.seat], 0.0
    for side in range(-1, 2, 2):
        _discard(turn, view, card)
        see(network, view, seat, slot, hand.kinds[slot], hand.values[slot] + side * math.sqrt(hand.variances[slot]))
        if verb == LOOK:
            see(network, view, int64(view.seat), own_slot, own.kinds[own_slot], float(own.values[own_slot]))
        least = judge(network, view)
        if verb == LOOK:
            give(network, view, own_slot, action)
            least = min(least, judge(network, view))
        loss += least / 2
    return loss


@inlined
def _better(turn: Record, view: Record, card: int, action: int, best: int, least: float) -> tuple[int, float]:
    loss = loss_after(turn, view, card, action)
    return (action, loss) if loss < least else (best, least)


@inlined
def _against(turn: Record, view: Record, card: int, seat: int, best: int, least: float) -> tuple[int, float]:
    """Try a power on one opponent: on their lowest card, and for a spy, also on their most doubtful."""
    own, hand, power = turn.beliefs.hands[view.seat], turn.beliefs.hands[seat], view.rules.power[card]
    lowest = _slot_with_most(hand, view, -1.0, 0.0, power == SPIES)
    if lowest == _NO_SLOT:
        return best, least
    if power == SPIES:
        best, least = _better(turn, view, card, SPY + theirs(seat, lowest), best, least)
        doubtful = _slot_with_most(hand, view, 0.0, 1.0, True)
        if doubtful != lowest:
            best, least = _better(turn, view, card, SPY + theirs(seat, doubtful), best, least)
        return best, least
    verb = SWAP if power == SWAPS else LOOK
    highest, unknown = _slot_with_most(own, view, 1.0, 0.0, False), _slot_with_most(own, view, 1.0, 0.0, True)
    for slot in range(view.width):
        if slot == highest or slot == unknown:  # noqa: SIM109
            best, least = _better(turn, view, card, verb + slot + theirs(seat, lowest), best, least)
    return best, least


@compiled
def best_use(turn: Record, view: Record, card: int) -> tuple[int, float, float]:
    """With this card just discarded: the best use of its power, its loss, and the loss after passing.

    If there is nothing to use the power on, the use is PASS and its loss is infinite.
    """
    best, least = PASS, np.inf
    if view.rules.power[card] == PEEKS:
        slot = _slot_with_most(turn.beliefs.hands[view.seat], view, 0.0, 1.0, True)
        if slot != _NO_SLOT:
            best, least = _better(turn, view, card, PEEK + slot, best, least)
    else:
        for seat in range(view.rules.players):
            if seat != view.seat and not is_locked(view, seat):
                best, least = _against(turn, view, card, seat, best, least)
    return best, least, loss_after(turn, view, card, PASS)
