"""The expert's judgement of a position with hidden cards: its final margin over the others' mean, in strokes.

It is the margin to expect of the hands as it believes them to lie, plus what the network has learned to add.
"""

import math

import numpy as np

from golfstat.engine.actions import CHOOSING, NOBODY, seat_after
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, record_type
from golfstat.engine.jit.floats import UNITS, layer_of, read_out, store_layer
from golfstat.engine.jit.simd import EVERY_LANE
from golfstat.engine.rulebook import DOWN, NO_SHEDDING, OFF, SNAPPING
from golfstat.engine.scoring import cancelled_slots, closer_score, face_value, score_without
from golfstat.rules.games import MAX_HIDDEN_PLAYERS
from golfstat.strategies.neural.hidden import inputs
from golfstat.strategies.neural.hidden.beliefs import HAND
from golfstat.strategies.neural.layers import POSITION, add_the_rest, add_up, set_input
from golfstat.strategies.neural.weights import TrainedPlayer

_SURPRISE = 0.5  # the variance that is added to any gap, so that no chance is quite certain

_OUTLOOK = record_type(
    score=np.float64,
    worst=np.float64,  # the value of its highest card
    finish=np.float64,  # the score after any last turn, and the variance of that
    variance=np.float64,
)

NETWORK = record_type(
    inputs=(np.float32, (inputs.input_count(MAX_HIDDEN_PLAYERS), UNITS)),
    outputs=(np.float32, (inputs.OUTPUTS, UNITS)),
    others_sums=(np.float32, UNITS),  # of the inputs that `describe_others` wrote
    others_count=np.int64,
    # Fixed by the table.
    scale=np.float64,  # the strokes that 1 stands for in an output
    per_stroke=np.float64,  # and what a stroke is in an input
    per_opponent=np.float64,
    deck_mean=np.float64,
    lowest_value=np.float64,
    per_level=np.float64,
    prospects=(np.float64, inputs.LEVELS),  # what a draw is expected to save, by the level of the highest card
    has_pairs=np.bool_,
    # The position being judged.
    hands=(HAND, MAX_HIDDEN_PLAYERS),
    top=np.int64,  # DOWN for a discard that the player had not seen
    top_value=np.float64,
    closer=np.int64,
    stage=np.int64,
    # What describing it gives.
    position=POSITION,
    outlooks=(_OUTLOOK, MAX_HIDDEN_PLAYERS),
    spied_ranks=np.int64,  # a bit for each rank that an opponent is known to hold
    as_it_lies=np.float64,
)


def write_network(network: Record, rules: Record, trained: TrainedPlayer) -> None:
    network["inputs"][: len(trained.inputs)], network["outputs"] = trained.inputs, trained.outputs
    deck = trained.rules.pack_values
    mean, lowest = sum(deck) / len(deck), min(deck)
    deviation = math.sqrt(max(sum(value**2 for value in deck) / len(deck) - mean**2, 1.0))
    network["scale"] = 1.5 * deviation + (abs(rules["closer_penalty"]) + abs(rules["closer_bonus"])) / 8
    network["per_stroke"], network["per_opponent"] = 1 / deviation, 1 / (trained.players - 1)
    network["deck_mean"], network["lowest_value"] = mean, lowest
    network["per_level"] = per_level = (inputs.LEVELS - 1) / max(max(deck) - lowest, inputs.LEVELS - 1)
    highest_cards = (round(lowest + level / per_level) for level in range(inputs.LEVELS))
    network["prospects"] = [sum(max(card - value, 0) for value in deck) / len(deck) for card in highest_cards]
    network["has_pairs"] = trained.rules.pairs != "none"


@inlined
def _level_of(network: Record, value: float) -> int:
    return min(max(int((value - network.lowest_value) * network.per_level + 0.5), 0), inputs.LEVELS - 1)


@inlined
def _steps(view: Record, seat: int, to: int) -> int:
    return int64(to) - int64(seat) + view.rules.players * (to < seat)


@inlined
def _first_input(view: Record, seat: int) -> int:
    return inputs.PLACES + _steps(view, view.seat, seat) * inputs.PLACE_SIZE


@inlined
def _has_a_last_turn(network: Record, view: Record, seat: int) -> bool:
    """Before a call, the others are judged as if the player were about to make it."""
    if network.closer == NOBODY:
        return seat != view.seat and network.stage != inputs.STOPPED
    until = _steps(view, view.mover, network.closer) or view.rules.players
    return 0 < _steps(view, view.mover, seat) < until and network.stage != inputs.STOPPED


