"""The outcomes of a turn: a card goes into a slot, or the layout is KEPT, or the mover KNOCKS, or the hole STOPS.

Most of an outcome's inputs are the same whatever card comes, so they are added up here once. `offers` adds the rest.
"""

import numpy as np

from golfstat.engine.actions import CALLING, NOBODY, OPENING, seat_after
from golfstat.engine.jit.compiler import Record, compiled, first_bit, in_whole_cache_lines, inlined, record_type
from golfstat.engine.jit.floats import PARTIAL_SUMS, UNITS, Layer, layer_of, store_layer
from golfstat.engine.jit.simd import greater, lanes_of, repeated, same, store
from golfstat.engine.open.view import holds, is_closing, may_call
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import inputs
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.expectation import KEPT, TAKEN, count_cards, write_scores_after
from golfstat.strategies.neural.open.lines import MOST_LINES_THROUGH_A_SLOT, digits_of, other_digits, state_of

KNOCKS, STOPS = KEPT + 1, KEPT + 2

# A table at which nobody dares to go out must still finish. After so many rounds for each slot, covering a card counts
# for this share of the network's scale, and for as much more in each round.
_PATIENCE, _HURRY = 3, 0.05

_EVERY_KIND = (1 << KINDS) - 1  # as bits

_OUTCOME = record_type(
    sums=(np.float32, UNITS),  # of the inputs that do not depend on the card
    per_stroke=(np.float32, UNITS),  # what each stroke of the mover's expected score adds to them
    gains=(np.int32, KINDS),  # what each kind of card would gain in the lines that the move leaves alone
    # By offer.
    stakes=(np.float64, KINDS),  # the closer's
    losses=(np.float64, KINDS),  # the mover's final margin
    flip_loss=np.float64,  # the mean of those over a face-down card
    hurry=np.float64,  # what is taken off each of them
    others_in=(np.int64, MOST_LINES_THROUGH_A_SLOT),  # `other_digits`, of the lines through its slot
    line_count=np.int64,
    top=np.int64,  # the pile's top card afterwards, unless the move removes a column
    twin=np.int64,  # the first slot for which the move is the same
    face_down=np.int64,
    closer=np.int64,
    is_over=np.bool_,
    is_exact=np.bool_,
    has_a_stake=np.bool_,
    is_weighed=np.bool_,  # with every offer
)

TURN = record_type(
    outcomes=(in_whole_cache_lines(_OUTCOME), STOPS + 1),
    others=(np.float32, UNITS),  # the sums for the other players, and for the mover's layout as it lies
    partial_sums=(np.float32, (KINDS, PARTIAL_SUMS)),
    prospects=(np.float64, KINDS),
    looks=(np.int32, KINDS),  # by slot, a number that is the same for slots that make the same move
    network=net.NETWORK,
    # The `count` slots that have no earlier twin. The turn's other outcomes follow them, KEPT first.
    distinct=record_type(count=np.int64, slots=(np.uint8, STOPS + 1)),
    outcome_count=np.int64,
    weights=(np.float64, (STOPS + 1, KINDS)),  # a move as the chance of each outcome and offer
    offers=np.int64,  # a bit for each card that may come, and for TAKEN
    prepared_at=np.int64,  # the view's clock
    prepared_pile=np.int64,  # its size, which a reshuffle changes
)


@compiled
def list_outcomes(turn: Record, view: Record) -> None:
    """List the turn's outcomes, and write what they have in common."""
    network, expectation = turn.network, turn.network.expectation
    count_cards(expectation, view, DOWN)
    net.describe_others(network, view, view.seat)
    net.describe_ranks(network, view)
    _list_distinct_slots(turn, view)
    turn.offers = ~same(lanes_of(expectation.pool) + lanes_of(expectation.stock), 0) & _EVERY_KIND | 1 << TAKEN
    write_scores_after(expectation, view, turn.distinct)
    sums = layers.add_up(network, network.position)
    for line in range(view.rules.line_count):
        sums += _row_of_a_line(network, line)
    store_layer(turn.others, sums)
    turn.outcome_count = turn.distinct.count
    for slot in range(KEPT, KEPT if view.phase == OPENING else STOPS + 1):
        turn.distinct.slots[turn.outcome_count] = slot
        turn.outcome_count += slot == KEPT or (may_call(view) if slot == KNOCKS else expectation.stock_size == 0)


@inlined
def prepare_outcome(turn: Record, view: Record, slot: int) -> None:
    _describe_the_race(turn, view, slot)
    _add_up_the_inputs(turn, view, slot)


