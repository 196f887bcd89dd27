"""The strokes that a player's moves give away, as the expert judges them. Each family's `judge` adds them up.

They are far steadier than a score, but only as true as the expert's judgement.
"""

import numpy as np

from golfstat.engine.jit.compiler import Record, inlined, record_type
from golfstat.rules.model import Rules

BLUNDER = 3.0  # strokes

# The move that a network rates highest is, on average, one that it overrates. So every other move seems to lose more
# than it does when it is played out. This is that excess with 6 slots and with 12, and a layout between gets a share.
_WINNERS_CURSE = {6: 0.15, 12: 0.0}

REGRET = record_type(
    allowance=np.float64,
    total=np.float64,
    exact=np.float64,  # the part that was lost on a hole's very last turn
    estimated=np.float64,  # the rest, with the allowance taken off each move
    blunders=np.int64,
)


def allowance_for(rules: Rules) -> float:
    return float(np.interp(rules.form.slots, list(_WINNERS_CURSE), list(_WINNERS_CURSE.values())))


@inlined
def add_a_loss(regret: Record, loss: float, is_exact: bool) -> None:
    regret.total += loss
    regret.exact += loss * is_exact
    regret.estimated += 0.0 if is_exact else max(loss - regret.allowance, 0.0)
    regret.blunders += loss >= BLUNDER
