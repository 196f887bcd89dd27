"""What every move of a turn is worth, with every card that a draw could bring.

A move leads to an *outcome*: a card goes into a slot, or the layout is KEPT, or the mover KNOCKS, or the hole STOPS
for want of a stock. Most of an outcome's inputs are the same for every card, so they are added up once.
"""

import numpy as np

from golfstat.engine.actions import CALLING, NOBODY, OPENING, seat_after
from golfstat.engine.jit.compiler import Record, bits_in, compiled, in_whole_cache_lines, inlined, int64, record_type
from golfstat.engine.jit.floats import (
    PARTIAL_SUMS,
    UNITS,
    Layer,
    as_reals,
    begin_read_out,
    finish_read_out,
    layer_of,
    reals_of,
    store_layer,
    store_reals,
    zeros,
)
from golfstat.engine.jit.simd import cards_of, greater, lanes_of, repeated, store
from golfstat.engine.open.view import has_flips, holds, is_closing, may_call
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.engine.scoring import slots_of
from golfstat.rules.games import MAX_SLOTS
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import inputs
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.expectation import KEPT, TAKEN, count_cards, write_scores_after
from golfstat.strategies.neural.open.lines import MOST_LINES_THROUGH_A_SLOT, digits_of, other_digits, state_of

KNOCKS, STOPS = KEPT + 1, KEPT + 2

# A table at which nobody dares to go out must still finish. After so many rounds for each slot, covering a card counts
# for this share of the network's scale, and for as much more in each round.
_PATIENCE, _HURRY = 3, 0.05

_EACH_KIND = np.arange(KINDS, dtype=np.uint8)

_OUTCOME = record_type(
    sums=(np.float32, UNITS),  # of the inputs that do not depend on the card
    per_stroke=(np.float32, UNITS),  # what each stroke of the mover's expected score adds to them
    # By kind of card.
    gains=(np.int32, KINDS),  # what it would gain in the lines that the move leaves alone
    inputs=(np.int32, (MOST_LINES_THROUGH_A_SLOT + 1, KINDS)),  # those that it sets to 1: its lines', and its rank's
    tops=(np.int32, KINDS),  # the pile's top card afterwards
    prospects=(np.float64, KINDS),  # the input for the mover's next draw
    # By offer.
    stakes=(np.float64, KINDS),  # the closer's
    losses=(np.float64, KINDS),  # the mover's final margin
    flip_loss=np.float64,  # the mean of those over a face-down card
    input_count=np.int64,
    twin=np.int64,  # the first slot for which the move is the same
    face_down=np.int64,
    closer=np.int64,
    is_over=np.bool_,
    is_exact=np.bool_,
    has_a_stake=np.bool_,
)

TURN = record_type(
    outcomes=(in_whole_cache_lines(_OUTCOME), STOPS + 1),
    tops=(np.float32, (KINDS, UNITS)),  # the sums of the inputs that describe each top card
    others=(np.float32, UNITS),
    learned=(np.float64, KINDS),  # by offer, what the network adds to the margin of the outcome being weighed
    partial_sums=(np.float32, (KINDS, PARTIAL_SUMS)),
    network=net.NETWORK,
    distinct=record_type(count=np.int64, slots=(np.uint8, MAX_SLOTS)),  # the slots that have no earlier twin
    others_in=(np.int64, MOST_LINES_THROUGH_A_SLOT),  # `other_digits`, of the lines through the slot being weighed
    weights=(np.float64, (STOPS + 1, KINDS)),  # a move as the chance of each outcome and offer
    offers=record_type(count=np.int64, kinds=(np.uint8, KINDS)),  # the cards that may come, and then TAKEN
    draw_loss=np.float64,
    weighed_at=np.int64,  # the view's clock
    weighed_pile=np.int64,  # its size, which a reshuffle changes
)


@compiled
def weigh_outcomes(turn: Record, view: Record) -> None:
    network = turn.network
    count_cards(network.expectation, view, DOWN)
    net.describe_others(network, view, view.seat)
    store_layer(turn.others, layers.add_up(network, network.position))
    for top in range(KINDS):
        if top < view.rules.kinds or top == DOWN:
            store_layer(turn.tops[top], net.sums_of_a_top(network, view, top))
    _list_distinct_slots(turn, view)
    _list_offers(turn.offers, network.expectation)
    write_scores_after(network.expectation, view, turn.distinct)
    for index in range(turn.distinct.count):
        _weigh_outcome(turn, view, int64(turn.distinct.slots[index]))
    for slot in range(KEPT, KEPT if view.phase == OPENING else STOPS + 1):
        if slot == KEPT or (may_call(view) if slot == KNOCKS else network.expectation.stock_size == 0):
            _weigh_outcome(turn, view, slot)


@inlined
def _list_offers(offers: Record, expectation: Record) -> None:
    count = 0
    for kind in range(KINDS):
        offers.kinds[count] = kind
        count += (kind == TAKEN) | (expectation.pool[kind] + expectation.stock[kind] > 0)
    offers.count = count


