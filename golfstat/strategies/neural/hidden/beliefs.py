"""What the expert believes of the cards that it has not seen.

Each piece of evidence on a card's trail has a learned likelihood for each kind of card. The belief in a kind is its
unseen count times those likelihoods, normalised. The stock holds what is left of the unseen counts.
"""

import numpy as np
from numpy.typing import NDArray

from golfstat.engine.hidden.evidence import PIECES, TRAIL_WORDS, WORD
from golfstat.engine.hidden.view import holds
from golfstat.engine.jit.compiler import Record, compiled, first_bit, inlined, int64, record_type
from golfstat.engine.jit.floats import Reals, reals_of, store_reals
from golfstat.engine.jit.simd import cards_of, store_cards
from golfstat.engine.jit.vectors import summed
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE
from golfstat.rules.games import MAX_HIDDEN_PLAYERS
from golfstat.strategies.counting.expectation import count_unseen

_TRACE = 0.001  # of a pack, added to the counts so that they never all come to 0

HAND = record_type(
    filled=np.int64,
    kinds=(np.uint8, LAYOUT_SIZE),  # DOWN where the player does not know the card
    seen_by=(np.uint8, LAYOUT_SIZE),
    values=(np.float32, LAYOUT_SIZE),  # as expected
    variances=(np.float32, LAYOUT_SIZE),
)

BELIEFS = record_type(
    likelihoods=(np.float64, (PIECES, KINDS)),
    value=(np.float64, KINDS),
    counts=(np.float64, KINDS),  # of the unseen cards
    stock=(np.float64, KINDS),  # the chance of drawing each kind
    truth=(np.float64, KINDS),  # while learning: 1 for the card that is really there
    hands=(HAND, MAX_HIDDEN_PLAYERS),
    unseen=(np.int64, KINDS),  # these three are for `count_unseen`
    unseen_total=np.int64,
    unseen_mean=np.float64,
)


def write_beliefs(beliefs: Record, rules: Record, likelihoods: NDArray[np.floating] | None) -> None:
    beliefs["likelihoods"], beliefs["value"] = likelihoods, rules["value"]


@inlined
def chances_of(beliefs: Record, view: Record, seat: int, slot: int) -> Reals:
    """The chance of each kind, for a card that the player has not seen."""
    weights = reals_of(beliefs.counts)
    for word in range(TRAIL_WORDS):
        trail = view.trails[seat, slot, word]
        while trail:
            weights *= reals_of(beliefs.likelihoods[word * WORD + first_bit(trail)])
            trail &= trail - 1
    return weights * (1 / summed(weights))


@compiled
def read_the_table(beliefs: Record, view: Record) -> None:
    """Write each hand, and the stock, as the player being asked should expect them to be."""
    count_unseen(beliefs, view)
    for card in range(KINDS):
        beliefs.counts[card] = max(beliefs.unseen[card], 0) + _TRACE * view.rules.pack[card]
    stock, value = reals_of(beliefs.counts), reals_of(beliefs.value)
    for seat in range(view.rules.players):
        hand = beliefs.hands[seat]
        hand.filled = view.filled[seat]
        store_cards(hand.kinds, cards_of(view.faces[seat]))
        for slot in range(view.width):
            is_known = hand.kinds[slot] != DOWN
            hand.seen_by[slot] = view.seen_by[seat, slot] & ~(1 << view.seat) | is_known << view.seat
            hand.values[slot], hand.variances[slot] = beliefs.value[hand.kinds[slot]], 0
            if holds(view, seat, slot) and not is_known:
                chances = chances_of(beliefs, view, seat, slot)
                mean, stock = summed(chances * value), stock - chances
                hand.values[slot], hand.variances[slot] = mean, max(summed(chances * value * value) - mean * mean, 0)
    store_reals(beliefs.stock, stock)
    for card in range(KINDS):
        beliefs.stock[card] = max(beliefs.stock[card], _TRACE * view.rules.pack[card])
    store_reals(beliefs.stock, reals_of(beliefs.stock) * (1 / summed(reals_of(beliefs.stock))))


@compiled
def learn_from_the_cards(beliefs: Record, table: Record, rate: float) -> None:
    """Make each unseen card of a table that has just been read likelier, along the gradient of its log probability."""
    view = table.shown
    for seat in range(view.rules.players):
        for slot in range(view.width):
            if holds(view, seat, slot) and view.faces[seat, slot] == DOWN:
                beliefs.truth[table.cards[seat, slot]] = 1.0
                step = (reals_of(beliefs.truth) - chances_of(beliefs, view, seat, slot)) * rate
                beliefs.truth[table.cards[seat, slot]] = 0.0
                _scale_the_trail(beliefs, view.trails[seat, slot], (step * 0.5 + 1.0) * step + 1.0)  # about exp(step)


@inlined
def _scale_the_trail(beliefs: Record, words: Record, factor: Reals) -> None:
    for word in range(TRAIL_WORDS):
        trail = words[word]
        while trail:
            likelihoods = beliefs.likelihoods[word * WORD + first_bit(trail)]
            store_reals(likelihoods, reals_of(likelihoods) * factor)
            trail &= trail - 1


@inlined
def set_card(hand: Record, slot: int, kind: int, value: float, seen_by: int) -> None:
    """Put a card whose value is certain in a slot."""
    hand.kinds[slot], hand.values[slot], hand.variances[slot], hand.seen_by[slot] = kind, value, 0, seen_by


@inlined
def remove_cards(hand: Record, slots: int) -> None:
    hand.filled &= ~slots
    while slots:
        hand.kinds[first_bit(slots)] = DOWN
        slots &= slots - 1


@compiled
def exchange_cards(hand: Record, slot: int, other: Record, other_slot: int) -> None:
    """Swap two slots. The other may be empty."""
    hand.kinds[slot], other.kinds[other_slot] = other.kinds[other_slot], hand.kinds[slot]
    hand.values[slot], other.values[other_slot] = other.values[other_slot], hand.values[slot]
    hand.variances[slot], other.variances[other_slot] = other.variances[other_slot], hand.variances[slot]
    hand.seen_by[slot], other.seen_by[other_slot] = other.seen_by[other_slot], hand.seen_by[slot]
    hand.filled &= ~(int64(other.filled >> other_slot & 1 == 0) << slot)
    other.filled |= 1 << other_slot
