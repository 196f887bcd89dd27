"""All that a strategy gets in a hidden-card game: what the player to move has been shown, and what they may do.

Seats and slots count from 0. A slot keeps its number when cards around it are shed.
"""

import numpy as np

from golfstat.engine.actions import (
    CALL,
    CALLING,
    CHOOSING,
    DRAW,
    FLIP,
    HOLDING,
    NOBODY,
    OVER,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    append_if,
)
from golfstat.engine.hidden.evidence import TRAIL_WORDS
from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.jit.simd import cards_of, picked, same
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE, LOOKS_AND_SWAPS, MATCHING, PEEKS, RULEBOOK, SPIES, SWAPS
from golfstat.rules.games import MAX_CARDS, MAX_HIDDEN_PLAYERS

# After CHOOSING and HOLDING, a turn may go on to: using the discard's power, swapping or not after a look,
# each player's chance to snap, giving a card for one snapped, and the chance to call.
USING_POWER, DECIDING, SNAPS, GIVING = range(CALLING + 1, CALLING + 5)

# An action is a verb plus `own(slot)`, `theirs(seat, slot)` and `also(slots)`, as the verb needs them.
#   CHOOSING:     DRAW, CALL, or TAKE + slot + also(more slots of that rank)
#   HOLDING:      REFUSE, or PLACE likewise
#   USING_POWER:  PASS, PEEK + slot, SPY + theirs, SWAP + slot + theirs, or LOOK likewise
#   DECIDING:     PASS, or SWAP the two that were looked at
#   SNAPS:        PASS, or SNAP + theirs, whose seat may be the player's own
#   GIVING:       GIVE + slot
#   CALLING:      PASS, or CALL
_VERB_STEP = SLOT_MASK + 1
PEEK, SPY, SWAP, LOOK, SNAP, GIVE = range(PASS + _VERB_STEP, PASS + 7 * _VERB_STEP, _VERB_STEP)
VERB_MASK = SLOT_MASK * _VERB_STEP
THEIR_SLOT_AT, THEIR_SEAT_AT, ALSO_AT = 8, 12, 16

# A sighting says when a card was last seen: the turn times SIGHTINGS_A_TURN, plus a number that tells it
# from others seen then. It goes with the card when that is swapped.
SIGHTINGS_A_TURN = MAX_HIDDEN_PLAYERS * LAYOUT_SIZE
NEVER_SEEN, FACE_UP = -1, np.iinfo(np.int32).max

VIEW = record_type(
    phase=np.uint8,
    seat=np.uint8,  # who is being asked
    mover=np.uint8,  # whose turn it is
    closer=np.uint8,
    held=np.uint8,
    top=np.uint8,  # of the pile; DOWN if it is empty
    reshuffled=np.bool_,
    clock=np.int64,  # as in the open forms' view
    turn=np.int64,  # turns finished in this hole, by all
    turns=(np.int16, MAX_HIDDEN_PLAYERS),
    last_turns=np.int64,  # the turns still to come after this one, once somebody has called
    pending=np.int64,  # while DECIDING or GIVING, the action that led there
    width=np.int64,  # no layout has used a slot beyond this many
    filled=(np.uint16, MAX_HIDDEN_PLAYERS),  # a bit for each slot that holds a card
    owner_knows=(np.uint16, MAX_HIDDEN_PLAYERS),  # a bit for each slot whose card its owner has seen
    faces=(np.uint8, (MAX_HIDDEN_PLAYERS, LAYOUT_SIZE)),  # DOWN where unseen or empty
    sighting=(np.int32, (MAX_HIDDEN_PLAYERS, LAYOUT_SIZE)),
    stock_size=np.uint32,
    buried_size=np.uint32,
    buried=(np.uint8, MAX_CARDS),
    rules=RULEBOOK,
    seen_by=(np.uint8, (MAX_HIDDEN_PLAYERS, LAYOUT_SIZE)),  # a bit for each seat that has seen the card
    trails=(np.int64, (MAX_HIDDEN_PLAYERS, LAYOUT_SIZE, TRAIL_WORDS)),
)


@inlined
def theirs(seat: int, slot: int) -> int:
    return (seat << THEIR_SEAT_AT) + (slot << THEIR_SLOT_AT)


@inlined
def also(slots: int) -> int:
    return slots << ALSO_AT


