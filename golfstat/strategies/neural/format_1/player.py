"""A player of format 1 tries every card in every slot, and picks the position that its network likes best."""

import numpy as np

from golfstat.engine.actions import CALLING, CHOOSING, DRAW, FLIP, NOBODY, OPENING, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.jit.compiler import Record, callback, compiled, inlined, new_record, record_type
from golfstat.engine.jit.floats import UNITS, layer_of, read_out, store_layer
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, may_flip, must_flip
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, KINDS, closer_has_a_stake, rulebook
from golfstat.rules.games import MAX_SLOTS
from golfstat.strategies.counting.expectation import ODDS, count_unseen, write_layout_gains, write_odds
from golfstat.strategies.neural.format_1 import network as net
from golfstat.strategies.neural.weights import TrainedPlayer

# Two experts can pass the pile's cards back and forth for ever. After this many rounds it only draws.
_STALLED = 25

STATE = record_type(
    sums=(np.float32, UNITS),  # of the position as it stands, less the pile's top
    network=net.NETWORK,
    odds=ODDS,
    position=net.POSITION,
    closing_matters=np.bool_,  # whether the closer has a penalty or a bonus at stake
    # The strokes to expect to lose, less a constant.
    placing=(np.float64, (MAX_SLOTS, KINDS)),
    refusing=(np.float64, KINDS),
    refusal=(np.int64, KINDS),
    weighed_at=np.int64,
)


@inlined
def _weigh_slot(view: Record, state: Record, slot: int, scale: float) -> None:
    rules, network, cards = view.rules, state.network, view.faces[view.seat]
    old, shift = cards[slot], net.DIGIT_BITS * (slot // rules.columns)
    digits, face_down = net.column_digits(rules, cards, slot % rules.columns), view.face_down[view.seat]
    sums = layer_of(state.sums) - net.row(network, net.column_input(network, 0, digits))
    if old == DOWN:
        sums -= net.row(network, net.count_input(network, 0, face_down))
        sums += net.row(network, net.count_input(network, 0, face_down - 1))
    if old == DOWN and face_down == 1 and view.closer == NOBODY:
        sums -= net.row(network, net.CLOSER + NOBODY)
        sums += net.row(network, net.CLOSER)
    own_columns = net.first_column_input(network, 0)
    for card in range(rules.kinds):
        column = net.row(network, own_columns + network.column_state[digits + (card - old << shift)])
        trained = read_out(sums + column + net.row(network, net.TOP + old), network.outputs[0])
        state.placing[slot, card] = scale * trained - state.odds.gains[slot, card]


@inlined
def _mean(view: Record, odds: Record, by_card: Record) -> float:
    total = 0.0
    for card in range(view.rules.kinds):
        total += by_card[card] * odds.unseen[card]
    return total / odds.unseen_total


@compiled
def _weigh_flips(view: Record, state: Record) -> None:
    """Value the moves that refuse a card and turn one up.

    Turning a card up is like placing any card there, but the discard is the refused card.
    """
    best, best_loss = 0, np.inf
    for slot in range(view.rules.slots):
        loss = _mean(view, state.odds, state.placing[slot])
        if view.faces[view.seat, slot] == DOWN and loss < best_loss:
            best, best_loss = slot, loss
    change = best_loss - _mean(view, state.odds, state.refusing)
    if change < 0 or must_flip(view):
        for card in range(view.rules.kinds):
            state.refusing[card], state.refusal[card] = state.refusing[card] + change, FLIP + best


@inlined
def _weigh_turn(view: Record, state: Record) -> None:
    network = state.network
    count_unseen(state.odds, view)
    write_layout_gains(state.odds, view, view.seat)
    net.describe(state.position, network, view, state.odds, view.seat, view.top)
    store_layer(state.sums, net.add_up(network, state.position) - net.row(network, net.TOP + view.top))
    # On the hole's very last turn the expected score is exact, so the network is not used.
    is_last = net.place_of(view, view.closer, view.seat) == 1 and view.closer != NOBODY and not state.closing_matters
    scale = 0.0 if is_last else net.SCALE
    for slot in range(view.rules.slots):
        _weigh_slot(view, state, slot, scale)
    for card in range(view.rules.kinds):
        sums = layer_of(state.sums) + net.row(network, net.TOP + card)
        state.refusing[card] = scale * read_out(sums, network.outputs[0])
        state.refusal[card] = REFUSE
    if may_flip(view):
        _weigh_flips(view, state)
    state.weighed_at = view.clock


@inlined
def _best_slot(view: Record, state: Record, card: int) -> int:
    best = 0
    for slot in range(1, view.rules.slots):
        best = slot if state.placing[slot, card] < state.placing[best, card] else best
    return best


@inlined
def _loss_from_a_draw(view: Record, state: Record) -> float:
    total = 0.0
    for card in range(view.rules.kinds):
        least = state.refusing[card]
        for slot in range(view.rules.slots):
            least = min(least, state.placing[slot, card])
        total += least * state.odds.unseen[card]
    return total / state.odds.unseen_total


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    if view.phase == OPENING:
        return FLIP + view.rules.slots - view.face_down[view.seat]
    if view.phase == CALLING:
        return PASS
    if view.phase == CHOOSING or state.weighed_at != view.clock:
        _weigh_turn(view, state)
    card = view.top if view.phase == CHOOSING else view.held
    slot = _best_slot(view, state, card)
    if view.phase == CHOOSING:
        stalled = view.turn >= _STALLED * view.rules.players
        return TAKE + slot if state.placing[slot, card] < _loss_from_a_draw(view, state) and not stalled else DRAW
    return PLACE + slot if state.placing[slot, card] < state.refusing[card] else state.refusal[card]


def bot_of(trained: TrainedPlayer) -> Bot:
    state, book = new_record(STATE), rulebook(trained.rules, trained.players)
    write_odds(state["odds"], book)
    net.write_network(state["network"], book["rows"], book["kinds"], book["slots"])
    state["network"]["inputs"][: len(trained.inputs)] = trained.inputs
    state["network"]["outputs"][: trained.players] = trained.outputs
    state["closing_matters"] = closer_has_a_stake(book)
    state["weighed_at"] = -1
    return Bot(choose, state)
