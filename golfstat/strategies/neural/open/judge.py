"""A player whose every move the expert judges. The strokes that they give away are a far steadier figure than a score.

It is only as true as the expert's judgement, so it serves to rank ways of playing, and not to measure them.
"""

import numpy as np

from golfstat.engine.jit.compiler import Record, call_at, callback, new_record, record_type
from golfstat.engine.lineup import HELPER, Bot
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG
from golfstat.strategies.neural.open.decisions import best_action, loss_of
from golfstat.strategies.neural.open.turn import TURN

STATE = record_type(player=HELPER, turn=TURN, regret=np.float64)


@callback(VIEW, STATE, RNG)
def _choose(view: Record, state: Record, rng: Record) -> int:
    action = call_at(state.player.choose, (view, state.player.state, rng))
    best = best_action(state.turn, view)
    state.regret += loss_of(state.turn, view, action) - loss_of(state.turn, view, best)
    return action


def judged(player: Bot, expert: Bot) -> Bot:
    """A bot that plays as `player` does, and adds up in its state's `regret` what that loses to the best moves."""
    state = new_record(STATE)
    state["turn"] = expert.state
    return Bot(_choose, state, {"player": player})
