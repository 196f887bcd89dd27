"""The `slips` habit: now and then a player draws or places a card without thinking, as `random` would.

It wraps a careful bot of either family, so a player who never slips pays nothing for it.
"""

import numpy as np

from golfstat.engine.actions import CHOOSING, HOLDING
from golfstat.engine.hidden.view import VIEW as HIDDEN_VIEW
from golfstat.engine.jit.compiler import Record, call_at, callback, inlined, new_record, record_type
from golfstat.engine.lineup import HELPER, Bot
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG, chance_at, start
from golfstat.rules.model import Rules

STATE = record_type(careful=HELPER, careless=HELPER, chance=np.float64, rng=RNG)

_FIRST_PURPOSE = 1 << 40  # above any number that the careful bot asks of the seat's generator


@inlined
def _choose(view: Record, state: Record, rng: Record) -> int:
    """Ask either bot. Each decision has its own random stream, so the seat's still forgets the same cards."""
    if view.phase == CHOOSING or view.phase == HOLDING:
        start(state.rng, rng.state, _FIRST_PURPOSE + 2 * view.turn + (view.phase == HOLDING))
        if chance_at(state.rng, _FIRST_PURPOSE) < state.chance:
            return call_at(state.careless.choose, (view, state.careless.state, state.rng))
    return call_at(state.careful.choose, (view, state.careful.state, rng))


@callback(VIEW, STATE, RNG)
def _choose_open(view: Record, state: Record, rng: Record) -> int:
    return _choose(view, state, rng)


@callback(HIDDEN_VIEW, STATE, RNG)
def _choose_hidden(view: Record, state: Record, rng: Record) -> int:
    return _choose(view, state, rng)


def slipping(careful: Bot, careless: Bot, rules: Rules, chance: float) -> Bot:
    """A bot that leaves each draw and each placing to `careless` with this chance, and the rest to `careful`."""
    state = new_record(STATE)
    state["chance"] = chance
    return Bot(_choose_hidden if rules.form.hidden else _choose_open, state, {"careful": careful, "careless": careless})