@inlined
def their_seat(action: int) -> int:
    return action >> THEIR_SEAT_AT & SLOT_MASK


@inlined
def their_slot(action: int) -> int:
    return action >> THEIR_SLOT_AT & SLOT_MASK


def target_of(action: int) -> tuple[int, int]:
    """The seat and slot that an action aims at. Unlike `their_seat` and `their_slot`, Python can call this."""
    return action >> THEIR_SEAT_AT & SLOT_MASK, action >> THEIR_SLOT_AT & SLOT_MASK


@inlined
def holds(view: Record, seat: int, slot: int) -> bool:
    return view.filled[seat] >> slot & 1 == 1


@inlined
def is_locked(view: Record, seat: int) -> bool:
    return view.rules.closer_locked and seat == view.closer


@inlined
def may_call(view: Record) -> bool:
    return view.closer == NOBODY and view.phase == (CALLING if view.rules.call_after_turn else CHOOSING)


@inlined
def like_the_top(view: Record, cards: Record) -> int:
    """A bit for each slot known to hold the rank on the pile."""
    return same(picked(view.rules.rank, cards_of(cards)), view.rules.rank[view.top])


@inlined
def knows_a_match(view: Record) -> bool:
    """Whether a snap is worth weighing. This must be quick, since everyone is asked after every discard."""
    seen = 0
    for seat in range(view.rules.players):
        seen |= like_the_top(view, view.faces[seat])
    return seen != 0


@inlined
def is_legal(view: Record, action: int) -> bool:
    verb, phase = action & VERB_MASK, view.phase
    if action == CALL:
        return may_call(view)
    if phase == CHOOSING:
        return action == DRAW or (verb == TAKE and view.top != DOWN and _may_replace(view, action))
    if phase == HOLDING:
        return action == REFUSE or (verb == PLACE and _may_replace(view, action))
    if phase == GIVING:
        return action - (action & SLOT_MASK) == GIVE and holds(view, view.seat, action & SLOT_MASK)
    if action == PASS:
        return phase != OVER
    if phase == DECIDING:
        return action == view.pending - LOOK + SWAP
    if phase == SNAPS:
        return verb == SNAP and action & SLOT_MASK == 0 and _may_touch(view, action) and view.filled[view.seat] != 0
    return phase == USING_POWER and _may_use_power(view, action)


@inlined
def _may_replace(view: Record, action: int) -> bool:
    slot, others = action & SLOT_MASK, action >> ALSO_AT
    if their_seat(action) or their_slot(action) or not holds(view, view.seat, slot):
        return False
    return others == 0 or (view.rules.shedding == MATCHING and others & ~(view.filled[view.seat] - (1 << slot)) == 0)


@inlined
def _may_touch(view: Record, action: int) -> bool:
    seat = their_seat(action)
    if action >> ALSO_AT or seat >= view.rules.players:
        return False
    return holds(view, seat, their_slot(action)) and not is_locked(view, seat)


@inlined
def _may_use_power(view: Record, action: int) -> bool:
    verb, slot, power = action & VERB_MASK, action & SLOT_MASK, view.rules.power[view.top]
    if power == PEEKS:
        return action == PEEK + slot and holds(view, view.seat, slot)
    if their_seat(action) == view.seat or not _may_touch(view, action):
        return False
    if power == SPIES:
        return verb == SPY and slot == 0
    wanted = SWAP if power == SWAPS else LOOK if power == LOOKS_AND_SWAPS else 0
    return verb == wanted and holds(view, view.seat, slot)


@inlined
def list_actions(view: Record, listed: Record) -> None:
    """Overwrite `listed` with every legal action, but for claims of a match."""
    listed.count = 0
    for action in range(FLIP, SPY):
        _append_if_legal(view, listed, action)
    for action in range(GIVE, GIVE + SLOT_MASK):
        _append_if_legal(view, listed, action)
    for seat in range(view.rules.players if view.phase in (USING_POWER, DECIDING, SNAPS) else 0):
        for target in range(view.width):
            for verb in (SPY, SWAP, LOOK, SNAP):
                for slot in range(view.width):
                    _append_if_legal(view, listed, verb + slot + theirs(seat, target))


@compiled
def _append_if_legal(view: Record, listed: Record, action: int) -> None:
    append_if(is_legal(view, action), listed, action)
