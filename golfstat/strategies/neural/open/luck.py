"""The luck of the cards in each hole, as the expert's network judges it.

Whenever a card is shown, its luck is the value of the position with that card, less the mean over all the cards that it
could have been. That averages to 0 whatever the network and whoever plays, so a score less its luck is a fair measure
of play, and a far steadier one.
"""

import numpy as np

from golfstat.engine.actions import DRAW, HOLDING, OPENING, OVER, SLOT_MASK
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, overwrite, record_type
from golfstat.engine.open.table import TABLE, apply
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.strategies.counting.expectation import count_unseen
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.decisions import add_weights, has_a_slot, weigh, write_margins
from golfstat.strategies.neural.open.expectation import TAKEN

LUCK = record_type(
    by_seat=net.MARGINS,  # what luck has added to each margin so far
    trial=TABLE,  # the table with another card in place of the one shown
    counts=record_type(unseen=(np.int64, KINDS), unseen_total=np.int64, unseen_mean=np.float64),
    margins=net.MARGINS,
)


@compiled
def judge_the_deal(luck: Record, turn: Record, table: Record) -> None:
    """Add the luck of the card that starts the pile."""
    view, rules = table.shown, table.shown.rules
    overwrite(luck.trial, table)
    for card in range(rules.kinds):
        if rules.pack[card]:
            luck.trial.shown.top, weight = card, (card == view.top) - rules.pack[card] / rules.pack_size
            _add_the_trial(luck, turn.network, rules.players - 1, view.phase == OPENING, weight)


@compiled
def judge_before(luck: Record, turn: Record, table: Record, action: int) -> None:
    """Add the luck of any face-down card that an action is about to turn up or discard."""
    view, slot = table.shown, action & SLOT_MASK
    if not has_a_slot(action) or view.faces[view.seat, slot] != DOWN:
        return
    _count_face_down_cards(luck.counts, view)
    for card in range(view.rules.kinds):
        overwrite(luck.trial, table)
        luck.trial.cards[view.seat, slot] = card
        if luck.counts.unseen[card] and apply(luck.trial, action):
            weight = _surprise(luck.counts, card, table.cards[view.seat, slot])
            _add_the_trial(luck, turn.network, int64(view.seat), view.phase == OPENING, weight)


@compiled
def judge_after(luck: Record, turn: Record, table: Record) -> None:
    """Add the luck of a card that was just drawn, or of those that are turned up because the hole has ended."""
    view = table.shown
    if view.phase == HOLDING:
        turn.prepared_at = -1
        add_weights(turn, view, weigh(turn, view), int64(view.held), 1.0)
        add_weights(turn, view, int64(DRAW), int64(TAKEN), -1.0)
        write_margins(turn, view, luck.margins)
        _add_margins(luck, view, 1.0)
    elif view.phase == OVER:
        overwrite(luck.trial, table)
        for seat in range(view.rules.players):
            for slot in range(view.rules.slots):
                if view.faces[seat, slot] == DOWN:
                    _turn_up(luck, turn.network, seat, slot)


@inlined
def _turn_up(luck: Record, network: Record, seat: int, slot: int) -> None:
    view, shown = luck.trial.shown, luck.trial.cards[seat, slot]
    _count_face_down_cards(luck.counts, view)
    view.face_down[seat] -= 1
    for card in range(view.rules.kinds):
        view.faces[seat, slot] = card
        if luck.counts.unseen[card]:
            _add_the_trial(luck, network, seat, view.phase == OPENING, _surprise(luck.counts, card, shown))
    view.faces[seat, slot] = shown


@inlined
def _count_face_down_cards(counts: Record, view: Record) -> None:
    """Count the cards that a face-down one may be. After a reshuffle, those in the stock are known."""
    count_unseen(counts, view)
    for card in range(view.rules.kinds):
        counts.unseen[card] -= view.known_stock[card]
        counts.unseen_total -= view.known_stock[card]


@inlined
def _surprise(counts: Record, card: int, shown: int) -> float:
    """A card's weight in the luck: 1 if it was the one shown, less its chance."""
    return (card == shown) - counts.unseen[card] / counts.unseen_total


@compiled
def _add_the_trial(luck: Record, network: Record, mover: int, is_opening: bool, weight: float) -> None:
    view = luck.trial.shown
    net.describe(network, view, mover, is_opening, int64(DOWN))
    net.write_margins_as_they_lie(network, view, luck.margins)
    if view.phase != OVER:
        sums = layers.add_up(network, network.position)
        for seat in range(view.rules.players):
            luck.margins[seat] += net.learned_margin(network, view, seat, sums)
    _add_margins(luck, view, weight)


@inlined
def _add_margins(luck: Record, view: Record, weight: float) -> None:
    for seat in range(view.rules.players):
        luck.by_seat[seat] += weight * luck.margins[seat]
