"""What happens in a game, as typed events. Players and slots count from 1.

An event is recorded with all its cards. `seen_by` gives it as one player saw it, with None for each unseen card.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from immutabledict import immutabledict

from golfstat.game.move import Card, Layout

Source = Literal["stock", "pile"]


@dataclass(frozen=True)
class Event:
    def seen_by(self, player: int) -> Self:
        return self

    def peeked_by(self, player: int) -> Mapping[tuple[int, int], Card]:
        """The face-down cards that this event shows to one player alone, by owner and slot."""
        return {}


@dataclass(frozen=True)
class HoleStarted(Event):
    hole: int
    order: tuple[int, ...]  # the players, from the first to move
    layouts: Mapping[int, Layout]
    peeked: tuple[int, ...]  # the slots that each player sees in their own layout
    top: Card

    def seen_by(self, player: int) -> Self:
        def seen(owner: int, layout: Layout) -> Layout:
            known = self.peeked if owner == player else ()
            return immutabledict({slot: card if slot in known else None for slot, card in layout.items()})

        return replace(self, layouts=immutabledict({owner: seen(owner, each) for owner, each in self.layouts.items()}))

    def peeked_by(self, player: int) -> Mapping[tuple[int, int], Card]:
        return {(player, slot): card for slot in self.peeked if (card := self.layouts[player][slot])}


@dataclass(frozen=True)
class Reshuffled(Event):
    """The stock was empty, so the pile became a new one."""


@dataclass(frozen=True)
class Flipped(Event):
    player: int
    slot: int
    card: Card
    is_a_turn: bool = False  # whether the flip took the place of a draw


@dataclass(frozen=True)
class StarterChosen(Event):
    """The opening flips decided who moves first, so the seats are counted again."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class ColumnRemoved(Event):
    """A matched column left the layout for the top of the pile."""

    player: int
    slots: tuple[int, ...]
    card: Card


@dataclass(frozen=True)
class Drew(Event):
    player: int
    card: Card | None

    def seen_by(self, player: int) -> Self:
        return self if player == self.player else replace(self, card=None)


@dataclass(frozen=True)
class Refused(Event):
    player: int
    card: Card


@dataclass(frozen=True)
class _CardPlayed(Event):
    player: int
    source: Source
    card: Card | None
    is_public: bool  # whether the other players saw that card
    slot: int

    def seen_by(self, player: int) -> Self:
        return self if self.is_public or player == self.player else replace(self, card=None)


@dataclass(frozen=True)
class Placed(_CardPlayed):
    discard: Card  # the card that was in the slot
    shed: Layout  # the cards that matched it, which also went onto the pile


@dataclass(frozen=True)
class FailedMatch(_CardPlayed):
    shown: Layout  # the cards that were claimed to match, that of `slot` first
    kept_in: int | None  # the slot that the new card went to, or None if it was discarded
    top: Card | None  # of the pile, afterwards


@dataclass(frozen=True)
class Looked(Event):
    player: int
    power: str  # peek, spy or look-swap
    cards: Mapping[tuple[int, int], Card | None]  # by owner and slot

    def seen_by(self, player: int) -> Self:
        return self if player == self.player else replace(self, cards=immutabledict(dict.fromkeys(self.cards)))

    def peeked_by(self, player: int) -> Mapping[tuple[int, int], Card]:
        return {place: card for place, card in self.cards.items() if card and player == self.player}


@dataclass(frozen=True)
class _Exchange(Event):
    player: int
    slot: int
    opponent: int
    their_slot: int


class Swapped(_Exchange):
    """The player exchanged a card with an opponent."""


class Gave(_Exchange):
    """The player moved a card into the slot of an opponent's card that they had snapped."""


@dataclass(frozen=True)
class Snapped(Event):
    player: int
    owner: int
    slot: int
    card: Card
    right: bool
    penalty: Layout  # the card that a wrong snap was dealt, which nobody sees

    def seen_by(self, player: int) -> Self:
        return replace(self, penalty=immutabledict(dict.fromkeys(self.penalty)))


@dataclass(frozen=True)
class Knocked(Event):
    player: int


@dataclass(frozen=True)
class WentOut(Event):
    """The player turned their last card up, or with hidden cards, got rid of their last card."""

    player: int


@dataclass(frozen=True)
class HoleEnded(Event):
    """The hole was scored, and all its cards were turned up. Each mapping is by player."""

    hole: int
    end: str  # "out", "stock" if it ran out, or "limit" for the turn limit
    closer: int | None
    layouts: Mapping[int, Layout]
    layout_scores: Mapping[int, int]
    scores: Mapping[int, int]  # with any penalty or bonus
    totals: Mapping[int, int]
    halved: tuple[int, ...]  # the players whose total met the target exactly, and was halved


@dataclass(frozen=True)
class GameEnded(Event):
    totals: Mapping[int, int]
    winners: tuple[int, ...]
