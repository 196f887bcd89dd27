"""The expert's judgement of a position just after a move: each seat's final margin, in strokes lost.

It is the exact expected margin if the hole stopped there, plus what a small network has learned to add.
Seats count from the player who moved. Most inputs are on or off, so a layer's sum is a few rows added up.
"""

import itertools

import numpy as np

from golfstat.engine.actions import NOBODY
from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.jit.floats import UNITS, Layer, layer_of, zeros
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.engine.scoring import Cards
from golfstat.rules.cards import NAMES
from golfstat.rules.games import MAX_COLUMNS, MAX_PLAYERS, MAX_ROWS, MAX_SLOTS
from golfstat.strategies.neural.format_1.sizes import face_down_inputs, input_count

SCALE = 4.0  # strokes for each unit of output

# The inputs, in order: always on; the pile's top; the closer; how plentiful each rank is among the unseen
# cards; then for each seat, how many cards are face down, and the state of each column.
_BIAS, TOP = 0, 1
CLOSER = TOP + KINDS
PLENTY = CLOSER + NOBODY + 1

DIGIT_BITS = (KINDS - 1).bit_length()  # a column is written as a number with a digit for each card

NETWORK = record_type(
    inputs=(np.float32, (input_count(MAX_ROWS, MAX_PLAYERS, KINDS - 1, MAX_SLOTS), UNITS)),
    outputs=(np.float32, (MAX_PLAYERS, UNITS)),
    column_state=(np.uint16, KINDS**MAX_ROWS),  # by `column_digits`; the order of the cards does not matter
    kinds=np.int64,
    seat_inputs=np.int64,  # how many inputs each seat has
    face_down_inputs=np.int64,  # how many of those count its face-down cards
)

POSITION = record_type(
    on=(np.int32, 3 + MAX_PLAYERS * (1 + MAX_COLUMNS)),  # the inputs that are on
    count=np.int64,
    plenty=(np.float32, KINDS),
)


def write_network(network: Record, rows: int, kinds: int = len(NAMES), slots: int = 0) -> None:
    states = list(itertools.combinations_with_replacement([*range(kinds), DOWN], rows))
    network["kinds"], network["face_down_inputs"] = kinds, face_down_inputs(slots)
    network["seat_inputs"] = face_down_inputs(slots) + len(states)
    for state, cards in enumerate(states):
        for order in itertools.permutations(cards):
            network["column_state"][sum(card * KINDS**row for row, card in enumerate(order))] = state


@inlined
def count_input(network: Record, place: int, face_down: int) -> int:
    return PLENTY + network.kinds + place * network.seat_inputs + face_down


@inlined
def column_digits(rules: Record, cards: Cards, column: int) -> int:
    digits = 0
    for row in range(rules.rows):
        digits += cards[row * rules.columns + column] << DIGIT_BITS * row
    return digits


@inlined
def first_column_input(network: Record, place: int) -> int:
    return count_input(network, place, network.face_down_inputs)


@inlined
def column_input(network: Record, place: int, digits: int) -> int:
    return first_column_input(network, place) + network.column_state[digits]


@inlined
def place_of(view: Record, seat: int, mover: int) -> int:
    return seat - mover + view.rules.players * (seat < mover)


@inlined
def _switch_on(position: Record, index: int) -> None:
    position.on[position.count] = index
    position.count += 1


@compiled
def describe(position: Record, network: Record, view: Record, odds: Record, mover: int, top: int) -> None:
    """Write a position as the network's inputs. `top` is DOWN if the mover discarded a card that they had not seen."""
    rules, position.count = view.rules, 0
    _switch_on(position, _BIAS)
    _switch_on(position, TOP + top)
    _switch_on(position, CLOSER + (NOBODY if view.closer == NOBODY else place_of(view, view.closer, mover)))
    for seat in range(rules.players):
        place = place_of(view, seat, mover)
        _switch_on(position, count_input(network, place, view.face_down[seat]))
        for column in range(rules.columns):
            _switch_on(position, column_input(network, place, column_digits(rules, view.faces[seat], column)))
    for card in range(rules.kinds):
        position.plenty[card] = (odds.unseen[card] * rules.pack_size / odds.unseen_total - rules.pack[card]) / 8


@inlined
def row(network: Record, index: int) -> Layer:
    return layer_of(network.inputs[index])


@inlined
def add_up(network: Record, position: Record) -> Layer:
    sums = zeros()
    for index in range(position.count):
        sums += row(network, position.on[index])
    for card in range(network.kinds):
        sums += row(network, PLENTY + card) * position.plenty[card]
    return sums
