"""The expert's choice among the outcomes of a turn, and what any action is worth to every seat."""

import numpy as np

from golfstat.engine.actions import CALL, CHOOSING, DRAW, FLIP, HOLDING, OPENING, PASS, PLACE, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64
from golfstat.engine.jit.floats import Reals, as_reals, lesser, reals_of
from golfstat.engine.jit.simd import lanes_of
from golfstat.engine.jit.vectors import summed
from golfstat.engine.open.view import may_call, may_flip, must_flip
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.strategies.neural.open.expectation import KEPT, TAKEN
from golfstat.strategies.neural.open.offers import add_margins, begin_to_weigh, weigh_every_offer, weigh_offer
from golfstat.strategies.neural.open.turn import KNOCKS, STOPS, is_a_cover


@inlined
def _prepare(turn: Record, view: Record) -> None:
    """Prepare the turn of the player to move, unless that was done before they drew."""
    if not (view.phase == HOLDING and turn.prepared_at == view.clock and turn.prepared_pile == view.buried_size):
        begin_to_weigh(turn, view)
        turn.prepared_at, turn.prepared_pile = view.clock, view.buried_size


@inlined
def _reply_outcome(turn: Record, index: int) -> int:
    """The outcomes of a drawn card are KEPT, and then each distinct slot."""
    return int64(turn.distinct.slots[index - 1]) if index else KEPT


@compiled
def weigh(turn: Record, view: Record) -> int:
    """Weigh every move with every card, as a judge or a learner must. Returns the best action."""
    best = best_action(turn, view)
    if view.phase == CHOOSING or view.phase == HOLDING:
        for index in range(turn.distinct.count + 1):
            weigh_every_offer(turn, view, _reply_outcome(turn, index))
    return best


@inlined
def _flip_needs_the_discard(turn: Record, view: Record, slot: int) -> bool:
    """Whether a flip's worth must allow for the card that stays on the pile.

    Turning a card up is weighed as placing any unseen card there, but that would discard an unknown one.
    """
    return view.phase != OPENING and turn.outcomes[slot].is_over == turn.outcomes[KEPT].is_over


@inlined
def _flip_loss(turn: Record, view: Record, slot: int, offer: int) -> float:
    kept = turn.outcomes[KEPT]
    discard = kept.losses[offer] - kept.flip_loss if _flip_needs_the_discard(turn, view, slot) else 0.0
    return turn.outcomes[slot].flip_loss + discard


@inlined
def _best_with(turn: Record, view: Record, offer: int, verb: int, may_keep: bool, flips: bool) -> tuple[int, float]:
    """The best action with an offer, and its loss: placing it by this verb, refusing it, or turning up a card."""
    best, least = REFUSE, turn.outcomes[KEPT].losses[offer] if may_keep else np.inf
    for index in range(turn.distinct.count):
        slot = turn.distinct.slots[index]
        loss = turn.outcomes[slot].losses[offer]
        best, least = (verb + slot, loss) if loss < least else (best, least)
        if flips and view.faces[view.seat, slot] == DOWN and _flip_loss(turn, view, slot, offer) < least:
            best, least = FLIP + slot, _flip_loss(turn, view, slot, offer)
    return best, least


@inlined
def best_without_a_draw(turn: Record, view: Record) -> tuple[int, float]:
    return _best_with(turn, view, TAKEN, TAKE, False, view.rules.flip_instead)


@inlined
def best_reply(turn: Record, view: Record, card: int) -> tuple[int, float]:
    """The best action with a drawn card, and its loss."""
    return _best_with(turn, view, card, PLACE, not must_flip(view), may_flip(view))


@inlined
def _replies_in(turn: Record, view: Record, slot: int) -> Reals:
    """By drawn card, the least loss of the replies that lead to this outcome."""
    weigh_every_offer(turn, view, slot)
    losses, kept = reals_of(turn.outcomes[slot].losses), turn.outcomes[KEPT]
    if not (may_flip(view) and is_a_cover(view, slot)):
        return losses
    discards = (reals_of(kept.losses) - kept.flip_loss) * _flip_needs_the_discard(turn, view, slot)
    return lesser(losses, discards + turn.outcomes[slot].flip_loss)


