"""What each of these rules works out beforehand, and keeps in the gain table. Scratch fields last one turn."""

import numpy as np

from golfstat.engine.jit.compiler import record_type
from golfstat.engine.rulebook import KINDS, LAYOUT_SIZE, MAX_LINES
from golfstat.rules.games import MAX_COLUMNS, MAX_SLOTS
from golfstat.strategies.heuristic.layout_value import WEIGHTINGS

_SETS_OF_COLUMNS = 1 << MAX_COLUMNS

BONUS_TABLES = record_type(
    change=(np.int32, KINDS),  # scratch: what each card's bonus would add to its gain in one slot
    matched=(np.uint8, KINDS),  # scratch: by kind, a bit for each column that it fills
    begun=(np.uint8, KINDS),  # scratch: the same for columns whose other card is face down
    bonus=(np.int32, (KINDS, _SETS_OF_COLUMNS)),  # by kind and its matched columns
    hope=(np.int32, (len(WEIGHTINGS), KINDS, _SETS_OF_COLUMNS, MAX_COLUMNS)),  # the same, of matching one more
)

_NEIGHBOUR = record_type(slot=np.uint8, third=np.uint8)  # another slot of a line, and the line's third

LINE_TABLES = record_type(
    # A card's relief in one line, as lanes for that card and as lanes for one of the line's other two.
    own_relief=(np.int32, (len(WEIGHTINGS), KINDS, KINDS, KINDS)),
    neighbours_relief=(np.int32, (len(WEIGHTINGS), KINDS, KINDS, KINDS)),
    best=(np.int32, LAYOUT_SIZE),  # scratch: by slot, its relief in its best line, and in its next best
    next_best=(np.int32, LAYOUT_SIZE),
    neighbour_count=(np.uint8, LAYOUT_SIZE),
    neighbours=(_NEIGHBOUR, (MAX_SLOTS, MAX_LINES)),  # the two of each line are side by side
)

# The terms of a layout's value, each of which is a sum over the kinds of card: its score, its discount for hoped-for
# matches, the face-down cards that those would take, and its unmatched cards.
TERMS = SCORE, DISCOUNT, WANTED, UNMATCHED = range(4)

ANYWHERE_TABLES = record_type(
    without_one=(np.int32, (len(TERMS), KINDS)),  # scratch: each term, if one card of a kind were taken away
    left_over=(np.uint8, LAYOUT_SIZE),  # by how many of a rank are held: those that do not cancel
)
