"""What a prepared outcome loses with each offer. This is the slow part of a turn, so it is done only on request."""

from golfstat.engine.actions import CALLING, OPENING
from golfstat.engine.jit.compiler import Record, bits_in, compiled, first_bit, inlined, int64
from golfstat.engine.jit.floats import (
    Layer,
    Reals,
    as_reals,
    begin_read_out,
    finish_read_outs,
    layer_of,
    read_out,
    reals_of,
    store_reals,
)
from golfstat.engine.jit.simd import greater, lanes_of, repeated
from golfstat.engine.open.view import has_flips
from golfstat.engine.rulebook import KINDS
from golfstat.engine.scoring import slots_of
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import inputs
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.expectation import KEPT, TAKEN
from golfstat.strategies.neural.open.lines import state_with
from golfstat.strategies.neural.open.turn import is_a_cover, list_outcomes, prepare_outcome


@compiled
def begin_to_weigh(turn: Record, view: Record) -> None:
    """Prepare each outcome, and weigh it with TAKEN, or with every offer if turning up a card depends on those."""
    list_outcomes(turn, view)
    for index in range(turn.outcome_count):
        slot = int64(turn.distinct.slots[index])
        prepare_outcome(turn, view, slot)
        if (view.phase == OPENING or has_flips(view)) and (slot == KEPT or is_a_cover(view, slot)):
            weigh_every_offer(turn, view, slot)
            odds, outcome = turn.network.expectation.odds, turn.outcomes[slot]
            outcome.flip_loss = _mean_over_the_unseen(odds, view.rules, outcome.losses)
        elif slot != KEPT or view.phase == CALLING:
            weigh_offer(turn, view, slot, TAKEN)


@inlined
def weigh_offer(turn: Record, view: Record, slot: int, offer: int) -> None:
    """Write a prepared outcome's loss with one offer. It adds in the same order as `weigh_every_offer`."""
    network, outcome = turn.network, turn.outcomes[slot]
    if not outcome.is_weighed:
        score, stake = network.expectation.after[min(slot, KEPT), offer], _stake(turn, view, slot, offer)
        learned = read_out(_sums_after(turn, view, slot, offer), network.outputs[0])
        outcome.losses[offer] = _loss(turn, view, slot, score, stake, learned)


@compiled
def weigh_every_offer(turn: Record, view: Record, slot: int) -> None:
    network, outcome, offers = turn.network, turn.outcomes[slot], turn.offers
    if outcome.is_weighed:
        return
    for offer in range(KINDS if outcome.has_a_stake else 0):
        outcome.stakes[offer] = _stake(turn, view, slot, offer) if offers >> offer & 1 else 0.0
    store_reals(turn.prospects, _prospects(turn, view, outcome))
    while offers and not outcome.is_exact:
        offer, offers = first_bit(offers), offers & offers - 1
        sums = _sums_given(turn, view, slot, offer, turn.prospects[_card_of(view, offer)])
        begin_read_out(turn.partial_sums[offer], sums, network.outputs[0])
    scores = reals_of(network.expectation.after[min(slot, KEPT)])
    stakes = reals_of(outcome.stakes) * outcome.has_a_stake
    store_reals(outcome.losses, _loss(turn, view, slot, scores, stakes, finish_read_outs(turn.partial_sums)))
    outcome.is_weighed = True


@compiled
def add_margins(turn: Record, view: Record, slot: int, offer: int, weight: float, margins: Record) -> None:
    """Add every seat's margin after one prepared outcome and offer, times `weight`."""
    network, outcome = turn.network, turn.outcomes[slot]
    sums, stake = _sums_after(turn, view, slot, offer), _stake(turn, view, slot, offer)
    for seat in range(view.rules.players):
        learned = 0.0 if outcome.is_exact else net.learned_margin(network, view, seat, sums)
        margins[seat] += weight * (net.margin_as_it_lies(network, view, seat, outcome.closer, stake) + learned)