@inlined
def _list_distinct_slots(turn: Record, view: Record) -> None:
    """List the slots to weigh. Where columns score apart, like cards in like columns make the same move."""
    distinct, cards, count = turn.distinct, view.faces[view.seat], 0
    for slot in range(view.rules.slots):
        look = _column_state(turn, view, slot) * KINDS + cards[slot]
        turn.looks[slot] = look if turn.network.expectation.by_column else slot
    for slot in range(0 if view.phase == CALLING else view.rules.slots):
        twin = first_bit(same(lanes_of(turn.looks), turn.looks[slot]))
        turn.outcomes[slot].twin, distinct.slots[count] = twin, slot
        count += (twin == slot) & holds(view, slot) & ((cards[slot] == DOWN) | (view.phase != OPENING))
    distinct.count = count


@inlined
def _column_state(turn: Record, view: Record, slot: int) -> int:
    lines = turn.network.expectation.lines
    return state_of(lines, digits_of(view.rules, view.faces[view.seat], lines.through[slot].lines[0])).number


@inlined
def is_a_cover(view: Record, slot: int) -> bool:
    return slot < KEPT and view.faces[view.seat, slot] == DOWN


@inlined
def _describe_the_race(turn: Record, view: Record, slot: int) -> None:
    rules, outcome = view.rules, turn.outcomes[slot]
    covers = is_a_cover(view, slot)
    closes = (slot == KNOCKS) | (covers & (is_closing(view) and view.phase != OPENING))
    outcome.face_down, outcome.closer = view.face_down[view.seat] - covers, view.seat if closes else view.closer
    is_last = outcome.closer != NOBODY and (not rules.final_round or seat_after(view, view.seat) == outcome.closer)
    outcome.is_over = is_last or slot == STOPS
    outcome.is_exact = slot == STOPS or net.is_exact(rules, is_last, outcome.closer)
    outcome.has_a_stake = rules.closer_has_a_stake and outcome.closer != NOBODY
    outcome.hurry, outcome.is_weighed = _HURRY * turn.network.scale * _rounds_late(view) * covers, False


@inlined
def _rounds_late(view: Record) -> int:
    """How long the hole has outlasted the expert's patience. Once somebody is out, there is no need to hurry."""
    turns = view.turn - _PATIENCE * view.rules.slots * view.rules.players
    return turns // view.rules.players if turns > 0 and view.closer == NOBODY else 0


@inlined
def _add_up_the_inputs(turn: Record, view: Record, slot: int) -> None:
    """Write all that an outcome's offers have in common."""
    network, outcome, cards = turn.network, turn.outcomes[slot], view.faces[view.seat]
    lines, stage = network.expectation.lines, _stage(view, outcome.closer)
    score = layers.row(network, inputs.PLACES + inputs.SCORE + outcome.face_down)
    lead = layers.row(network, inputs.LEAD + outcome.face_down)
    sums = score * net.score_input(network, 0.0) + lead * net.lead_input(network, 0.0) + layer_of(turn.others)
    sums += net.sums_of_the_race(network, view, outcome.face_down, outcome.closer, stage)
    outcome.line_count = lines.through[slot].count if slot < KEPT else 0
    for index in range(outcome.line_count):
        outcome.others_in[index] = other_digits(lines, cards, slot, index)
        sums -= _row_of_a_line(network, lines.through[slot].lines[index])
    _write_the_other_gains(turn, view, slot)
    if slot < KEPT:
        outcome.top = view.top if view.phase == OPENING else cards[slot]
        sums += net.sums_of_a_top(network, view, outcome.top)
        if not network.expectation.by_column and cards[slot] != DOWN:
            sums -= layers.row(network, net.rank_input(cards[slot], network.shown[cards[slot]] - 1))
    store_layer(outcome.sums, sums)
    store_layer(outcome.per_stroke, (score + lead) * net.score_input(network, network.par + 1.0))


@inlined
def _stage(view: Record, closer: int) -> int:
    if view.phase == OPENING:
        return inputs.OPENING_FLIPS + view.seat
    may_knock = view.rules.call_after_turn and closer == NOBODY and view.phase != CALLING
    return inputs.MAY_KNOCK if may_knock else inputs.PLAYING


@inlined
def _row_of_a_line(network: Record, line: int) -> Layer:
    """The input for one of the mover's lines, as it lies."""
    state = state_of(network.expectation.lines, network.expectation.digits[line])
    return layers.row(network, network.first_line_input + state.number)


@inlined
def _write_the_other_gains(turn: Record, view: Record, slot: int) -> None:
    """Write what cards would gain in the lines that do not pass through this slot."""
    expectation, gains = turn.network.expectation, repeated(0)
    touched = expectation.lines.through[slot].mask if slot < KEPT else 0
    for line in range(view.rules.line_count):
        state = state_of(expectation.lines, expectation.digits[line]).number
        gains = greater(gains, lanes_of(expectation.lines.gains[state]) & (touched >> line & 1) - 1)
    store(turn.outcomes[slot].gains, gains)