@inlined
def _describe_hand(network: Record, view: Record, seat: int) -> int:
    """Write a seat's outlook, and the inputs that every place has. Returns the slots whose cards count."""
    hand, outlook, first = network.hands[seat], network.outlooks[seat], _first_input(view, seat)
    size, unknown, score, variance, worst, counted = 0, 0, 0.0, 0.0, network.lowest_value, hand.filled
    if network.has_pairs:
        cancelled = cancelled_slots(view.rules, hand.kinds)
        score += score_without(view.rules, hand.kinds, cancelled) - face_value(view.rules, hand.kinds, EVERY_LANE)
        counted &= ~cancelled
    for slot in range(view.width):
        held = hand.filled >> slot & 1
        size, unknown = size + held, unknown + (held & ~(hand.seen_by[slot] >> seat))
        score, variance = score + hand.values[slot] * held, variance + hand.variances[slot] * held
        worst = max(worst, hand.values[slot] if counted >> slot & 1 else worst)
    prospect = network.prospects[_level_of(network, worst)] * _has_a_last_turn(network, view, seat)
    outlook.score, outlook.worst = score, worst
    outlook.finish, outlook.variance = score - prospect, variance + prospect * prospect
    set_input(network, first + inputs.SIZE + min(size, inputs.SIZES - 1), 1.0)
    set_input(network, first + inputs.UNKNOWN + min(unknown, inputs.UNKNOWNS - 1), 1.0)
    set_input(network, first + inputs.SCORE, (score - 2 * network.deck_mean) * network.per_stroke * 0.5)
    set_input(network, first + inputs.SPREAD, math.sqrt(variance) * network.per_stroke - 1)
    set_input(network, first + inputs.WORST, (worst - network.deck_mean) * network.per_stroke)
    return counted


@inlined
def _describe_opponent(network: Record, view: Record, seat: int) -> None:
    hand, best, spied = network.hands[seat], network.deck_mean, 0
    _describe_hand(network, view, seat)
    for slot in range(view.width):
        if hand.filled >> slot & 1:
            best, spied = min(best, hand.values[slot]), spied + (hand.seen_by[slot] >> view.seat & 1)
            network.spied_ranks |= 1 << view.rules.rank[hand.kinds[slot]]
    set_input(network, _first_input(view, seat) + inputs.BEST, (best - network.deck_mean) * network.per_stroke + 1)
    set_input(network, _first_input(view, seat) + inputs.SPIED, 0.5 * spied)


@inlined
def draws_left(view: Record) -> int:
    may_reshuffle = view.rules.reshuffles and (view.rules.reshuffles_again or not view.reshuffled)
    return int64(view.stock_size) + int64(view.buried_size) * may_reshuffle


