"""`tips` in the open forms."""

import math
from collections.abc import Mapping

from golfstat.engine.actions import CALL, CALLING, CHOOSING, DRAW, FLIP, OPENING, PASS, PLACE, REFUSE, TAKE, seat_after
from golfstat.engine.jit.compiler import Record, bits_in, callback, compiled, inlined, int64
from golfstat.engine.jit.simd import matches
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, is_closing, may_call, may_flip, must_flip
from golfstat.engine.rng import RNG, random_below
from golfstat.engine.rulebook import DOWN
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.tips import placement
from golfstat.strategies.tips.placement import NOWHERE, STATE, likely_score

_SHUFFLE = 1 << 20


@compiled
def _first_flip(view: Record, state: Record, rng: Record) -> int:
    face_down, best, best_rank = matches(view.faces[view.seat], DOWN) & view.filled[view.seat], 0, -math.inf
    for slot in range(view.rules.slots):
        rank = state.tips.turn_up * bits_in(face_down & placement.column_of(view.rules, slot))
        rank = random_below(rng, _SHUFFLE) if math.isnan(rank) else rank
        if face_down >> slot & 1 and rank > best_rank:
            best, best_rank = slot, rank
    return best


@compiled
def _lead(view: Record, state: Record) -> float:
    """How much lower the player is than the lowest of the others."""
    own, lowest = 0, math.inf
    for seat in range(view.rules.players):
        score = likely_score(state, view.rules, view.faces[seat], view.filled[seat])
        own, lowest = (score, lowest) if seat == view.seat else (own, min(lowest, score))
    return lowest - own


@inlined
def _is_hurried(view: Record, state: Record) -> bool:
    for seat in range(view.rules.players):
        if seat != view.seat and (0 if seat == view.closer else view.face_down[seat]) <= state.tips.hurry:
            return True
    return False


@inlined
def _is_a_gift(view: Record, state: Record, card: int) -> bool:
    """Whether a card must be kept from the next player."""
    seat = int64(seat_after(view, view.seat))
    is_high = (view.rules.value[card] >= state.tips.withhold) & (card != DOWN) & (seat != view.closer)
    return is_high & (matches(view.faces[seat], card) != 0) and _matches_for(view, state, seat, card)


@compiled
def _matches_for(view: Record, state: Record, seat: int, card: int) -> bool:
    for slot in range(view.rules.slots):
        if view.filled[seat] >> slot & 1 and placement.makes_a_match(state, view.rules, view.faces[seat], slot, card):
            return True
    return False


@compiled
def _slot_for(view: Record, state: Record, card: int) -> int:
    cards = view.faces[view.seat]
    placement.evaluate_slots(state, view.rules, cards, int64(view.filled[view.seat]), card)
    for slot in range(view.rules.slots):
        goes_out = cards[slot] == DOWN and is_closing(view)
        is_too_soon = goes_out and _lead(view, state) + state.saving[slot] < state.tips.go_out
        if is_too_soon or _is_a_gift(view, state, int64(cards[slot])):
            state.allowed &= ~(1 << slot)
    return placement.place(state, view.rules, cards, card, _is_hurried(view, state))


@inlined
def _play_the_drawn_card(view: Record, state: Record) -> int:
    slot = _slot_for(view, state, int64(view.held))
    is_forced_out = must_flip(view) and is_closing(view) and _lead(view, state) < state.tips.go_out
    if slot == NOWHERE and (is_forced_out or _is_a_gift(view, state, int64(view.held))):
        slot = placement.best_saving(state, view.rules, state.allowed)
    if slot != NOWHERE:
        return PLACE + slot
    if must_flip(view) or (may_flip(view) and state.tips.reveal > 0 and view.face_down[view.seat] > 1):
        return FLIP + placement.next_face_down(state, view.rules, view.faces[view.seat], state.face_down)
    return REFUSE


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if view.phase == OPENING:
        return FLIP + _first_flip(view, state, rng)
    if may_call(view) and _lead(view, state) >= state.tips.knock_ahead:
        return CALL
    if view.phase == CALLING:
        return PASS
    if view.phase != CHOOSING:
        return _play_the_drawn_card(view, state)
    might_take = view.rules.value[view.top] <= state.tips.take or matches(view.faces[view.seat], view.top) != 0
    slot = _slot_for(view, state, int64(view.top)) if might_take else NOWHERE
    return TAKE + slot if slot != NOWHERE and placement.is_worth_taking(state, view.rules, view.top) else DRAW


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return Bot(choose, placement.new_state(rules, parameters))