@inlined
def _list_distinct_slots(turn: Record, view: Record) -> None:
    """List the slots to weigh. Where columns score apart, like cards in like columns make the same move."""
    distinct, cards = turn.distinct, view.faces[view.seat]
    distinct.count = 0
    for slot in range(0 if view.phase == CALLING else view.rules.slots):
        twin = slot
        for index in range(distinct.count if turn.network.expectation.by_column else 0):
            other = distinct.slots[index]
            if cards[other] == cards[slot] and _column_state(turn, view, other) == _column_state(turn, view, slot):
                twin = other
        turn.outcomes[slot].twin, distinct.slots[distinct.count] = twin, slot
        distinct.count += twin == slot and holds(view, slot) and (cards[slot] == DOWN or view.phase != OPENING)


@inlined
def _column_state(turn: Record, view: Record, slot: int) -> int:
    lines = turn.network.expectation.lines
    return state_of(lines, digits_of(view.rules, view.faces[view.seat], lines.through[slot].lines[0])).number


@compiled
def _weigh_outcome(turn: Record, view: Record, slot: int) -> None:
    """Write an outcome's loss with each offer."""
    network, outcome = turn.network, turn.outcomes[slot]
    _prepare(turn, view, slot)
    _describe_each_card(turn, view, slot)
    store_reals(outcome.stakes, as_reals(repeated(0)))
    store_reals(turn.learned, as_reals(repeated(0)))
    listed = _offers_for(turn, slot)
    if outcome.has_a_stake:
        for index in listed:
            _write_stake(turn, view, slot, turn.offers.kinds[index])
    if not outcome.is_exact:
        _write_learned_margins(turn, view, slot, listed)
    scores = reals_of(network.expectation.after[min(slot, KEPT)])
    margins = net.margin_of(network, scores, scores, reals_of(outcome.stakes), view.seat == outcome.closer)
    hurry = _HURRY * network.scale * _rounds_late(view) * (view.face_down[view.seat] - outcome.face_down)
    store_reals(outcome.losses, margins + reals_of(turn.learned) - hurry)
    if view.phase == OPENING or has_flips(view):
        outcome.flip_loss = _mean_over_the_unseen(network.expectation.odds, view.rules, outcome.losses)


@inlined
def _offers_for(turn: Record, slot: int) -> range:
    """An outcome's places in the list of offers. A knock or a stop takes no card, so it has only TAKEN, the last."""
    return range(0 if slot <= KEPT else turn.offers.count - 1, turn.offers.count)


@inlined
def _mean_over_the_unseen(odds: Record, rules: Record, by_kind: Record) -> float:
    total = 0.0
    for card in range(rules.kinds):
        total += by_kind[card] * odds.unseen[card]
    return total / max(odds.unseen_total, 1)


@inlined
def _rounds_late(view: Record) -> int:
    """How long the hole has outlasted the expert's patience. Once somebody is out, there is no need to hurry."""
    rounds = view.turn // view.rules.players - _PATIENCE * view.rules.slots
    return max(rounds, 0) if view.closer == NOBODY else 0


@inlined
def _prepare(turn: Record, view: Record, slot: int) -> None:
    """Write all that an outcome's offers have in common."""
    network, rules, outcome = turn.network, view.rules, turn.outcomes[slot]
    covers = slot < KEPT and view.faces[view.seat, slot] == DOWN
    closes = slot == KNOCKS or (covers and is_closing(view) and view.phase != OPENING)
    outcome.face_down, outcome.closer = view.face_down[view.seat] - covers, view.seat if closes else view.closer
    is_last = outcome.closer != NOBODY and (not rules.final_round or seat_after(view, view.seat) == outcome.closer)
    outcome.is_over = is_last or slot == STOPS
    outcome.is_exact = slot == STOPS or net.is_exact(rules, is_last, outcome.closer)
    outcome.has_a_stake = rules.closer_has_a_stake and outcome.closer != NOBODY
    network.position.count = 0
    net.describe_race(network, view, outcome.face_down, outcome.closer, _stage(view, outcome.closer))
    net.describe_ranks(network, view)
    score = layers.row(network, inputs.PLACES + inputs.SCORE + outcome.face_down)
    lead = layers.row(network, inputs.LEAD + outcome.face_down)
    sums = layer_of(turn.others) + layers.add_up(network, network.position) + _untouched_lines(turn, view, slot)
    sums += score * net.score_input(network, 0.0) + lead * net.lead_input(network, 0.0)
    if not network.expectation.by_column and slot < KEPT and not covers:
        old = view.faces[view.seat, slot]
        network.shown[old] -= 1
        sums -= layers.row(network, net.rank_input(old, network.shown[old]))
    store_layer(outcome.sums, sums)
    store_layer(outcome.per_stroke, (score + lead) * net.score_input(network, network.par + 1.0))


@inlined
def _stage(view: Record, closer: int) -> int:
    if view.phase == OPENING:
        return inputs.OPENING_FLIPS + view.seat
    may_knock = view.rules.call_after_turn and closer == NOBODY and view.phase != CALLING
    return inputs.MAY_KNOCK if may_knock else inputs.PLAYING