@compiled
def describe_others(network: Record, view: Record) -> None:
    """Start a position with the inputs that depend on neither the player's own hand nor the pile."""
    network.position.count = network.spied_ranks = 0
    for seat in range(view.rules.players):
        if seat != view.seat:
            _describe_opponent(network, view, seat)
    draws = max(draws_left(view) - (view.phase == CHOOSING), 0)  # a move must look the same before its draw and after
    closer = MAX_HIDDEN_PLAYERS if network.closer == NOBODY else _steps(view, view.seat, network.closer)
    set_input(network, inputs.STAGE + network.stage, 1.0)
    set_input(network, inputs.CLOSER + closer, 1.0)
    set_input(network, inputs.MOVER + _steps(view, view.seat, view.mover), 1.0)
    set_input(network, inputs.AGE + min(int64(view.turns[view.seat]), inputs.AGES - 1), 1.0)
    set_input(network, inputs.STOCK + min(draws // view.rules.players, inputs.ROUNDS_LEFT - 1), 1.0)
    store_layer(network.others_sums, add_up(network, network.position))
    network.others_count = network.position.count


@inlined
def _describe_own_hand(network: Record, view: Record) -> None:
    hand, rank = network.hands[view.seat], view.rules.rank
    counted, ranks, twins, exposed, seen, snap = _describe_hand(network, view, int64(view.seat)), 0, 0.0, 0.0, 0, 0.0
    for slot in range(view.width):
        if counted >> slot & hand.seen_by[slot] >> view.seat & 1:
            value, bit = hand.values[slot], 1 << rank[hand.kinds[slot]] & ~(1 << DOWN)
            is_seen = hand.seen_by[slot] != 1 << view.seat
            set_input(network, inputs.CARD + _level_of(network, value), 1.0)
            twins, ranks = twins + value * (ranks & bit != 0), ranks | bit
            exposed, seen = exposed + max(network.deck_mean - value, 0.0) * is_seen, seen + is_seen
            snap = max(snap, value * (bit == 1 << rank[network.top]))
    set_input(network, inputs.EXPOSED, exposed * network.per_stroke)
    if view.rules.shedding != NO_SHEDDING:
        set_input(network, inputs.TWINS, twins * network.per_stroke)
    if view.rules.shedding == SNAPPING:
        set_input(network, inputs.SEEN, 0.5 * seen)
        if network.stage == inputs.PLAYED and network.top != DOWN:
            set_input(network, inputs.OWN_SNAP, snap * network.per_stroke)
            set_input(network, inputs.THEIR_SNAP, 1.0 * (network.spied_ranks >> rank[network.top] & 1))


@inlined
def _describe_top(network: Record, view: Record) -> None:
    following = seat_after(view, view.mover)
    gift = max(network.outlooks[following].worst - network.top_value, 0.0)
    level = inputs.LEVELS if network.top == DOWN else _level_of(network, network.top_value)
    set_input(network, inputs.TOP + level, 1.0)
    set_input(network, inputs.GIFT + (following == view.seat), gift * network.per_stroke)


@inlined
def _chance_ahead(network: Record, view: Record, seat: int, other: int) -> float:
    """Much like the normal curve, but in operations that every processor rounds alike."""
    ours, theirs = network.outlooks[seat], network.outlooks[other]
    gap = theirs.finish - ours.finish + (-0.5 if view.rules.tie_beats_the_closer else 0.5)
    return 0.5 + 0.5 * gap / math.sqrt(gap * gap + ours.variance + theirs.variance + _SURPRISE)


@compiled
def _stake(network: Record, view: Record, chance_lowest: float, best_other: float) -> float:
    """What the call's penalty and rewards are expected to add to the player's margin."""
    rules, score = view.rules, network.outlooks[network.closer].score
    safe, highest, is_closer = 1.0, score, network.closer == view.seat
    for seat in range(rules.players):
        if seat != network.closer:
            safe *= _chance_ahead(network, view, network.closer, seat)
            highest = max(highest, network.outlooks[seat].finish)
    if_safe, if_beaten = closer_score(rules, score, False, highest), closer_score(rules, score, True, highest)
    stake = (safe * if_safe + (1 - safe) * if_beaten - score) * (1.0 if is_closer else -network.per_opponent)
    if rules.lowest_score == OFF:
        return stake
    own = 0.0 if is_closer else min(chance_lowest, 1 - safe)
    stake += own * (rules.lowest_score - network.outlooks[view.seat].finish)
    return stake - (1 - safe - own) * (rules.lowest_score - best_other) * network.per_opponent


@inlined
def _describe_the_race(network: Record, view: Record) -> None:
    own, chance, best, others = network.outlooks[view.seat], 1.0, np.inf, 0.0
    is_called = network.closer != NOBODY
    for seat in range(view.rules.players):
        if seat != view.seat:
            theirs, ahead = network.outlooks[seat], _chance_ahead(network, view, int64(view.seat), seat)
            set_input(network, _first_input(view, seat) + inputs.AHEAD, 2 * ahead - 1)
            chance, best = chance * ahead, min(best, theirs.finish)
            others += theirs.finish if is_called else theirs.score
    set_input(network, inputs.LEAD, (own.finish - best) * network.per_stroke * 0.5)
    set_input(network, inputs.LOWEST, 3 * chance - 1)
    network.as_it_lies = own.finish - others * network.per_opponent
    if is_called:
        stake = _stake(network, view, chance, best)
        network.as_it_lies += stake
        set_input(network, inputs.STAKE, stake / network.scale)


@inlined
def output_for(network: Record, view: Record) -> int:
    if network.closer == NOBODY:
        return inputs.BEFORE_A_CALL
    return inputs.AS_THE_CALLER if network.closer == view.seat else inputs.AFTER_A_CALL


@compiled
def judge_own_hand(network: Record, view: Record) -> float:
    """Finish the position that `describe_others` began, and return the player's margin."""
    network.position.count = network.others_count
    _describe_own_hand(network, view)
    _describe_top(network, view)
    _describe_the_race(network, view)
    sums = add_the_rest(network, network.position, layer_of(network.others_sums), network.others_count)
    return network.as_it_lies + network.scale * read_out(sums, network.outputs[output_for(network, view)])


@inlined
def judge(network: Record, view: Record) -> float:
    describe_others(network, view)
    return judge_own_hand(network, view)
