"""The expert's judgement of a position just after a move: each seat's final margin over the others' mean, in strokes.

It is the margin to expect if the hole stopped there, plus what a network with one hidden layer has learned to add.
"""

import math

import numpy as np

from golfstat.engine.actions import CALLING, NOBODY, OVER, seat_after
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, record_type
from golfstat.engine.jit.floats import UNITS, Layer, Reals, read_out
from golfstat.engine.jit.simd import Lanes, greater, lanes_of, repeated, store, total
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.engine.scoring import Cards, closer_score
from golfstat.rules.games import MAX_PLAYERS, MAX_SLOTS
from golfstat.strategies.counting.expectation import write_expected_gains
from golfstat.strategies.neural.layers import POSITION, row, set_input
from golfstat.strategies.neural.open import inputs
from golfstat.strategies.neural.open.expectation import EXPECTATION, count_cards, expected_score, write_expectation
from golfstat.strategies.neural.open.lines import UNIT, digits_of, state_of
from golfstat.strategies.neural.weights import TrainedPlayer

USUAL_SLOTS = 6

NETWORK = record_type(
    inputs=(np.float32, (inputs.MOST_INPUTS, UNITS)),
    outputs=(np.float32, (MAX_PLAYERS, UNITS)),  # by place
    # By kind of card, the next player's gain from it, in UNITs: in any slot, and on a face-down card.
    gifts=(np.int32, KINDS),
    cover_gifts=(np.int32, KINDS),
    expectation=EXPECTATION,
    # Fixed by the table.
    scale=np.float64,  # the strokes that 1 stands for, in an input or an output
    par=np.float64,  # the score that 0 stands for
    deck_mean=np.float64,
    card_variance=np.float64,
    first_line_input=np.int64,
    line_states=np.int64,
    # Reciprocals, since dividing is slow: of a stroke in a score's input and in a gain's, and of the opponents' number.
    per_score=np.float64,
    per_gain=np.float64,
    per_opponent=np.float64,
    # The position being judged.
    position=POSITION,
    mover=np.int64,
    scores=(np.float64, MAX_PLAYERS),  # by seat: the expected score, and what a draw is expected to take off it
    prospects=(np.float64, MAX_PLAYERS),
    others_total=np.float64,  # of the expected scores of all but the mover
    others_best=np.float64,
    others_fewest=np.int64,  # face-down cards
    shown=(np.uint8, KINDS),  # how many of each kind the mover shows
)

MARGINS = (np.float64, MAX_PLAYERS)  # by seat


def write_network(network: Record, rules: Record, trained: TrainedPlayer) -> None:
    write_expectation(network["expectation"], rules)
    network["inputs"][: len(trained.inputs)], network["outputs"][: trained.players] = trained.inputs, trained.outputs
    values, pack, size = rules["value"].astype(np.int64), rules["pack"], int(rules["pack_size"])
    network["deck_mean"] = int(values @ pack) / size
    network["card_variance"] = max((int(values**2 @ pack) * size - int(values @ pack) ** 2) / size**2, 1.0)
    network["scale"] = math.sqrt(network["card_variance"]) * rules["slots"] / USUAL_SLOTS
    network["par"] = network["deck_mean"] * rules["slots"] / 2
    network["first_line_input"] = inputs.first_line_input(trained.players)
    network["line_states"] = inputs.line_states(rules["kinds"], rules["rows"])
    network["per_score"], network["per_gain"] = 0.5 / network["scale"], 0.5 / math.sqrt(network["card_variance"])
    network["per_opponent"] = 1 / (trained.players - 1)


@inlined
def place_of(network: Record, view: Record, seat: int) -> int:
    return seat - network.mover + view.rules.players * (seat < network.mover)


@inlined
def score_input(network: Record, score: float) -> float:
    return (score - network.par) * network.per_score


@inlined
def lead_input(network: Record, score: float) -> float:
    return (score - network.others_best) * network.per_score


@inlined
def prospect_of(network: Record, gains: Lanes) -> float:
    """What a draw is expected to gain, given what each kind of card would."""
    return over_the_stock(network, gains) * (network.expectation.draw_chance * (1 / UNIT))


@inlined
def over_the_stock(network: Record, gains: Lanes) -> int:
    return total(gains * lanes_of(network.expectation.stock))


@inlined
def prospect_input(network: Record, gains_of_the_stock: Reals) -> Reals:
    """From the sum, in UNITs, of what each card of the stock would gain. It takes a number or a vector."""
    return gains_of_the_stock * (network.expectation.draw_chance * network.per_gain * (4 / UNIT)) - 2


