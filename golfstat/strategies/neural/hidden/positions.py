"""The position that an action would lead to, as the expert imagines it before it sees any new card."""

import numpy as np

from golfstat.engine.actions import CALL, CALLING, DRAW, NOBODY, PLACE, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.hidden.view import (
    ALSO_AT,
    GIVE,
    GIVING,
    PEEK,
    SNAP,
    SNAPS,
    SWAP,
    VERB_MASK,
    their_seat,
    their_slot,
)
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, overwrite, record_type
from golfstat.engine.rulebook import KINDS
from golfstat.rules.games import MAX_HAND, MAX_HIDDEN_PLAYERS
from golfstat.rules.keys import POWERS
from golfstat.strategies.neural.hidden import inputs
from golfstat.strategies.neural.hidden.beliefs import BELIEFS, exchange_cards, remove_cards, set_card
from golfstat.strategies.neural.hidden.network import NETWORK

_MOST_OPTIONS = MAX_HAND * MAX_HIDDEN_PLAYERS + 1
_EVERYBODY = (1 << MAX_HIDDEN_PLAYERS) - 1

TURN = record_type(
    network=NETWORK,
    beliefs=BELIEFS,
    # The actions last weighed, and the margin to expect after each.
    count=np.int64,
    actions=(np.int64, _MOST_OPTIONS),
    losses=(np.float64, _MOST_OPTIONS),
    best=np.int64,  # an index of those
    # Where a card may go: a slot, or several that match, as part of an action.
    place_count=np.int64,
    places=(np.int64, 2 * MAX_HAND),
    ceilings=(np.float64, 2 * MAX_HAND),  # the highest card worth trying there, unless it makes a match
    ranks=np.int64,  # a bit for each rank that would make one
    power_gains=(np.float64, len(POWERS)),
    chances=(np.float64, KINDS),  # of each kind, for the one card that a judge is asking about
)


@compiled
def start_afresh(turn: Record, view: Record) -> None:
    """Make the network's position the one that the player believes in."""
    network, beliefs = turn.network, turn.beliefs
    for seat in range(view.rules.players):
        overwrite(network.hands[seat], beliefs.hands[seat])
    network.top, network.top_value, network.closer = view.top, beliefs.value[view.top], view.closer
    is_snapping = view.phase == SNAPS or view.phase == GIVING
    network.stage = inputs.DONE if view.phase == CALLING else inputs.SNAPPED if is_snapping else inputs.PLAYED


@inlined
def play_a_card(turn: Record, view: Record, action: int, card: int) -> None:
    """Take, place or refuse a card. This changes only the player's own hand and the pile."""
    network, hand, slot = turn.network, turn.network.hands[view.seat], action & SLOT_MASK
    network.top, network.top_value = card, turn.beliefs.value[card]
    if action != REFUSE:
        network.top, network.top_value = hand.kinds[slot], hand.values[slot]
        seen_by = _EVERYBODY if action & VERB_MASK == TAKE else 1 << view.seat
        set_card(hand, slot, card, turn.beliefs.value[card], seen_by)
        remove_cards(hand, action >> ALSO_AT)


@inlined
def give(network: Record, view: Record, slot: int, target: int) -> None:
    exchange_cards(network.hands[view.seat], slot, network.hands[their_seat(target)], their_slot(target))


@inlined
def close_if_out(network: Record, view: Record) -> None:
    if network.hands[view.seat].filled == 0 and network.closer == NOBODY:
        network.closer = view.seat


@inlined
def shown_by(view: Record, action: int) -> tuple[int, int]:
    """The seat and slot of the card that a peek, a spy or a look shows."""
    if action & VERB_MASK == PEEK:
        return int64(view.seat), action & SLOT_MASK
    return their_seat(action), their_slot(action)


@inlined
def see(network: Record, view: Record, seat: int, slot: int, kind: int, value: float) -> None:
    hand = network.hands[seat]
    set_card(hand, slot, kind, value, hand.seen_by[slot] | 1 << view.seat)


@compiled
def imagine(turn: Record, view: Record, action: int) -> None:
    """Make the network's position the one after an action. A draw here is one that finds the stock empty."""
    start_afresh(turn, view)
    network, verb = turn.network, action & VERB_MASK
    if verb == TAKE:
        play_a_card(turn, view, action, int64(view.top))
    elif verb == PLACE or verb == REFUSE:  # noqa: SIM109 (a tuple compiles to a loop)
        play_a_card(turn, view, action, int64(view.held))
    elif verb == CALL:
        network.closer, network.stage = view.seat, inputs.DONE
    elif verb == DRAW:
        network.stage = inputs.STOPPED
    elif verb == SNAP:
        remove_cards(network.hands[their_seat(action)], 1 << their_slot(action))
    elif verb == SWAP or verb == GIVE:  # noqa: SIM109
        give(network, view, action & SLOT_MASK, action if verb == SWAP else view.pending)
    close_if_out(network, view)
