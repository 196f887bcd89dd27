"""`tips` with hidden cards. It remembers its own cards, and none of anybody else's."""

from collections.abc import Mapping

from golfstat.engine.actions import (
    CALL,
    CALLING,
    DRAW,
    HOLDING,
    NOBODY,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    seat_after,
)
from golfstat.engine.hidden.view import (
    DECIDING,
    LOOK,
    PEEK,
    SNAP,
    SNAPS,
    SWAP,
    USING_POWER,
    VIEW,
    also,
    is_locked,
    may_call,
    their_seat,
    their_slot,
    theirs,
)
from golfstat.engine.jit.compiler import Record, bits_in, callback, compiled, first_bit, inlined, int64
from golfstat.engine.jit.simd import cards_of, matches, picked, same
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, LOOKS_AND_SWAPS, MATCHING, PEEKS, SWAPS
from golfstat.engine.scoring import face_value
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.tips import placement
from golfstat.strategies.tips.placement import NOWHERE, STATE


@inlined
def _known(view: Record) -> int:
    return int64(view.filled[view.seat]) & ~matches(view.faces[view.seat], DOWN)


@inlined
def _of_its_rank(view: Record, card: int) -> int:
    """The player's slots that are known to hold this card's rank."""
    ranks = picked(view.rules.rank, cards_of(view.faces[view.seat]))
    return same(ranks, view.rules.rank[card]) & _known(view)


@inlined
def _snap(view: Record, state: Record) -> int:
    slot = placement.highest_of(view.rules, view.faces[view.seat], _of_its_rank(view, view.top))
    is_wanted = state.tips.shed > 0 and slot != NOWHERE and view.rules.value[view.faces[view.seat, slot]] >= 0
    return SNAP + theirs(view.seat, slot) if is_wanted else PASS


@compiled
def _cards_to_shed(view: Record, card: int) -> int:
    """The known cards of one rank that add up to most, if that is more than this card. It is part of an action."""
    cards, best, most = view.faces[view.seat], NOWHERE, int64(view.rules.value[card])
    for slot in range(view.width):
        alike = _of_its_rank(view, cards[slot])
        together = face_value(view.rules, cards, alike)
        if bits_in(alike) > 1 and together > most:
            best, most = slot + also(alike & ~(1 << slot)), together
    return best


@compiled
def _slot_for_a_twin(view: Record, state: Record, card: int) -> int:
    cards, value, unknown = view.faces[view.seat], view.rules.value, int64(view.filled[view.seat]) & ~_known(view)
    if not (state.tips.collect > 0 and view.closer == NOBODY and value[card] > 0 and _of_its_rank(view, card)):
        return NOWHERE
    others = _known(view) & ~_of_its_rank(view, card)
    return first_bit(unknown) if unknown else placement.highest_of(view.rules, cards, others)


@compiled
def _slots_for(view: Record, state: Record, card: int) -> int:
    cards, is_hurried = view.faces[view.seat], view.closer != NOBODY and state.tips.hurry >= 0
    placement.evaluate_slots(state, view.rules, cards, int64(view.filled[view.seat]), card, is_hurried)
    shed = _cards_to_shed(view, card) if state.tips.shed > 0 and view.rules.shedding == MATCHING else NOWHERE
    slots = shed if shed != NOWHERE else _slot_for_a_twin(view, state, card)
    return slots if slots != NOWHERE else placement.best_slot(state, view.rules, cards, 0.0)


@inlined
def _card_to_swap_for(view: Record) -> int:
    """One that the next player has seen, if they may be swapped with and have one. It is part of an action."""
    seat = int64(view.seat)
    for _ in range(1, view.rules.players):
        seat = seat_after(view, seat)
        if view.filled[seat] and not is_locked(view, seat):
            seen = int64(view.filled[seat] & view.owner_knows[seat])
            return theirs(seat, first_bit(seen if seen else int64(view.filled[seat])))
    return NOWHERE


@compiled
def _use_power(view: Record, state: Record) -> int:
    cards, power = view.faces[view.seat], view.rules.power[view.top]
    unknown = int64(view.filled[view.seat]) & ~_known(view)
    if power == PEEKS and unknown and state.tips.peek > 0:
        return PEEK + first_bit(unknown)
    highest, target = placement.highest_of(view.rules, cards, _known(view)), _card_to_swap_for(view)
    if power not in (SWAPS, LOOKS_AND_SWAPS) or highest == NOWHERE or target == NOWHERE:
        return PASS
    verb = SWAP if power == SWAPS else LOOK
    return verb + highest + target if view.rules.value[cards[highest]] >= state.tips.swap else PASS


@inlined
def _decide(view: Record) -> int:
    value, look = view.rules.value, view.pending
    own, other = view.faces[view.seat, look & SLOT_MASK], view.faces[their_seat(look), their_slot(look)]
    return look - LOOK + SWAP if value[other] < value[own] else PASS


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if view.phase == SNAPS:
        return _snap(view, state)
    if view.phase == USING_POWER:
        return _use_power(view, state)
    if view.phase == DECIDING:
        return _decide(view)
    if view.phase == HOLDING:
        slots = _slots_for(view, state, int64(view.held))
        return REFUSE if slots == NOWHERE else PLACE + slots
    hand = placement.likely_score(state, view.rules, view.faces[view.seat], view.filled[view.seat])
    if may_call(view) and hand <= state.tips.knock_on:
        return CALL
    if view.phase == CALLING:
        return PASS
    top = int64(view.top)
    if top == DOWN:
        return DRAW
    slots, is_a_twin = _slots_for(view, state, top), _slot_for_a_twin(view, state, top) != NOWHERE
    if slots == NOWHERE:
        return DRAW
    return TAKE + slots if is_a_twin or placement.is_worth_taking(state, view.rules, top, slots & SLOT_MASK) else DRAW


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return Bot(choose, placement.new_state(rules, parameters))