@inlined
def _best_gains(network: Record, rules: Record, cards: Cards, table: Record) -> Lanes:
    best = repeated(0)
    for line in range(rules.line_count):
        best = greater(best, lanes_of(table[state_of(network.expectation.lines, digits_of(rules, cards, line)).number]))
    return best


@compiled
def _describe_seat(network: Record, view: Record, seat: int) -> None:
    rules, cards, place = view.rules, view.faces[seat], place_of(network, view, seat)
    lines, first = network.expectation.lines, inputs.PLACES + place * inputs.PLACE_SIZE
    network.scores[seat] = expected_score(network.expectation, rules, cards)
    gains = _best_gains(network, rules, cards, lines.gains)
    network.prospects[seat] = prospect_of(network, gains)
    set_input(network, first + inputs.SCORE + view.face_down[seat], score_input(network, network.scores[seat]))
    set_input(network, first + inputs.PROSPECT, prospect_input(network, over_the_stock(network, gains)))
    for line in range(rules.line_count):
        state = state_of(lines, digits_of(rules, cards, line)).number
        set_input(network, network.first_line_input + place * network.line_states + state, 1.0)


@compiled
def describe_others(network: Record, view: Record, mover: int) -> None:
    """Start a position with the inputs that the mover's move does not change. The cards must have been counted."""
    network.mover, network.position.count = mover, 0
    network.others_total, network.others_best, network.others_fewest = 0.0, np.inf, MAX_SLOTS
    for seat in range(view.rules.players):
        if seat != mover:
            _describe_seat(network, view, seat)
            first = inputs.PLACES + place_of(network, view, seat) * inputs.PLACE_SIZE
            set_input(network, first + inputs.FACE_DOWN + view.face_down[seat], 1.0)
            network.others_total += network.scores[seat]
            network.others_best = min(network.others_best, network.scores[seat])
            network.others_fewest = min(network.others_fewest, int64(view.face_down[seat]))
    shift = network.expectation.odds.unseen_mean - network.deck_mean
    set_input(network, inputs.UNSEEN_MEAN, 8 * shift * network.per_gain)
    _write_gifts(network, view, view.faces[seat_after(view, mover)])


@inlined
def _write_gifts(network: Record, view: Record, cards: Cards) -> None:
    rules, expectation = view.rules, network.expectation
    store(network.gifts, _best_gains(network, rules, cards, expectation.lines.gains))
    store(network.cover_gifts, _best_gains(network, rules, cards, expectation.lines.cover_gains))
    if not expectation.by_column:
        write_expected_gains(expectation.odds, rules, cards)
        for slot in range(rules.slots):
            for card in range(rules.kinds):
                gain = int(UNIT * expectation.odds.gains[slot, card])
                network.gifts[card] = max(network.gifts[card], gain)
                network.cover_gifts[card] = max(network.cover_gifts[card], gain * (cards[slot] == DOWN))
    network.gifts[DOWN] = UNIT * prospect_of(network, lanes_of(network.gifts))
    network.cover_gifts[DOWN] = UNIT * prospect_of(network, lanes_of(network.cover_gifts))


@inlined
def _gift_inputs(network: Record, view: Record, top: int) -> tuple[tuple[int, float], tuple[int, float]]:
    """The index and the value of each input for what the next player gains from the pile's top card."""
    face_down, per_unit = view.face_down[seat_after(view, network.mover)], network.per_gain * (1 / UNIT)
    gift = inputs.GIFT + face_down, network.gifts[top] * per_unit
    return gift, (inputs.COVER_GIFT + face_down, network.cover_gifts[top] * per_unit)


@inlined
def _describe_top(network: Record, view: Record, top: int) -> None:
    set_input(network, inputs.TOP + top, 1.0)
    for index, value in _gift_inputs(network, view, top):
        set_input(network, index, value)


@inlined
def sums_of_a_top(network: Record, view: Record, top: int) -> Layer:
    """What the inputs of `_describe_top` add up to."""
    (gift, gain), (cover_gift, cover_gain) = _gift_inputs(network, view, top)
    return row(network, inputs.TOP + top) + row(network, gift) * gain + row(network, cover_gift) * cover_gain


@inlined
def _race_inputs(network: Record, view: Record, face_down: int, closer: int, stage: int) -> tuple[int, int, int, int]:
    """The inputs that are 1, of those for how near the hole is to its end. `face_down` is the mover's count."""
    return (
        inputs.STAGE + stage,
        inputs.CLOSER + (MAX_PLAYERS if closer == NOBODY else place_of(network, view, closer)),
        inputs.PLACES + inputs.FACE_DOWN + face_down,
        inputs.RACE + face_down * (MAX_SLOTS + 1) + network.others_fewest,
    )


