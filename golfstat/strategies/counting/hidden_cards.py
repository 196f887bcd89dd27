"""`counter` with hidden cards: the same expectation, and a knock when it expects to be lowest.

It uses no powers and sheds nothing.
"""

from collections.abc import Mapping

from golfstat.engine.actions import CALL, CHOOSING, DRAW, HOLDING, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.hidden.view import VIEW, holds, may_call
from golfstat.engine.jit.compiler import Record, callback, inlined, new_record
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import (
    ODDS,
    TIE,
    count_unseen,
    expected_saving,
    write_expected_gains,
    write_odds,
)

_NO_SLOT = -1


@inlined
def _expected_card(view: Record, odds: Record, card: int) -> float:
    return odds.unseen_mean if card == DOWN else view.rules.value[card]


@inlined
def _expected_hand(view: Record, odds: Record, seat: int) -> float:
    hand = 0.0
    for slot in range(view.width):
        hand += _expected_card(view, odds, view.faces[seat, slot]) * holds(view, seat, slot)
    return hand - expected_saving(odds, view.rules, view.faces[seat]) if odds.pairs else hand


@inlined
def _expects_to_be_lowest(view: Record, odds: Record) -> bool:
    own, lowest = _expected_hand(view, odds, view.seat), True
    for seat in range(view.rules.players):
        lowest &= seat == view.seat or own < _expected_hand(view, odds, seat) - TIE
    return lowest


@inlined
def _best(view: Record, odds: Record, card: int) -> tuple[float, int]:
    """The gain and the slot. Ties go to an unknown card, then to the first."""
    cards, best_gain, best = view.faces[view.seat], 0.0, _NO_SLOT
    for slot in range(view.width):
        gain = (
            odds.gains[slot, card] if odds.pairs else _expected_card(view, odds, cards[slot]) - view.rules.value[card]
        )
        edge = gain - best_gain
        if holds(view, view.seat, slot) and (
            best == _NO_SLOT or edge > TIE or (edge > -TIE and cards[slot] == DOWN != cards[best])
        ):
            best_gain, best = gain, slot
    return best_gain, best


@inlined
def _gain_of_a_draw(view: Record, odds: Record) -> float:
    gain = 0.0
    for card in range(DOWN):
        if odds.unseen[card]:
            gain += max(_best(view, odds, card)[0], 0.0) * odds.unseen[card]
    return gain / max(odds.unseen_total, 1)


@callback(VIEW, ODDS, RNG)
def choose(view: Record, odds: Record, rng: Record) -> int:
    count_unseen(odds, view)
    if may_call(view) and _expects_to_be_lowest(view, odds):
        return CALL
    if view.phase != CHOOSING and view.phase != HOLDING:
        return PASS
    if odds.pairs:
        write_expected_gains(odds, view.rules, view.faces[view.seat])
    if view.phase == HOLDING:
        gain, slot = _best(view, odds, view.held)
        return PLACE + slot if gain > TIE else REFUSE
    if view.top == DOWN:
        return DRAW
    gain, slot = _best(view, odds, view.top)
    return TAKE + slot if gain > TIE and gain > _gain_of_a_draw(view, odds) - TIE else DRAW


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    odds = new_record(ODDS)
    if rules.pairs != "none":
        write_odds(odds, rulebook(rules, players))
    return Bot(choose, odds)
