"""`Card`, `Layout` and `Move`, as views and events give them. Slots and players count from 1."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Phase = Literal[
    "opening", "choosing", "holding", "power", "deciding", "snapping", "giving", "calling", "waiting", "over"
]
Kind = Literal[
    "flip", "take", "draw", "place", "refuse", "knock", "skip", "peek", "spy", "swap", "look", "snap", "give"
]


class Card(NamedTuple):
    name: str  # as typed everywhere: A, 2 to 10, J, Q, K, *
    rank: str  # cards match if this is the same
    value: int  # under the rules in force
    power: str  # none, peek, spy, swap or look-swap


Layout = Mapping[int, Card | None]  # by slot; None for a card that the player has not seen


class Move(NamedTuple):
    kind: Kind
    slot: int | None = None  # a slot of the player's own layout
    player: int | None = None
    their_slot: int | None = None
    also: tuple[int, ...] = ()

    @staticmethod
    def flip(slot: int) -> "Move":
        """Turn up a card: in the opening or, where the rules allow, in place of a draw or on refusing one."""
        return Move("flip", slot)

    @staticmethod
    def take(slot: int, also: Iterable[int] = ()) -> "Move":
        """Put the top of the pile in a slot. With `shedding=match`, `also` claims more slots of that slot's rank."""
        return Move("take", slot, None, None, tuple(also))

    @staticmethod
    def draw() -> "Move":
        """Draw from the stock. You are asked again, with the card as `view.drawn`."""
        return _DRAW

    @staticmethod
    def place(slot: int, also: Iterable[int] = ()) -> "Move":
        """Put the drawn card in a slot. `also` is as in `take`."""
        return Move("place", slot, None, None, tuple(also))

    @staticmethod
    def refuse() -> "Move":
        """Put the drawn card on the pile."""
        return _REFUSE

    @staticmethod
    def knock() -> "Move":
        """Knock or call, where the rules allow."""
        return _KNOCK

    @staticmethod
    def skip() -> "Move":
        """Let a power, a swap, a snap or a call go by."""
        return _SKIP

    @staticmethod
    def peek(slot: int) -> "Move":
        return Move("peek", slot)

    @staticmethod
    def spy(player: int, their_slot: int) -> "Move":
        return Move("spy", None, player, their_slot)

    @staticmethod
    def swap(slot: int, player: int, their_slot: int) -> "Move":
        return Move("swap", slot, player, their_slot)

    @staticmethod
    def look(slot: int, player: int, their_slot: int) -> "Move":
        """See both cards. You are asked again, to swap them or skip."""
        return Move("look", slot, player, their_slot)

    @staticmethod
    def snap(player: int, their_slot: int) -> "Move":
        """Throw a card on the pile. `player` may be yourself."""
        return Move("snap", None, player, their_slot)

    @staticmethod
    def give(slot: int) -> "Move":
        """Hand over a card, having snapped an opponent's."""
        return Move("give", slot)

    def __repr__(self) -> str:
        given = [repr(part) for part in (self.slot, self.player, self.their_slot) if part is not None]
        claims = [f"also={self.also}"] if self.also else []
        return f"Move.{self.kind}({', '.join(given + claims)})"


class Played(NamedTuple):
    """A move that the whole table saw."""

    player: int
    move: Move
    top_before: Card | None  # what `take` took
    top_after: Card | None  # what was discarded, if anything was


_DRAW, _REFUSE, _KNOCK, _SKIP = Move("draw"), Move("refuse"), Move("knock"), Move("skip")