@inlined
def _untouched_lines(turn: Record, view: Record, slot: int) -> Layer:
    """The sums of the lines that do not pass through this slot. Also writes what cards would gain in them."""
    network, expectation = turn.network, turn.network.expectation
    sums, gains, touched = zeros(), repeated(0), expectation.lines.through[slot].mask if slot < KEPT else 0
    for line in range(view.rules.line_count):
        if not touched >> line & 1:
            state = state_of(expectation.lines, expectation.digits[line]).number
            sums += layers.row(network, network.first_line_input + state)
            gains = greater(gains, lanes_of(expectation.lines.gains[state]))
    store(turn.outcomes[slot].gains, gains)
    return sums


@inlined
def _describe_each_card(turn: Record, view: Record, slot: int) -> None:
    """Write the inputs of an outcome that depend on the card, for every kind at once."""
    network, outcome, lines = turn.network, turn.outcomes[slot], turn.network.expectation.lines
    cards, line_count = view.faces[view.seat], lines.through[slot].count if slot < KEPT else 0
    each_kind, removals = cards_of(_EACH_KIND), repeated(0)
    for index in range(line_count):
        turn.others_in[index] = others = other_digits(lines, cards, slot, index)
        store(outcome.inputs[index], lanes_of(lines.reached[others].numbers) + network.first_line_input)
        removals = greater(removals, lanes_of(lines.reached[others].is_removed))
    old = int64(view.top if view.phase == OPENING else cards[slot])
    store(outcome.tops, old + (each_kind - old) * removals if slot < KEPT else each_kind)
    outcome.input_count = line_count
    if slot < KEPT and not network.expectation.by_column:
        for card in range(view.rules.kinds):
            outcome.inputs[line_count, card] = net.rank_input(card, _alike_elsewhere(view, slot, card))
        outcome.input_count += 1
    _write_prospects(turn, view, outcome, line_count)


@inlined
def _alike_elsewhere(view: Record, slot: int, card: int) -> int:
    return bits_in(slots_of(view.rules, view.faces[view.seat], card) & ~(1 << slot))


@inlined
def _write_prospects(turn: Record, view: Record, outcome: Record, line_count: int) -> None:
    """Write what the mover's next draw would gain, in its best line, after each kind of card."""
    expectation, gains_of_the_stock = turn.network.expectation, repeated(0)
    for drawn in range(view.rules.kinds):
        best = repeated(outcome.gains[drawn])
        for index in range(line_count):
            best = greater(best, lanes_of(expectation.lines.reached[turn.others_in[index]].gains[drawn]))
        gains_of_the_stock += best * expectation.stock[drawn]
    prospects = net.mean_gain(turn.network, as_reals(gains_of_the_stock))
    store_reals(outcome.prospects, net.prospect_input(turn.network, prospects))


@inlined
def _write_stake(turn: Record, view: Record, slot: int, offer: int) -> None:
    network, outcome = turn.network, turn.outcomes[slot]
    network.scores[view.seat] = network.expectation.after[min(slot, KEPT), offer]
    outcome.stakes[offer] = net.closers_stake(network, view, outcome.closer, outcome.face_down)


@inlined
def _write_learned_margins(turn: Record, view: Record, slot: int, listed: range) -> None:
    """Write the mover's `learned_margin` with each of the listed offers."""
    for index in listed:
        sums = _sums_after(turn, view, slot, turn.offers.kinds[index])
        begin_read_out(turn.partial_sums[index], sums, turn.network.outputs[0])
    for index in listed:
        turn.learned[turn.offers.kinds[index]] = turn.network.scale * finish_read_out(turn.partial_sums[index])


@inlined
def _sums_after(turn: Record, view: Record, slot: int, offer: int) -> Layer:
    """The hidden layer's sums for an outcome with this offer."""
    network, outcome, card = turn.network, turn.outcomes[slot], view.top if offer == TAKEN else offer
    sums, score = layer_of(outcome.sums), network.expectation.after[min(slot, KEPT), offer]
    for index in range(outcome.input_count):
        sums += layers.row(network, outcome.inputs[index, card])
    sums += layer_of(turn.tops[outcome.tops[card]]) + layer_of(outcome.per_stroke) * score
    return sums + layers.row(network, inputs.PLACES + inputs.PROSPECT) * outcome.prospects[card]


@compiled
def add_margins(turn: Record, view: Record, slot: int, offer: int, weight: float, margins: Record) -> None:
    """Add every seat's margin after one outcome and offer, times `weight`. The turn must have been weighed."""
    network, outcome, sums = turn.network, turn.outcomes[slot], _sums_after(turn, view, slot, offer)
    network.scores[view.seat] = network.expectation.after[min(slot, KEPT), offer]
    for seat in range(view.rules.players):
        learned = 0.0 if outcome.is_exact else net.learned_margin(network, view, seat, sums)
        as_it_lies = net.margin_as_it_lies(network, view, seat, outcome.closer, outcome.stakes[offer])
        margins[seat] += weight * (as_it_lies + learned)