@compiled
def _draw_loss(turn: Record, view: Record, likely_slot: int, enough: float) -> float:
    """The loss to expect of a draw. Each further reply can only lower it, so it stops once that is low `enough`."""
    expectation = turn.network.expectation
    if expectation.stock_size == 0:
        return turn.outcomes[STOPS].losses[TAKEN]
    chances = as_reals(lanes_of(expectation.stock)) * expectation.draw_chance
    least = _replies_in(turn, view, likely_slot)
    for index in range(must_flip(view), 1 + turn.distinct.count):
        if summed(least * chances) <= enough:
            break
        least = lesser(least, _replies_in(turn, view, _reply_outcome(turn, index)))
    return summed(least * chances)


@compiled
def best_action(turn: Record, view: Record) -> int:
    """It weighs no more than it needs to."""
    _prepare(turn, view)
    if view.phase == HOLDING:
        for index in range(turn.distinct.count + 1):
            weigh_offer(turn, view, _reply_outcome(turn, index), int64(view.held))
        reply, _ = best_reply(turn, view, int64(view.held))
        return reply
    if view.phase == OPENING:
        best = turn.distinct.slots[0]
        for index in range(1, turn.distinct.count):
            slot = turn.distinct.slots[index]
            best = slot if turn.outcomes[slot].flip_loss < turn.outcomes[best].flip_loss else best
        return FLIP + best
    best, least = PASS, turn.outcomes[KEPT].losses[TAKEN]
    knock = turn.outcomes[KNOCKS].losses[TAKEN] if may_call(view) else np.inf
    if view.phase == CHOOSING:
        best, least = best_without_a_draw(turn, view)
        if _draw_loss(turn, view, best & SLOT_MASK, min(least, knock)) <= min(least, knock):
            return DRAW
    return CALL if knock < least else best


@inlined
def has_a_slot(action: int) -> bool:
    return FLIP <= action < DRAW or PLACE <= action < REFUSE


@inlined
def _outcome_of(turn: Record, action: int) -> int:
    if has_a_slot(action):
        return turn.outcomes[action & SLOT_MASK].twin
    return KNOCKS if action == CALL else STOPS if action == DRAW else KEPT


@compiled
def loss_of(turn: Record, view: Record, action: int) -> float:
    """The margin that the mover can expect after a legal action. The turn must have been weighed."""
    offer, slot = view.held if view.phase == HOLDING else TAKEN, _outcome_of(turn, action)
    if action == DRAW:
        return _draw_loss(turn, view, int64(turn.distinct.slots[0]), -np.inf)
    return _flip_loss(turn, view, slot, offer) if action & ~SLOT_MASK == FLIP else turn.outcomes[slot].losses[offer]


@compiled
def add_weights(turn: Record, view: Record, action: int, offer: int, weight: float) -> None:
    """Add to `weights` the chances of the outcomes that an action leads to, times `weight`."""
    expectation = turn.network.expectation
    if action != DRAW or expectation.stock_size == 0:
        _add_outcomes(turn, view, action, offer, weight)
        return
    for card in range(view.rules.kinds):
        if expectation.stock[card]:
            reply, _ = best_reply(turn, view, card)
            _add_outcomes(turn, view, reply, card, weight * expectation.stock[card] * expectation.draw_chance)


@compiled
def _add_outcomes(turn: Record, view: Record, action: int, offer: int, weight: float) -> None:
    odds, slot = turn.network.expectation.odds, _outcome_of(turn, action)
    if action & ~SLOT_MASK != FLIP:
        turn.weights[slot, offer] += weight
        return
    discards = _flip_needs_the_discard(turn, view, slot)
    turn.weights[KEPT, offer] += weight * discards
    for card in range(view.rules.kinds):
        share = weight * odds.unseen[card] / odds.unseen_total
        turn.weights[slot, card] += share
        turn.weights[KEPT, card] -= share * discards


@compiled
def write_margins(turn: Record, view: Record, margins: Record) -> None:
    """Every seat's margin, summed over the outcomes by their `weights`, which it clears."""
    for seat in range(view.rules.players):
        margins[seat] = 0.0
    for index in range(turn.outcome_count):
        _add_margins(turn, view, int64(turn.distinct.slots[index]), margins)


@compiled
def _add_margins(turn: Record, view: Record, slot: int, margins: Record) -> None:
    for offer in range(KINDS):
        weight, turn.weights[slot, offer] = turn.weights[slot, offer], 0.0
        if weight:
            add_margins(turn, view, slot, offer, weight, margins)
