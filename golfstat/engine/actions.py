"""The actions that both families share. An action is a verb plus a slot.

None is 0, which is what a compiled strategy returns if it raises.
"""

SLOT_MASK = 15
FLIP, TAKE, DRAW, PLACE, REFUSE, CALL, PASS = range(SLOT_MASK + 1, 8 * (SLOT_MASK + 1), SLOT_MASK + 1)