@inlined
def _loss(turn: Record, view: Record, slot: int, score: Reals, stake: Reals, read: Reals) -> Reals:
    """It takes one offer's numbers, or vectors of them. For an exact outcome, `read` may be any finite number."""
    network, outcome = turn.network, turn.outcomes[slot]
    as_it_lies = net.margin_of(network, score, score, stake, view.seat == outcome.closer)
    return as_it_lies + read * (0.0 if outcome.is_exact else network.scale) - outcome.hurry


@inlined
def _stake(turn: Record, view: Record, slot: int, offer: int) -> float:
    """It also leaves the mover's score with this offer in the network."""
    network, outcome = turn.network, turn.outcomes[slot]
    network.scores[view.seat] = network.expectation.after[min(slot, KEPT), offer]
    return net.closers_stake(network, view, outcome.closer, outcome.face_down) if outcome.has_a_stake else 0.0


@inlined
def _mean_over_the_unseen(odds: Record, rules: Record, by_kind: Record) -> float:
    total = 0.0
    for card in range(rules.kinds):
        total += by_kind[card] * odds.unseen[card]
    return total / max(odds.unseen_total, 1)


@inlined
def _sums_after(turn: Record, view: Record, slot: int, offer: int) -> Layer:
    """The hidden layer's sums for an outcome with this offer."""
    return _sums_given(turn, view, slot, offer, _prospect(turn, turn.outcomes[slot], _card_of(view, offer)))


@inlined
def _sums_given(turn: Record, view: Record, slot: int, offer: int, prospect: float) -> Layer:
    network, outcome, lines = turn.network, turn.outcomes[slot], turn.network.expectation.lines
    card = _card_of(view, offer)
    sums = layer_of(outcome.sums) + layer_of(outcome.per_stroke) * network.expectation.after[min(slot, KEPT), offer]
    for index in range(outcome.line_count):
        state = state_with(lines, outcome.others_in[index], card)
        sums += layers.row(network, network.first_line_input + state.number)
        if state.is_removed:
            sums += net.sums_of_a_top(network, view, card) - net.sums_of_a_top(network, view, outcome.top)
    if slot >= KEPT:
        sums += net.sums_of_a_top(network, view, card)
    elif not network.expectation.by_column:
        alike = bits_in(slots_of(view.rules, view.faces[view.seat], card) & ~(1 << slot))
        sums += layers.row(network, net.rank_input(card, alike))
    return sums + layers.row(network, inputs.PLACES + inputs.PROSPECT) * prospect


@inlined
def _card_of(view: Record, offer: int) -> int:
    return int64(view.top) if offer == TAKEN else offer


@inlined
def _prospect(turn: Record, outcome: Record, card: int) -> float:
    """The input for what the mover's next draw would gain, in its best line, once this card is played."""
    lines, gains = turn.network.expectation.lines, lanes_of(outcome.gains)
    for index in range(outcome.line_count):
        gains = greater(gains, lanes_of(lines.gains[state_with(lines, outcome.others_in[index], card).number]))
    return net.prospect_input(turn.network, net.over_the_stock(turn.network, gains))


@inlined
def _prospects(turn: Record, view: Record, outcome: Record) -> Reals:
    """`_prospect` for every kind of card at once."""
    expectation, gains_of_the_stock = turn.network.expectation, repeated(0)
    if outcome.line_count == 0:
        return as_reals(repeated(0)) + _prospect(turn, outcome, TAKEN)
    column = expectation.lines.reached[outcome.others_in[0]]
    for drawn in range(view.rules.kinds):
        best = greater(outcome.gains[drawn], lanes_of(column.gains[drawn]))
        for index in range(1, outcome.line_count):
            best = greater(best, lanes_of(expectation.lines.reached[outcome.others_in[index]].gains[drawn]))
        gains_of_the_stock += best * expectation.stock[drawn]
    return net.prospect_input(turn.network, as_reals(gains_of_the_stock))
