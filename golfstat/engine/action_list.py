"""A list of actions, which each family's `list_actions` fills with those that are legal."""

import numpy as np

from golfstat.engine.jit import Record, inlined, record_type
from golfstat.rules.games import MAX_HAND, MAX_HIDDEN_PLAYERS

_MOST_ACTIONS = MAX_HAND * MAX_HIDDEN_PLAYERS * MAX_HAND  # enough for every swap

ACTION_LIST = record_type(count=np.int64, actions=(np.uint16, _MOST_ACTIONS))


@inlined
def append_if(condition: bool, listed: Record, action: int) -> None:
    listed.actions[listed.count] = action
    listed.count += condition
