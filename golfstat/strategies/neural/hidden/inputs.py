"""Where each of the network's inputs lies, with hidden cards. Player format 3 fixes this order.

The network judges a position just after a move, as the player who made it knows it. A *place* counts the seats from
that player. A *level* is a card's value, counted from the deck's lowest. An input that is said to be "by" something is
a run of inputs, of which that thing picks one.
"""

import itertools

from golfstat.rules.games import MAX_HIDDEN_PLAYERS

LEVELS, SIZES, UNKNOWNS, AGES, ROUNDS_LEFT = 16, 7, 5, 16, 8  # a larger count is taken as the last of these

# The stages of a turn: snaps and a call may follow; only a call may; nothing does; the stock has run out.
PLAYED, SNAPPED, DONE, STOPPED = range(4)

# There is an output for when nobody has called, one for the caller, and one for the others.
BEFORE_A_CALL, AS_THE_CALLER, AFTER_A_CALL, OUTPUTS = range(4)

_OWN_INPUTS = (
    LEVELS,  # CARD: by each card that the player knows, unless it is cancelled
    1,  # TWINS: the value that known matches could shed
    1,  # EXPOSED: how far below the mean its cards are that others have seen
    1,  # SEEN: how many of its cards others have seen
    LEVELS + 1,  # TOP: by the pile's top card. The last is for a discard that the player had not seen
    2,  # GIFT: what that card would save the next player, by whether that is this one
    1,  # OWN_SNAP: the value of a known card of its own that matches the top
    1,  # THEIR_SNAP: whether it knows of such a card of an opponent's
    1,  # LEAD: its expected score, less the best of the others'
    1,  # LOWEST: its chance of being lowest
    1,  # STAKE: what the call is expected to add to its margin
    STOPPED + 1,  # STAGE: by the stage
    MAX_HIDDEN_PLAYERS + 1,  # CLOSER: by the caller's place
    MAX_HIDDEN_PLAYERS,  # MOVER: by the place of the player whose turn it is
    AGES,  # AGE: by the turns that it has had
    ROUNDS_LEFT,  # STOCK: by the rounds that the stock can last
)
(
    CARD, TWINS, EXPOSED, SEEN, TOP, GIFT, OWN_SNAP, THEIR_SNAP, LEAD, LOWEST, STAKE, STAGE, CLOSER, MOVER, AGE, STOCK,
    PLACES,
) = itertools.accumulate(_OWN_INPUTS, initial=0)  # fmt: skip

# Each place then has these.
_PLACE_INPUTS = (
    SIZES,  # SIZE: by its number of cards
    UNKNOWNS,  # UNKNOWN: by how many of those their owner has not seen
    1,  # SCORE: its expected score
    1,  # SPREAD: the standard deviation of that
    1,  # WORST: its highest card
    1,  # BEST: an opponent's lowest card
    1,  # SPIED: how many of an opponent's cards the player has seen
    1,  # AHEAD: the chance that the player is ahead of an opponent
)
SIZE, UNKNOWN, SCORE, SPREAD, WORST, BEST, SPIED, AHEAD, PLACE_SIZE = itertools.accumulate(_PLACE_INPUTS, initial=0)


def input_count(players: int) -> int:
    return PLACES + players * PLACE_SIZE
