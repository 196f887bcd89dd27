"""The expert's network in either family: sparse inputs, one hidden layer of rectified units, and a step of learning.

A `network` here is any record with the weights `inputs`, and the `position` that is being described.
"""

import numpy as np

from golfstat.engine.jit.compiler import Record, inlined, record_type
from golfstat.engine.jit.floats import Layer, layer_of, store_layer, where_active, zeros

_MOST_ACTIVE = 152  # twelve players of nine-card Golf need this many
_OUTPUT_RATE = 0.1  # the output layer's learning rate, as a share of the input layer's

# A position as the inputs that are not 0.
POSITION = record_type(count=np.int64, index=(np.uint32, _MOST_ACTIVE), value=(np.float32, _MOST_ACTIVE))


@inlined
def set_input(network: Record, index: int, value: float) -> None:
    position, count = network.position, network.position.count
    position.index[count], position.value[count] = index, value
    position.count += 1


@inlined
def row(network: Record, index: int) -> Layer:
    return layer_of(network.inputs[index])


@inlined
def add_up(network: Record, position: Record) -> Layer:
    return add_the_rest(network, position, zeros(), 0)


@inlined
def add_the_rest(network: Record, position: Record, sums: Layer, first: int) -> Layer:
    """The hidden units' sums, given those for the inputs before `first`."""
    for active in range(first, position.count):
        sums += row(network, position.index[active]) * position.value[active]
    return sums


@inlined
def size_of(position: Record) -> float:
    """The sum of the inputs' squares. The larger it is, the further one step of learning moves the output."""
    size = 0.0
    for active in range(position.count):
        size += position.value[active] ** 2
    return size


@inlined
def move_output(outputs: Record, sums: Layer, change: float) -> Layer:
    """Move one output's weights. Returns its part of the gradient for `move_inputs`."""
    gradient = where_active(sums, layer_of(outputs)) * change
    store_layer(outputs, layer_of(outputs) + where_active(sums, sums) * (change * _OUTPUT_RATE))
    return gradient


@inlined
def move_inputs(network: Record, position: Record, gradient: Layer) -> None:
    for active in range(position.count):
        weights = network.inputs[position.index[active]]
        store_layer(weights, layer_of(weights) + gradient * position.value[active])
