"""What `ordinary` believes of a hidden-card table: the cards that it remembers, and guesses at the rest."""

import numpy as np

from golfstat.engine.hidden.view import SIGHTINGS_A_TURN, holds
from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.jit.simd import cards_of, store_cards
from golfstat.engine.rng import chance_at
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE
from golfstat.rules.games import MAX_HIDDEN_PLAYERS
from golfstat.rules.model import Rules

ROUNDS = 40  # the tables stop here, since later rounds change nothing

# A player keeps the best of the cards that they see. This is how many they are taken to see in a turn.
_OFFERS_A_TURN = 0.8

BELIEFS = record_type(
    faces=(np.uint8, (MAX_HIDDEN_PLAYERS, LAYOUT_SIZE)),  # as remembered
    value=(np.float64, KINDS),  # the deck's mean for DOWN
    variance=np.float64,  # of an unknown card
    # By the turns that an opponent has had: the value and variance of a card that they have seen and kept.
    kept_value=(np.float64, ROUNDS + 1),
    kept_variance=(np.float64, ROUNDS + 1),
    forgets=np.bool_,
    retention=(np.float64, ROUNDS + 1),  # the chance of still knowing a card after so many rounds
)


def write_beliefs(beliefs: Record, rules: Rules, memory: float) -> None:
    deck = np.sort(np.array(rules.pack_values))
    beliefs["value"][: len(rules.pack)], beliefs["value"][DOWN] = rules.card_values, deck.sum() / len(deck)
    beliefs["variance"], beliefs["forgets"] = deck.var().round(6), memory < 1
    beliefs["retention"] = np.cumprod([1.0, *[memory] * ROUNDS])
    for turns in range(ROUNDS + 1):
        kept = deck[: round(len(deck) * rules.form.slots / (rules.form.slots + _OFFERS_A_TURN * turns))]
        beliefs["kept_value"][turns], beliefs["kept_variance"][turns] = kept.mean().round(6), kept.var().round(6)


@inlined
def recall(beliefs: Record, view: Record, rng: Record) -> None:
    for seat in range(view.rules.players):
        store_cards(beliefs.faces[seat], cards_of(view.faces[seat]))
    if beliefs.forgets:
        _forget(beliefs, view, rng)


@compiled
def _forget(beliefs: Record, view: Record, rng: Record) -> None:
    """Forget some cards. Each sighting has one random number, so a forgotten card stays so wherever it goes."""
    for seat in range(view.rules.players):
        for slot in range(view.width):
            sighting = view.sighting[seat, slot]
            rounds = max(view.turn - sighting // SIGHTINGS_A_TURN, 0) // view.rules.players
            if chance_at(rng, sighting) >= beliefs.retention[min(rounds, ROUNDS)]:
                beliefs.faces[seat, slot] = DOWN


@inlined
def guess(beliefs: Record, view: Record, seat: int, slot: int) -> tuple[float, float]:
    """The value and variance of an opponent's card."""
    card = beliefs.faces[seat, slot]
    turns = min(view.turns[seat], ROUNDS) * (view.owner_knows[seat] >> slot & 1)
    known, unknown = card != DOWN, card == DOWN  # a branch here would be mispredicted half the time
    return beliefs.value[card] * known + beliefs.kept_value[turns] * unknown, beliefs.kept_variance[turns] * unknown


@inlined
def guess_hand(beliefs: Record, view: Record, seat: int) -> tuple[float, float]:
    hand = variance = 0.0
    for slot in range(view.width):
        held, (value, doubt) = holds(view, seat, slot), guess(beliefs, view, seat, slot)
        hand, variance = hand + value * held, variance + doubt * held
    return hand, variance
