"""Where each of the network's inputs lies. Player format 2 fixes this order.

The network judges a position just after a move, and a *place* counts the seats from the player who moved. An input
that is said to be "by" something is a run of inputs, of which that thing picks one.
"""

import itertools
import math

from golfstat.rules.cards import MAX_KINDS
from golfstat.rules.games import MAX_PLAYERS, MAX_ROWS, MAX_SLOTS
from golfstat.rules.model import Rules

_COUNTS = MAX_SLOTS + 1  # of face-down cards, from none to all

# The stages of a hole. That of the opening has the mover's seat added.
PLAYING, MAY_KNOCK, OPENING_FLIPS = range(3)

_TABLE_INPUTS = (
    OPENING_FLIPS + MAX_PLAYERS,  # STAGE: by the stage
    MAX_KINDS + 1,  # TOP: by the pile's top card, which is DOWN for a discard that the mover had not seen
    _COUNTS,  # GIFT: the most that the next player gains from that card, by their face-down count
    _COUNTS,  # COVER_GIFT: the same, if they put it on a face-down card
    MAX_PLAYERS + 1,  # CLOSER: by the closer's place
    1,  # UNSEEN_MEAN: how far the unseen cards' mean is from the deck's
    _COUNTS,  # LEAD: the mover's expected score less the best of the others', by the mover's face-down count
    _COUNTS * _COUNTS,  # RACE: by the mover's face-down count, and the lowest of the others'
    MAX_KINDS * MAX_SLOTS,  # RANKS: by each card that the mover shows, and how many like it come before it
)
STAGE, TOP, GIFT, COVER_GIFT, CLOSER, UNSEEN_MEAN, LEAD, RACE, RANKS, PLACES = itertools.accumulate(
    _TABLE_INPUTS, initial=0
)

# Each place then has these.
_PLACE_INPUTS = (
    _COUNTS,  # FACE_DOWN: by its face-down count
    _COUNTS,  # SCORE: its expected score, by that count
    1,  # PROSPECT: what it can expect to gain from one draw
)
FACE_DOWN, SCORE, PROSPECT, PLACE_SIZE = itertools.accumulate(_PLACE_INPUTS, initial=0)

# Last, each place has an input for each state of a line, which is its cards in any order.


def line_states(kinds: int, rows: int) -> int:
    return math.comb(kinds + rows, rows)


def first_line_input(players: int) -> int:
    return PLACES + players * PLACE_SIZE


def input_count(rules: Rules, players: int) -> int:
    states = line_states(len(rules.deck.names), rules.form.rows)
    return first_line_input(players) + players * states


MOST_STATES = line_states(MAX_KINDS, MAX_ROWS)
MOST_INPUTS = first_line_input(MAX_PLAYERS) + MAX_PLAYERS * MOST_STATES
