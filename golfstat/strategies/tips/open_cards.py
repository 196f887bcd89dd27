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
_MOST_COST = 1e6  # more than any card can lose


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
    """How much lower the player is than the lowest of the others, who may swap out a high card in a final round."""
    rules, own, lowest = view.rules, 0, math.inf
    for seat in range(rules.players):
        cards = view.faces[seat]
        score = likely_score(state, rules, cards, view.filled[seat])
        high = placement.highest_of(rules, cards, placement.lone_cards(rules, cards) & view.filled[seat])
        relief = (
            max(rules.value[cards[high]] - state.face_down_value, 0) if high != NOWHERE and rules.final_round else 0
        )
        own, lowest = (score, lowest) if seat == view.seat else (own, min(lowest, score - relief))
    return lowest - own


@inlined
def _is_hurried(view: Record, state: Record) -> bool:
    for seat in range(view.rules.players):
        if seat != view.seat and (seat == view.closer or view.face_down[seat] <= state.tips.hurry):
            return True
    return False


@compiled
def _gift(view: Record, state: Record, card: int) -> float:
    """What it counts against a move to leave this card on the pile."""
    rules, seat, most = view.rules, int64(seat_after(view, view.seat)), 0
    cards, filled = view.faces[seat], int64(view.filled[seat])
    if card == DOWN or seat == view.closer or math.isnan(state.tips.withhold) or not matches(cards, card):
        return 0.0
    before = likely_score(state, rules, cards, filled)
    for slot in range(rules.slots):
        if filled >> slot & 1 and placement.makes_a_match(state, rules, cards, slot, card):
            most = max(most, before - likely_score(state, rules, state.trial, filled))
    return max(most - state.tips.withhold, 0.0) / (rules.players - 1)


@inlined
def _care(view: Record, state: Record, saving: int) -> float:
    """What the tip on going out adds to the gain of doing so: half the lead beyond its number, within a limit."""
    spare, limit = _lead(view, state) + saving - state.tips.go_out, state.tips.go_out_limit
    if math.isnan(spare) or math.isnan(limit):
        return -math.inf if spare < 0 else 0.0
    return min(max(spare / 2, -limit), limit)


@compiled
def _slot_for(view: Record, state: Record, card: int, to_beat: float) -> int:
    rules, cards = view.rules, view.faces[view.seat]
    placement.evaluate_slots(state, rules, cards, int64(view.filled[view.seat]), card, _is_hurried(view, state))
    for slot in range(rules.slots):
        if to_beat < 0 and math.isnan(state.gain[slot]) and view.filled[view.seat] >> slot & 1:
            state.gain[slot] = state.saving[slot]  # since throwing it away costs too, any slot will do
        if not math.isnan(state.gain[slot]):
            goes_out = cards[slot] == DOWN and is_closing(view)
            state.gain[slot] += (
                _care(view, state, state.saving[slot]) if goes_out else -_gift(view, state, int64(cards[slot]))
            )
    return placement.best_slot(state, rules, cards, to_beat)


@inlined
def _play_the_drawn_card(view: Record, state: Record) -> int:
    is_forced_out = must_flip(view) and is_closing(view)
    thrown = min(_care(view, state, 0), 0.0) if is_forced_out else 0.0
    slot = _slot_for(view, state, int64(view.held), max(thrown, -_MOST_COST) - _gift(view, state, int64(view.held)))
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
    slot = _slot_for(view, state, int64(view.top), 0.0)
    return TAKE + slot if slot != NOWHERE and placement.is_worth_taking(state, view.rules, view.top, slot) else DRAW


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return Bot(choose, placement.new_state(rules, parameters))