@inlined
def sums_of_the_race(network: Record, view: Record, face_down: int, closer: int, stage: int) -> Layer:
    first, second, third, fourth = _race_inputs(network, view, face_down, closer, stage)
    return (row(network, first) + row(network, second)) + (row(network, third) + row(network, fourth))


@inlined
def describe_ranks(network: Record, view: Record) -> None:
    """Add the inputs for the ranks that the mover shows. They matter only under rules that reach across columns."""
    for card in range(KINDS):
        network.shown[card] = 0
    for slot in range(0 if network.expectation.by_column else view.rules.slots):
        card = view.faces[network.mover, slot]
        if card != DOWN:
            set_input(network, rank_input(card, network.shown[card]), 1.0)
            network.shown[card] += 1


@inlined
def rank_input(card: int, before: int) -> int:
    return inputs.RANKS + int64(card) * MAX_SLOTS + int64(before)


@compiled
def describe(network: Record, view: Record, mover: int, is_opening: bool, unshown: int) -> None:
    """Write the whole position after a move. `unshown` is the discard if it lay face down, and else DOWN."""
    face_down = int64(view.face_down[mover])
    stage = (
        inputs.OPENING_FLIPS + mover if is_opening else inputs.MAY_KNOCK if view.phase == CALLING else inputs.PLAYING
    )
    count_cards(network.expectation, view, int64(unshown))
    describe_others(network, view, mover)
    _describe_top(network, view, view.top if unshown == DOWN else DOWN)
    for index in _race_inputs(network, view, face_down, int64(view.closer), stage):
        set_input(network, index, 1.0)
    describe_ranks(network, view)
    _describe_seat(network, view, mover)
    set_input(network, inputs.LEAD + face_down, lead_input(network, network.scores[mover]))


@compiled
def closers_stake(network: Record, view: Record, closer: int, face_down: int) -> float:
    """The closer's penalty, less the bonus, to expect. `face_down` is the mover's count.

    Each gap to the closer is taken to be spread evenly, so it is exact once every card is face up.
    """
    rules, score = view.rules, network.scores[closer]
    safe, highest, turns_left = 1.0, score, (place_of(network, view, closer) or rules.players) * rules.final_round
    for seat in range(rules.players):
        if seat != closer:
            has_a_turn = 0 < place_of(network, view, seat) < turns_left and view.phase != OVER
            finish = network.scores[seat] - has_a_turn * network.prospects[seat]
            unknown = has_a_turn + (face_down if network.mover == seat else view.face_down[seat])
            unknown += face_down if network.mover == closer else view.face_down[closer]
            gap = finish - score + (-0.5 if rules.tie_beats_the_closer else 0.5)
            safe *= min(max(0.5 + gap / max(math.sqrt(12 * network.card_variance * unknown), 1.0), 0.0), 1.0)
            highest = max(highest, finish)
    if_safe, if_beaten = closer_score(rules, score, False, highest), closer_score(rules, score, True, highest)
    return safe * if_safe + (1 - safe) * if_beaten - score


@inlined
def margin_as_it_lies(network: Record, view: Record, seat: int, closer: int, stake: float) -> float:
    return margin_of(network, network.scores[seat], network.scores[network.mover], stake, seat == closer)


@inlined
def margin_of(network: Record, score: Reals, movers_score: Reals, stake: Reals, is_closer: bool) -> Reals:
    """A seat's margin if the hole stopped here. It takes one position's numbers, or vectors of them."""
    own = score + stake * is_closer
    return own - (network.others_total + movers_score + stake - own) * network.per_opponent


@inlined
def learned_margin(network: Record, view: Record, seat: int, sums: Layer) -> float:
    return network.scale * read_out(sums, network.outputs[place_of(network, view, seat)])


@compiled
def write_margins_as_they_lie(network: Record, view: Record, margins: Record) -> None:
    """The margins of the position last described, if the hole stopped there."""
    has_a_stake = view.rules.closer_has_a_stake and view.closer != NOBODY
    stake = closers_stake(network, view, view.closer, view.face_down[network.mover]) if has_a_stake else 0.0
    for seat in range(view.rules.players):
        margins[seat] = margin_as_it_lies(network, view, seat, view.closer, stake)


@inlined
def is_exact(rules: Record, is_over: bool, closer: int) -> bool:
    """Whether the margins as they lie are the exact expectation, so that the network has nothing to add."""
    return is_over and (closer == NOBODY or not rules.closer_has_a_stake)
