"""`random`: any legal move, though it seldom calls, snaps or claims a match."""

from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import CALL, CHOOSING, DRAW, HOLDING, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.hidden.view import (
    DECIDING,
    GIVE,
    GIVING,
    LOOK,
    PEEK,
    SNAP,
    SNAPS,
    SPY,
    SWAP,
    USING_POWER,
    VIEW,
    also,
    is_legal,
    may_call,
    theirs,
)
from golfstat.engine.jit.compiler import Record, callback, inlined, new_record, record_type
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG, random_below
from golfstat.engine.rulebook import PEEKS, SPIES, SWAPS
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules

STATE = record_type(nothing=np.uint8)

_SELDOM = 10  # one time in this many


@inlined
def _propose(view: Record, rng: Record) -> int:
    phase, slot = view.phase, random_below(rng, view.width)
    target = theirs(random_below(rng, view.rules.players), random_below(rng, view.width))
    claim = also(1 << random_below(rng, view.width)) * (random_below(rng, _SELDOM) == 0)
    if phase == CHOOSING:
        return TAKE + slot + claim if random_below(rng, 2) else DRAW
    if phase == HOLDING:
        return PLACE + slot + claim if random_below(rng, view.width + 1) else REFUSE
    if phase == USING_POWER and random_below(rng, _SELDOM):
        power = view.rules.power[view.top]
        return (
            PEEK + slot
            if power == PEEKS
            else SPY + target
            if power == SPIES
            else (SWAP if power == SWAPS else LOOK) + slot + target
        )
    if phase == DECIDING and random_below(rng, 2):
        return view.pending - LOOK + SWAP
    if phase == SNAPS and random_below(rng, _SELDOM) == 0:
        return SNAP + target
    return GIVE + slot if phase == GIVING else PASS


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if may_call(view) and random_below(rng, _SELDOM) == 0:
        return CALL
    while True:
        action = _propose(view, rng)
        if is_legal(view, action):
            return action


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return Bot(choose, new_record(STATE))
