"""The sizes of a network of format 1. `network.py` says what each input means."""

import math

from golfstat.rules.cards import NAMES

_FIXED_INPUTS = 30  # the bias, the pile's top and the closer
_FEWEST_FACE_DOWN_INPUTS = 11  # for each seat: from 0 to 10 cards face down


def face_down_inputs(slots: int) -> int:
    return max(_FEWEST_FACE_DOWN_INPUTS, slots + 1)


def input_count(rows: int, players: int, kinds: int = len(NAMES), slots: int = 0) -> int:
    column_states = math.comb(kinds + rows, rows)
    return _FIXED_INPUTS + kinds + players * (face_down_inputs(slots) + column_states)
