"""Turn a `Move` into the engine's action code, and back. `order` is the players by seat."""

import functools
from array import array

from golfstat.engine.actions import CALL, DRAW, FLIP, PASS, PLACE, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.hidden import view as hidden
from golfstat.engine.rulebook import LAYOUT_SIZE
from golfstat.game.move import Kind, Move

ILLEGAL = 0

# In the order in which moves are listed.
_VERBS: dict[Kind, int] = {
    "skip": PASS,
    "draw": DRAW,
    "refuse": REFUSE,
    "flip": FLIP,
    "take": TAKE,
    "place": PLACE,
    "peek": hidden.PEEK,
    "spy": hidden.SPY,
    "swap": hidden.SWAP,
    "look": hidden.LOOK,
    "snap": hidden.SNAP,
    "give": hidden.GIVE,
    "knock": CALL,
}
_KINDS = {verb: kind for kind, verb in _VERBS.items()}
_WITH_A_SLOT = ("flip", "take", "place", "peek", "swap", "look", "give")
_WITH_A_TARGET = ("spy", "swap", "look", "snap")
_SLOTS = range(1, LAYOUT_SIZE + 1)


@functools.lru_cache(maxsize=4096)
def moves_of(legal: bytes, order: tuple[int, ...]) -> tuple[Move, ...]:
    moves = (move_of(action, order) for action in array("H", legal))
    return tuple(sorted(moves, key=lambda move: (list(_VERBS).index(move.kind), move.slot or 0)))


@functools.lru_cache(maxsize=4096)
def move_of(action: int, order: tuple[int, ...]) -> Move:
    kind, (seat, their_slot) = _KINDS[action & hidden.VERB_MASK], hidden.target_of(action)
    slot = (action & SLOT_MASK) + 1 if kind in _WITH_A_SLOT else None
    if kind in _WITH_A_TARGET:
        return Move(kind, slot, order[seat], their_slot + 1)
    return Move(kind, slot, also=slots_in(action >> hidden.ALSO_AT))


def action_of(move: object, order: tuple[int, ...]) -> int:
    """The move's action code, or ILLEGAL if no position could allow it. The engine says whether this one does."""
    try:
        return _action_of(move, order) if type(move) is Move else ILLEGAL
    except TypeError:  # a part of it is of the wrong type
        return ILLEGAL


@functools.lru_cache(maxsize=4096)
def _action_of(move: Move, order: tuple[int, ...]) -> int:
    try:
        action = _VERBS[move.kind] + (_SLOTS.index(move.slot or 0) if move.kind in _WITH_A_SLOT else 0)
        if move.kind in _WITH_A_TARGET:
            action += order.index(move.player) << hidden.THEIR_SEAT_AT
            action += _SLOTS.index(move.their_slot or 0) << hidden.THEIR_SLOT_AT
        claimed = sum(1 << _SLOTS.index(slot) for slot in set(move.also))
    except (KeyError, ValueError):
        return ILLEGAL
    return action + (claimed << hidden.ALSO_AT) if move_of(action, order) == move._replace(also=()) else ILLEGAL


@functools.cache
def slots_in(bits: int) -> tuple[int, ...]:
    """The slots that have a bit set."""
    return tuple(slot for slot in range(1, LAYOUT_SIZE + 1) if bits >> slot - 1 & 1)
