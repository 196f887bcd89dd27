"""A hole's events, gathered into turns. Players and slots count from 1, and cards go by name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from golfstat.game import events
from golfstat.game.card import Card, Layout

UNSEEN = "a card"  # the name of a card that the events do not give


@dataclass
class Turn:
    player: int
    source: str  # "stock", "pile", "flip" or "knock"
    card: str | None = None
    slot: int | None = None  # None for a refusal
    discard: str | None = None  # the card that was replaced or refused
    flip: int | None = None
    removed: list[int] = field(default_factory=list, kw_only=True)  # the slots of a column that then left the layout


@dataclass
class HiddenTurn(Turn):
    also: list[int] = field(default_factory=list)  # slots claimed to match `slot`
    matched: bool | None = None
    power: dict[str, Any] | None = None
    snap: dict[str, Any] | None = None
    hands: list[list[str | None]] = field(default_factory=list)  # afterwards, by player; None is an empty slot


class TurnLog:
    """Follows one hole from its deal, as far as the events go. They may be those that one player saw."""

    def __init__(self, deal: events.HoleStarted, later: Iterable[events.Event]) -> None:
        self.turns: list[HiddenTurn] = []
        self.opening = {player: list(deal.peeked) for player in deal.layouts}  # the slots first seen
        self.opening_removed: dict[int, list[int]] = {player: [] for player in deal.layouts}
        self.order = deal.order  # the players by seat
        self.reshuffles: list[int] = []  # the numbers of the turns that found the stock empty
        self._layouts = {player: _names(layout) for player, layout in deal.layouts.items()}
        self._width = max(self._layouts[1])
        self._is_reshuffling = False
        for event in later:
            self._follow(event)
            if self.turns:
                self._write_hands(self.turns[-1])
            if self._is_reshuffling and not isinstance(event, events.Reshuffled):
                self._is_reshuffling = False
                self.reshuffles.append(len(self.turns) + (1 if isinstance(event, events.HoleEnded) else 0))

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Reshuffled():
                self._is_reshuffling = True
            case events.Flipped(player, slot, is_a_turn=True):
                self.turns.append(HiddenTurn(player, "flip", flip=slot))
            case events.Flipped(player, slot) if not self.turns:
                self.opening[player].append(slot)
            case events.Flipped(_, slot):
                self.turns[-1].flip = slot
            case events.StarterChosen(order):
                self.order = order
            case events.ColumnRemoved(player, slots):
                (self.turns[-1].removed if self.turns else self.opening_removed[player]).extend(slots)
            case events.Drew(player, card):
                self.turns.append(HiddenTurn(player, "stock", _name(card)))
            case events.Knocked(player):
                self.turns.append(HiddenTurn(player, "knock"))
            case events.Refused(_, card):
                self.turns[-1].card = self.turns[-1].discard = card.name
            case events.Placed() | events.FailedMatch():
                self._follow_card(event)
            case events.Looked() | events.Swapped():
                self._follow_power(event)
            case events.Snapped():
                self._follow_snap(event)
            case events.Gave(player, slot, opponent, their_slot) if self.turns[-1].snap:
                self.turns[-1].snap["gave"] = slot
                self._layouts[opponent][their_slot] = self._layouts[player].pop(slot)

    def _follow_card(self, event: events.Placed | events.FailedMatch) -> None:
        if event.source == "pile":
            self.turns.append(HiddenTurn(event.player, "pile"))
        turn, layout = self.turns[-1], self._layouts[event.player]
        turn.card, turn.slot = _name(event.card), event.slot
        if isinstance(event, events.Placed):
            turn.discard, turn.also, turn.matched = event.discard.name, list(event.shed), True if event.shed else None
            layout[event.slot] = turn.card
            for slot in event.shed:
                del layout[slot]
        else:
            turn.discard, turn.also, turn.matched = event.top.name if event.top else None, list(event.shown)[1:], False
            layout |= _names(event.shown) | ({event.kept_in: turn.card} if event.kept_in else {})

    def _follow_power(self, event: events.Looked | events.Swapped) -> None:
        turn = self.turns[-1]
        if isinstance(event, events.Swapped):
            own, theirs = self._layouts[event.player], self._layouts[event.opponent]
            own[event.slot], theirs[event.their_slot] = theirs[event.their_slot], own[event.slot]
            name, places = (
                "look-swap" if turn.power else "swap",
                {event.player: event.slot, event.opponent: event.their_slot},
            )
        else:
            name, places = event.power, dict(event.cards.keys())
        slot = places.pop(event.player, None)
        owner, owner_slot = next(iter(places.items()), (None, None))
        swapped = isinstance(event, events.Swapped)
        turn.power = {"name": name, "slot": slot, "owner": owner, "owner_slot": owner_slot, "swapped": swapped}

    def _follow_snap(self, event: events.Snapped) -> None:
        penalty = _names(event.penalty)
        self._layouts[event.player] |= penalty
        if event.right:
            del self._layouts[event.owner][event.slot]
        self.turns[-1].snap = {
            "player": event.player,
            "owner": event.owner,
            "owner_slot": event.slot,
            "card": event.card.name,
            "right": event.right,
            "gave": None,
            "last_card": False,
            "penalty": next(iter(penalty.values()), None),
        }

    def _write_hands(self, turn: HiddenTurn) -> None:
        self._width = max(self._width, *(max(layout, default=0) for layout in self._layouts.values()))
        turn.hands = [[layout.get(slot) for slot in range(1, self._width + 1)] for layout in self._layouts.values()]
        if turn.snap:
            turn.snap["last_card"] = not self._layouts[turn.snap["player"]]


def _name(card: Card | None) -> str:
    return card.name if card else UNSEEN


def _names(layout: Layout) -> dict[int, str]:
    return {slot: _name(card) for slot, card in layout.items()}
