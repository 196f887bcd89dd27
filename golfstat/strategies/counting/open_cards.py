"""`counter`: the fixed baseline for strength. Its play under the rules of earlier releases must never change."""

from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import CALL, DRAW, FLIP, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.jit import Record, callback, compiled, inlined, new_record
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, may_call, must_flip
from golfstat.engine.phases import CALLING, CHOOSING, OPENING
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import (
    ODDS,
    TIE,
    count_unseen,
    expected_score,
    write_expected_gains,
    write_odds,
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
def _gain_of_a_draw(view: Record, odds: Record) -> float:
    gain = 0.0
    for card in range(view.rules.kinds):
        best = 0.0
        for slot in range(view.rules.slots):
            best = max(best, odds.gains[slot, card])
        gain += best * odds.unseen[card]
    return gain / odds.unseen_total


@compiled
def _should_knock(view: Record, odds: Record) -> bool:
    """Whether it expects to be lowest, and to gain less from another turn than the others would on average."""
    rules, own, own_gain, lowest_other, others_gain = view.rules, 0.0, 0.0, np.inf, 0.0
    for seat in range(rules.players):
        write_expected_gains(odds, rules, view.faces[seat])
        score, gain = expected_score(odds, rules, view.faces[seat]), _gain_of_a_draw(view, odds)
        if seat == view.seat:
            own, own_gain = score, gain
        else:
            lowest_other = min(lowest_other, score - gain * rules.final_round)
            others_gain += gain / (rules.players - 1)
    return own < lowest_other and own_gain < others_gain


@inlined
def _first_flip(view: Record) -> int:
    slot = 0
    while view.faces[view.seat, slot] != DOWN:
        slot += 1
    return FLIP + slot


@callback(VIEW, ODDS, RNG)
def choose(view: Record, odds: Record, rng: Record) -> int:
    if view.phase == OPENING:
        return _first_flip(view)
    count_unseen(odds, view)
    if may_call(view) and _should_knock(view, odds):
        return CALL
    if view.phase == CALLING:
        return PASS
    write_expected_gains(odds, view.rules, view.faces[view.seat])
    card = view.top if view.phase == CHOOSING else view.held
    slot = _best_slot(view, odds, card)
    if view.phase == CHOOSING:
        return TAKE + slot if odds.gains[slot, card] > _gain_of_a_draw(view, odds) - TIE else DRAW
    if odds.gains[slot, card] > TIE:
        return PLACE + slot
    return _first_flip(view) if must_flip(view) else REFUSE


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    odds = new_record(ODDS)
    write_odds(odds, rulebook(rules, players))
    return Bot(choose, odds)
