"""`counter`: the fixed baseline for strength. Its play without a closer's stake must never change."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import CALL, CALLING, CHOOSING, DRAW, FLIP, OPENING, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.jit.compiler import Record, callback, compiled, inlined, new_record, record_type
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, is_closing, may_call, must_flip
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.closing import (
    FORECAST,
    chance_unbeaten,
    cost_of_closing,
    gain_denied,
    prepare_forecast,
    write_seat,
)
from golfstat.strategies.counting.expectation import (
    ODDS,
    TIE,
    count_unseen,
    expected_score,
    write_layout_gains,
    write_odds,
)

STATE = record_type(
    forecast=FORECAST,
    weighs_closing=np.bool_,  # whether it counts the closer's penalty and bonus
    first_stock=np.int64,  # its size after the deal
    refusal_gain=np.float64,  # 0, unless a refusal would close the hole
    odds=ODDS,
)


@inlined
def _best_slot(view: Record, odds: Record, card: int) -> int:
    """The slot where a card gains most. Ties go to a face-down slot, and then to the first."""
    cards, best = view.faces[view.seat], 0
    for slot in range(1, view.rules.slots):
        edge = odds.gains[slot, card] - odds.gains[best, card]
        if edge > TIE or (edge > -TIE and cards[slot] == DOWN and cards[best] != DOWN):
            best = slot
    return best


@inlined
def _gain_of_a_draw(view: Record, odds: Record, refusal_gain: float) -> float:
    gain = 0.0
    for card in range(view.rules.kinds):
        best = refusal_gain
        for slot in range(view.rules.slots):
            best = max(best, odds.gains[slot, card])
        gain += best * odds.unseen[card]
    return gain / odds.unseen_total


@compiled
def _write_forecast(view: Record, state: Record) -> None:
    """Work out what each player can expect, if the player to move closes the hole."""
    for seat in range(view.rules.players):
        write_layout_gains(state.odds, view, seat)
        gain = _gain_of_a_draw(view, state.odds, 0.0)
        write_seat(view, state.forecast, seat, expected_score(state.odds, view.rules, view.faces[seat]), gain)


@inlined
def _closing_cost(view: Record, state: Record, score: float, face_down: int) -> float:
    """It fades over the first third of a reshuffled stock, or a table of counters would wait for its last card."""
    whole = math.floor(score + 0.5)
    cost = cost_of_closing(view, state.forecast, whole, chance_unbeaten(view, state.forecast, whole, face_down))
    return cost * min(max(3 * view.stock_size / state.first_stock - 2, 0.0), 1.0) if view.reshuffled else cost


@compiled
def _wants_to_close(view: Record, state: Record) -> bool:
    """Whether it expects to be lowest, and another turn for all to cost it more than closing now."""
    _write_forecast(view, state)
    forecast, is_lowest = state.forecast, True
    own = forecast.finishes[view.seat]
    for seat in range(view.rules.players):
        is_lowest &= seat == view.seat or own < forecast.finishes[seat]
    return is_lowest and gain_denied(view, forecast) > _closing_cost(view, state, own, view.face_down[view.seat])


@compiled
def _weigh_closing(view: Record, state: Record) -> None:
    """Write the gains of a turn in which covering or turning the last face-down card would close the hole."""
    _write_forecast(view, state)
    odds, slot = state.odds, _first_face_down(view)
    write_layout_gains(odds, view, view.seat)
    for card in range(view.rules.kinds):
        cost = _closing_cost(view, state, state.forecast.finishes[view.seat] - odds.gains[slot, card], 0)
        odds.gains[slot, card] -= cost
        state.refusal_gain -= cost * odds.unseen[card] / odds.unseen_total if must_flip(view) else 0.0


@inlined
def _first_face_down(view: Record) -> int:
    slot = 0
    while view.faces[view.seat, slot] != DOWN:
        slot += 1
    return slot


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if view.phase == OPENING:
        return FLIP + _first_face_down(view)
    odds, state.refusal_gain = state.odds, 0.0
    count_unseen(odds, view)
    may_flip_out = view.rules.flip_instead and view.phase == CHOOSING and is_closing(view)
    if (may_call(view) or may_flip_out) and _wants_to_close(view, state):
        return CALL if may_call(view) else FLIP + _first_face_down(view)
    if view.phase == CALLING:
        return PASS
    if state.weighs_closing and is_closing(view):
        _weigh_closing(view, state)
    else:
        write_layout_gains(odds, view, view.seat)
    card = view.top if view.phase == CHOOSING else view.held
    slot = _best_slot(view, odds, card)
    if view.phase == CHOOSING:
        return TAKE + slot if odds.gains[slot, card] > _gain_of_a_draw(view, odds, state.refusal_gain) - TIE else DRAW
    if odds.gains[slot, card] > state.refusal_gain + TIE:
        return PLACE + slot
    return FLIP + _first_face_down(view) if must_flip(view) else REFUSE


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    state = new_record(STATE)
    write_odds(state["odds"], rulebook(rules, players))
    state["weighs_closing"] = rules.closer_has_a_stake
    state["first_stock"] = rules.packs_for(players) * sum(rules.pack) - players * rules.form.slots - 1
    prepare_forecast(state["forecast"], rules, players)
    return Bot(choose, state)
