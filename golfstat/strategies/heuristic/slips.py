"""The `slips` habit: now and then a player draws or places a card without thinking, as `random` would.

It wraps a careful bot of either family, so a player who never slips pays nothing for it.
"""

import numpy as np

from golfstat.engine.hidden.view import VIEW as HIDDEN_VIEW
from golfstat.engine.jit import Record, call_at, callback, inlined, new_record, record_type
from golfstat.engine.lineup import HELPER, Bot
from golfstat.engine.open.view import VIEW
from golfstat.engine.phases import CHOOSING, HOLDING
from golfstat.engine.rng import DICE, chance_at, start
from golfstat.rules.model import Rules

MIND = record_type(careful=HELPER, careless=HELPER, chance=np.float64, dice=DICE)

_FIRST_PURPOSE = 1 << 40  # above any number that the careful bot asks of the seat's dice


@inlined
def _choose(view: Record, mind: Record, dice: Record) -> int:
    """Each decision gets dice of its own, because rolling the seat's would change which cards are forgotten."""
    if view.phase == CHOOSING or view.phase == HOLDING:
        start(mind.dice, dice.state, _FIRST_PURPOSE + 2 * view.turn + (view.phase == HOLDING))
        if chance_at(mind.dice, _FIRST_PURPOSE) < mind.chance:
            return call_at(mind.careless.choose, (view, mind.careless.mind, mind.dice))
    return call_at(mind.careful.choose, (view, mind.careful.mind, dice))


@callback(VIEW, MIND, DICE)
def _choose_open(view: Record, mind: Record, dice: Record) -> int:
    return _choose(view, mind, dice)


@callback(HIDDEN_VIEW, MIND, DICE)
def _choose_hidden(view: Record, mind: Record, dice: Record) -> int:
    return _choose(view, mind, dice)


def slipping(careful: Bot, careless: Bot, rules: Rules, chance: float) -> Bot:
    """A bot that leaves each draw and each placing to `careless` with this chance, and the rest to `careful`."""
    mind = new_record(MIND)
    mind["chance"] = chance
    return Bot(_choose_hidden if rules.form.hidden else _choose_open, mind, {"careful": careful, "careless": careless})
