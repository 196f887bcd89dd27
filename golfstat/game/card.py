"""`Card` and `Layout`, as views and events give them."""

from collections.abc import Mapping
from typing import NamedTuple


class Card(NamedTuple):
    name: str  # as typed everywhere: A, 2 to 10, J, Q, K, *
    rank: str  # cards match if this is the same
    value: int  # under the rules in force
    power: str  # none, peek, spy, swap or look-swap


Layout = Mapping[int, Card | None]  # by slot; None for a card that the player has not seen
