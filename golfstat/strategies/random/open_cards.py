"""`random`: a coin for the pile or the stock, then any legal move. It seldom knocks or flips instead."""

from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import CALL, CALLING, CHOOSING, DRAW, FLIP, PASS, REFUSE, TAKE
from golfstat.engine.jit.compiler import Record, callback, inlined, new_record, record_type
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, is_legal, may_call
from golfstat.engine.rng import RNG, random_below
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules

_SELDOM = 10  # one time in this many

STATE = record_type(nothing=np.uint8)


@inlined
def _any_legal(view: Record, rng: Record, first: int, count: int) -> int:
    """One of the legal actions among so many from `first` on."""
    while True:
        action = first + random_below(rng, count)
        if is_legal(view, action):
            return action


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if may_call(view) and random_below(rng, _SELDOM) == 0:
        return CALL
    if view.phase == CALLING:
        return PASS
    if view.phase == CHOOSING and not (view.rules.flip_instead and random_below(rng, _SELDOM) == 0):
        return DRAW if random_below(rng, 2) else _any_legal(view, rng, TAKE, view.rules.slots)
    return _any_legal(view, rng, FLIP, REFUSE - FLIP + 1)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return Bot(choose, new_record(STATE))
