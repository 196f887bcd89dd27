"""All that a strategy gets: what the table has been shown, and the actions that it may answer with.

In the open forms every player has seen the same, so one view serves all. Seats and slots count from 0.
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
    OPENING,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    append_if,
)
from golfstat.engine.jit.compiler import Record, inlined, record_type
from golfstat.engine.rulebook import DOWN, FLIP_MUST, FLIP_MUST_UNLESS_LAST, FLIP_NONE, KINDS, LAYOUT_SIZE, RULEBOOK
from golfstat.rules.games import MAX_CARDS, MAX_PLAYERS

# The actions of each phase:
#   OPENING:  FLIP + slot
#   CHOOSING: TAKE + slot or DRAW; and where the rules allow, FLIP + slot or CALL
#   HOLDING:  PLACE + slot, REFUSE, or FLIP + slot to refuse and turn that card
#   CALLING:  PASS, or CALL

VIEW = record_type(
    phase=np.uint8,
    seat=np.uint8,  # whose move it is
    closer=np.uint8,  # or NOBODY
    held=np.uint8,  # the stock card, while HOLDING
    top=np.uint8,  # of the pile
    reshuffled=np.bool_,
    clock=np.int64,  # goes up with each turn and each deal, so a strategy can tell that it has seen this turn
    turn=np.int64,  # turns finished in this hole, by all
    face_down=(np.uint8, LAYOUT_SIZE),  # by seat, with room to fill a vector register
    faces=(np.uint8, (MAX_PLAYERS, LAYOUT_SIZE)),  # DOWN where hidden. A removed column still shows here
    filled=(np.uint16, MAX_PLAYERS),  # a bit for each slot that holds a card
    stock_size=np.uint32,
    buried_size=np.uint32,
    buried=(np.uint8, MAX_CARDS),  # the pile below its top, bottom first
    known_stock=(np.int32, KINDS),  # after a reshuffle, everyone has seen what the stock holds
    rules=RULEBOOK,
)


@inlined
def may_flip(view: Record) -> bool:
    """Whether the player to move may turn a card on refusing one."""
    return view.rules.flip_on_refuse != FLIP_NONE


@inlined
def has_flips(view: Record) -> bool:
    """Whether the rules let a turn consist of turning up a card, with or without a draw."""
    return may_flip(view) or view.rules.flip_instead


@inlined
def must_flip(view: Record) -> bool:
    rule = view.rules.flip_on_refuse
    return rule == FLIP_MUST or (rule == FLIP_MUST_UNLESS_LAST and view.face_down[view.seat] > 1)


@inlined
def may_call(view: Record) -> bool:
    """Whether the player to move may knock now."""
    is_choosing = view.rules.call_instead_of_drawing and view.phase == CHOOSING and view.closer == NOBODY
    return is_choosing or view.phase == CALLING


@inlined
def holds(view: Record, slot: int) -> bool:
    """Whether the player to move has a card in this slot."""
    return view.filled[view.seat] >> slot & 1 == 1


@inlined
def is_closing(view: Record) -> bool:
    """Whether turning up or covering a card would make the player to move the closer."""
    return view.face_down[view.seat] == 1 and view.closer == NOBODY


@inlined
def is_legal(view: Record, action: int) -> bool:
    slot = action & SLOT_MASK
    verb = action - slot
    if view.phase == CHOOSING and (verb == TAKE or action == DRAW):
        return holds(view, slot) | (action == DRAW)
    if view.phase == HOLDING and (verb == PLACE or action == REFUSE):
        return holds(view, slot) if verb == PLACE else not must_flip(view)
    if verb == FLIP:
        return _is_time_to_flip(view) and holds(view, slot) and view.faces[view.seat, slot] == DOWN
    return may_call(view) if action == CALL else action == PASS and view.phase == CALLING


@inlined
def _is_time_to_flip(view: Record) -> bool:
    if view.phase == OPENING:
        return True
    return may_flip(view) if view.phase == HOLDING else view.phase == CHOOSING and view.rules.flip_instead


@inlined
def list_actions(view: Record, listed: Record) -> None:
    """Overwrite `listed` with every legal action."""
    listed.count = 0
    for action in range(FLIP, PASS + 1):
        append_if(is_legal(view, action), listed, action)
