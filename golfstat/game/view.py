"""`View`: what one player has been shown, as a strategy or a person is given it."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from golfstat.common.text import counted
from golfstat.game.drawing import table_lines
from golfstat.game.move import Card, Layout, Move, Phase, Played
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.game.view_context import HoleContext


_NO_SCORES: Mapping[int, int] = MappingProxyType({})


class View:
    """What one player has been shown at one moment. It is a copy, so it may be kept."""

    __slots__ = ("_hole", "_layout", "_legal", "_logged", "_scores", "_shown", "_table")

    def __init__(self, shown: Any, legal: bytes, hole: "HoleContext", scores: Mapping[int, int] = _NO_SCORES) -> None:
        self._shown, self._legal, self._hole, self._table = shown, legal, hole, hole.table
        self._logged, self._scores = len(hole.log), scores
        self._layout = self._table.layout(shown, shown.seat)

    @property
    def phase(self) -> Phase:
        """What is being asked of you. It is "waiting" when another player is to move, and "over" after a hole."""
        phase = self._table.phase_names[self._shown.phase]
        return phase if self._legal or phase == "over" else "waiting"

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every legal move, except claims of a match. One that changes no layout, if there is one, comes first."""
        return self._table.moves(self._legal, self._hole.order)

    @property
    def layout(self) -> Layout:
        """Your cards. Slots run row by row, and one whose card was shed or removed is left out."""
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
    def face_up(self) -> Mapping[int, tuple[int, ...]]:
        """By player, the slots whose cards lie face up. Any other card that you know, you are remembering."""
        order = enumerate(self._hole.order)
        return MappingProxyType({player: self._table.face_up(self._shown, seat) for seat, player in order})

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
        """Your place in this hole's order of play. It can change when the opening flips choose who starts."""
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
        """Each player's total before this hole."""
        return self._hole.totals

    @property
    def scores(self) -> Mapping[int, int]:
        """Each player's score for this hole, with any penalty or bonus. It is empty until the hole has ended."""
        return self._scores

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
        """What a layout scores under these rules. A card that is None scores 0 and matches nothing."""
        return self._table.score(layout)

    def matched(self, layout: Layout) -> frozenset[int]:
        """The slots of a layout whose cards cancel, or fill a column with one rank that keeps its value."""
        return self._table.matched(layout)

    def __repr__(self) -> str:
        """The table as text. A card that the player remembers is drawn like one that lies face up."""
        layouts = dict(sorted(self.layouts.items()))
        names = {player: f"P{player} (you)" if player == self.player else f"P{player}" for player in layouts}
        scores = {player: self.score(layout) for player, layout in layouts.items()}
        drawn = f" Drawn: {self.drawn.name}." if self.drawn else ""
        return "\n".join([*table_lines(layouts, names, scores, self.rules.form), self.pile_and_stock() + drawn])

    def pile_and_stock(self) -> str:
        """The pile's top card and the stock's size, in words."""
        return f"Top of the pile: {self.top.name if self.top else 'empty'}. Stock: {counted(self.stock_size, 'card')}."


def engine_record(view: View, dtype: np.dtype[np.void]) -> Any:
    """A copy of a view in the form that kernels take."""
    return np.frombuffer(bytearray(view._shown), dtype)[0]
