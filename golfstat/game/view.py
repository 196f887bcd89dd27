"""What a user's strategy is written against: the `Strategy` that it is, and the `View` that it is given."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from golfstat.game.move import Move
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.game.view_context import HoleContext

Phase = Literal["opening", "choosing", "holding", "power", "deciding", "snapping", "giving", "calling"]


class Card(NamedTuple):
    name: str  # as typed everywhere: A, 2 to 10, J, Q, K, *
    rank: str  # cards match if this is the same
    value: int  # under the rules in force
    power: str  # none, peek, spy, swap or look-swap


Layout = Mapping[int, Card | None]  # by slot; None for a card that the player has not seen


class Played(NamedTuple):
    """A move that the whole table saw."""

    player: int
    move: Move
    top_before: Card | None  # what `take` took
    top_after: Card | None  # what was discarded, if anything was


class Strategy(ABC):
    """Each player gets a new instance for each game. A spec's `key=value` pairs go to `__init__`."""

    @abstractmethod
    def choose(self, view: "View") -> Move:
        """One of `view.moves`."""


class View:
    """What one player has been shown at one moment. It is a copy, so it may be kept."""

    __slots__ = ("_hole", "_layout", "_legal", "_logged", "_shown", "_table")

    def __init__(self, shown: Any, legal: bytes, hole: "HoleContext") -> None:
        self._shown, self._legal, self._hole, self._table = shown, legal, hole, hole.table
        self._logged = len(hole.log)
        self._layout = self._table.layout(shown, shown.seat)

    @property
    def phase(self) -> Phase:
        """What is being asked."""
        return self._table.phase_names[self._shown.phase]

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every legal move, less any claims by `also`. One that changes no layout, if there is one, comes first."""
        return self._table.moves(self._legal, self._hole.order)

    @property
    def layout(self) -> Layout:
        """Your cards. Slots run row by row, and one whose card was shed is left out."""
        return self._layout

    @property
    def layouts(self) -> Mapping[int, Layout]:
        """Everybody's, by player."""
        order = enumerate(self._hole.order)
        return MappingProxyType({player: self._table.layout(self._shown, seat) for seat, player in order})

    @property
    def drawn(self) -> Card | None:
        """The card from the stock, while you hold it."""
        return self._table.cards[self._shown.held]

    @property
    def top(self) -> Card | None:
        """The top of the pile, which only hidden-card games can empty."""
        return self._table.cards[self._shown.top]

    @property
    def pile(self) -> tuple[Card, ...]:
        """The whole pile, top card last."""
        kinds = [*self._shown.buried[: self._shown.buried_size], self._shown.top]
        return tuple(filter(None, map(self._table.cards.__getitem__, kinds)))

    @property
    def history(self) -> tuple[Played, ...]:
        """Everybody's moves in this hole, but for skips."""
        return self._hole.history(self._logged, self._shown.top)

    @property
    def stock_size(self) -> int:
        return int(self._shown.stock_size)

    @property
    def reshuffled(self) -> bool:
        """Whether the pile has become a new stock in this hole."""
        return bool(self._shown.reshuffled)

    @property
    def known_stock(self) -> Mapping[Card, int]:
        """In the open forms after a reshuffle, what the stock holds. Otherwise empty."""
        counts = zip(self._table.cards, getattr(self._shown, "known_stock", ()), strict=False)
        return MappingProxyType({card: count for card, count in counts if card and count})

    @property
    def seen_by_owner(self) -> Mapping[int, tuple[int, ...]]:
        """By player, the slots whose cards they have seen."""
        order = enumerate(self._hole.order)
        return MappingProxyType({player: self._table.seen_by_owner(self._shown, seat) for seat, player in order})

    @property
    def closer(self) -> int | None:
        """The player who has gone out or knocked."""
        order, seat = self._hole.order, self._shown.closer
        return order[seat] if seat < len(order) else None

    @property
    def turn(self) -> int:
        """Turns finished in this hole, by everybody."""
        return int(self._shown.turn)

    @property
    def player(self) -> int:
        """Your number, which stays the same all game."""
        return self._hole.order[self.seat - 1]

    @property
    def seat(self) -> int:
        """Your place in this hole's order of play."""
        return int(self._shown.seat) + 1

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other players, starting with the next to move after you."""
        return self._hole.order[self.seat :] + self._hole.order[: self.seat - 1]

    @property
    def hole(self) -> int:
        return self._hole.number

    @property
    def totals(self) -> Mapping[int, int]:
        """By player, before this hole."""
        return self._hole.totals

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def deck(self) -> Mapping[Card, int]:
        """How many of each card are in play."""
        return self._table.deck

    @property
    def columns(self) -> tuple[tuple[int, ...], ...]:
        """The slots of each column."""
        return self._table.columns

    @property
    def rng(self) -> Random:
        """Seeded by the run, the game, the hole and your seat. Any other randomness would not repeat."""
        return self._hole.rng

    def score(self, layout: Layout) -> int:
        """By the engine's own scorer. A card that is None scores 0 and matches nothing."""
        return self._table.score(layout)
