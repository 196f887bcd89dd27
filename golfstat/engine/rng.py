"""Randomness by address: (seed, game, hole, purpose) names a stream, so any hole can be played alone.

The generator is SplitMix64.
"""

import numpy as np

from golfstat.engine.jit.compiler import Record, inlined, record_type

RNG = record_type(state=np.uint64)

# Each purpose has a stream of its own. The strategy in seat s draws from stream FIRST_SEAT + s.
CARDS, SEATING, FIRST_SEAT = range(3)
RACES = 100  # the stream that orders snaps; above every seat's

_STEP = np.uint64(0x9E3779B97F4A7C15)
_HALF_WORD = np.uint64(32)


@inlined
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def _extended(address: np.uint64, part: int) -> np.uint64:
    return _mix(address + _STEP * np.uint64(part + 1))


@inlined
def hole_address(seed: int, game: int, hole: int) -> np.uint64:
    return _extended(_extended(_extended(np.uint64(0), seed), game), hole)


@inlined
def start(rng: Record, address: np.uint64, purpose: int) -> None:
    rng.state = _extended(address, purpose)


@inlined
def random_below(rng: Record, sides: int) -> int:
    """A number from 0 to `sides` - 1."""
    rng.state, number = next_random_below(rng.state, sides)
    return number


@inlined
def next_random_below(state: np.uint64, sides: int) -> tuple[np.uint64, int]:
    """The generator's next state, and a number from 0 to `sides` - 1."""
    state += _STEP
    return state, int(np.int64(((_mix(state) >> _HALF_WORD) * np.uint64(sides)) >> _HALF_WORD))


@inlined
def chance_at(rng: Record, place: int) -> float:
    """A number from 0 up to 1 that is the same each time this place is asked for. The generator does not advance."""
    return (_extended(rng.state, place) >> _HALF_WORD) / 2**32
