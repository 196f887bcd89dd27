"""What every move of a turn is worth, with every card that a draw could bring.

A move leads to an *outcome*: a card goes into a slot, or the layout is KEPT, or the mover KNOCKS, or the hole STOPS
for want of a stock. Most of an outcome's inputs are the same for every card, so they are added up once.
"""

import numpy as np

from golfstat.engine.jit import Record, bits_in, compiled, inlined, int64, record_type
from golfstat.engine.jit.layer_ops import UNITS, Layer, layer_of, store_layer, zeros
from golfstat.engine.jit.simd import greater, lanes_of, repeated, store
from golfstat.engine.open.view import holds, is_closing, may_call
from golfstat.engine.phases import CALLING, NOBODY, OPENING, seat_after
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.engine.scoring import slots_of
from golfstat.rules.games import MAX_SLOTS
from golfstat.strategies.neural import inputs
from golfstat.strategies.neural import network as net
from golfstat.strategies.neural.expectation import KEPT, TAKEN, count_cards, write_scores_after
from golfstat.strategies.neural.lines import digits_of, state_of

KNOCKS, STOPS = KEPT + 1, KEPT + 2

# A table at which nobody dares to go out must still finish. After so many rounds for each slot, covering a card counts
# for this share of the network's scale, and for as much more in each round.
_PATIENCE, _HURRY = 3, 0.05

_OUTCOME = record_type(
    sums=(np.float32, UNITS),  # of the inputs that do not depend on the card
    per_stroke=(np.float32, UNITS),  # what each stroke of the mover's expected score adds to them
    gains=(np.int32, KINDS),  # what each kind of card would gain in the lines that the move leaves alone
    losses=(np.float64, KINDS),  # by offer, the mover's final margin
    flip_loss=np.float64,  # the mean of those over a face-down card
    twin=np.int64,  # the first slot for which the move is the same
    face_down=np.int64,
    closer=np.int64,
    is_over=np.bool_,
    is_exact=np.bool_,
    has_a_stake=np.bool_,
    padding=(np.uint8, 29),  # to whole cache lines
)

TURN = record_type(
    outcomes=(_OUTCOME, STOPS + 1),
    tops=(np.float32, (KINDS, UNITS)),  # the sums of the inputs that describe each top card
    others=(np.float32, UNITS),
    network=net.NETWORK,
    distinct=record_type(count=np.int64, slots=(np.uint8, MAX_SLOTS)),  # the slots that have no earlier twin
    weights=(np.float64, (STOPS + 1, KINDS)),  # a move as the chance of each outcome and offer
    replies=(np.int64, KINDS),  # the best action with each drawn card
    draw_loss=np.float64,
    weighed_at=np.int64,  # the view's clock
    weighed_pile=np.int64,  # its size, which a reshuffle changes
)


@compiled
def weigh_outcomes(turn: Record, view: Record) -> None:
    network = turn.network
    count_cards(network.expectation, view, DOWN)
    net.describe_others(network, view, view.seat)
    store_layer(turn.others, net.add_up(network, network.position))
    for top in range(KINDS):
        network.position.count = 0
        net.describe_top(network, view, top)
        store_layer(turn.tops[top], net.add_up(network, network.position))
    _list_distinct_slots(turn, view)
    write_scores_after(network.expectation, view, turn.distinct)
    for index in range(turn.distinct.count):
        _weigh_outcome(turn, view, int64(turn.distinct.slots[index]))
    for slot in range(KEPT, STOPS + 1):
        if slot == KEPT or (may_call(view) if slot == KNOCKS else network.expectation.stock_size == 0):
            _weigh_outcome(turn, view, slot)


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
    outcome, odds = turn.outcomes[slot], turn.network.expectation.odds
    _prepare(turn, view, slot)
    hurry = _HURRY * turn.network.scale * _rounds_late(view) * (view.face_down[view.seat] - outcome.face_down)
    outcome.flip_loss = 0.0
    for offer in range(KINDS):
        if offer == TAKEN or (odds.unseen[offer] + turn.network.expectation.stock[offer] > 0 and slot <= KEPT):
            sums, stake = sums_after(turn, view, slot, offer), stake_after(turn, view, outcome)
            outcome.losses[offer] = margin_after(turn, view, outcome, view.seat, sums, stake) - hurry
            outcome.flip_loss += 0.0 if offer == TAKEN else outcome.losses[offer] * odds.unseen[offer]
    outcome.flip_loss /= max(odds.unseen_total, 1)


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
    score = net.row(network, inputs.PLACES + inputs.SCORE + outcome.face_down)
    lead = net.row(network, inputs.LEAD + outcome.face_down)
    sums = layer_of(turn.others) + net.add_up(network, network.position) + _untouched_lines(turn, view, slot)
    sums += score * net.score_input(network, 0.0) + lead * net.lead_input(network, 0.0)
    if not network.expectation.by_column and slot < KEPT and not covers:
        old = view.faces[view.seat, slot]
        network.shown[old] -= 1
        sums -= net.row(network, net.rank_input(old, network.shown[old]))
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
            sums += net.row(network, network.first_line_input + state)
            gains = greater(gains, lanes_of(expectation.lines.gains[state]))
    store(turn.outcomes[slot].gains, gains)
    return sums


@inlined
def sums_after(turn: Record, view: Record, slot: int, offer: int) -> Layer:
    """The hidden layer's sums for an outcome with this offer. Also writes the mover's expected score."""
    network, expectation, outcome = turn.network, turn.network.expectation, turn.outcomes[slot]
    card = int64(view.top if offer == TAKEN else offer)
    sums, gains, top = layer_of(outcome.sums), lanes_of(outcome.gains), card
    if slot < KEPT:
        crossing, old = expectation.lines.through[slot], int64(view.faces[view.seat, slot])
        top = int64(view.top) if view.phase == OPENING else old
        for index in range(crossing.count):
            digits = expectation.digits[crossing.lines[index]] + (card - old) * crossing.digits[index]
            state = state_of(expectation.lines, digits)
            sums += net.row(network, network.first_line_input + state.number)
            gains = greater(gains, lanes_of(expectation.lines.gains[state.number]))
            top = card if state.is_removed else top
        if not expectation.by_column:
            sums += net.row(network, net.rank_input(card, _alike_elsewhere(view, slot, card)))
    network.scores[view.seat] = score = expectation.after[min(slot, KEPT), offer]
    prospect = net.prospect_input(network, net.prospect_of(network, gains))
    sums += layer_of(turn.tops[top]) + layer_of(outcome.per_stroke) * score
    return sums + net.row(network, inputs.PLACES + inputs.PROSPECT) * prospect


@inlined
def _alike_elsewhere(view: Record, slot: int, card: int) -> int:
    return bits_in(slots_of(view.rules, view.faces[view.seat], card) & ~(1 << slot))


@inlined
def stake_after(turn: Record, view: Record, outcome: Record) -> float:
    return net.closers_stake(turn.network, view, outcome.closer, outcome.face_down) if outcome.has_a_stake else 0.0


@inlined
def margin_after(turn: Record, view: Record, outcome: Record, seat: int, sums: Layer, stake: float) -> float:
    margin = net.margin_as_it_lies(turn.network, view, seat, outcome.closer, stake)
    return margin if outcome.is_exact else margin + net.learned_margin(turn.network, view, seat, sums)
