"""A table of cards as `templates/play/cards.html.j2` draws it. Each card or stack lies at a named *place*."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from golfstat.common.text import counted, signed
from golfstat.game.move import Card
from golfstat.game.view import View
from golfstat.game.wording import SECOND_PERSON, spoken
from golfstat.play.controls import HAND, PILE, STOCK, place_of
from golfstat.play.tableau import Tableau
from golfstat.rules.cards import BLACK_KING, RED_KING

_EMBLEMS = {"J": "♞", "Q": "♛", "K": "♚", "*": "★", BLACK_KING: "♚", RED_KING: "♚"}
_CORNER_MARKS = {"*": "★", BLACK_KING: "K♠", RED_KING: "K♥"}
_KINGS = {BLACK_KING: "black", RED_KING: "red"}  # where their colours count, they keep them
_TINTS = ((0, "minus"), (1, "zero"), (5, "low"), (9, "middling"), (math.inf, "high"))  # for values below each number
_ROOM, _NARROW_ROOM = 23, 14  # the cards that fit across a wide and a narrow screen, with a card's gap for each seat


class Face(NamedTuple):
    corner: str
    emblem: str  # in the middle
    value: str  # empty if the corner says it
    tint: str


class Spot(NamedTuple):
    """A place, and what lies there."""

    place: str
    label: str  # for a screen reader
    state: str  # "up", "down" or "empty"
    face: Face | None
    marks: str  # CSS classes
    can_click: bool


class SlotSpot(NamedTuple):
    slot: int
    row: int
    column: int
    spot: Spot


class Seat(NamedTuple):
    player: int
    name: str
    spots: list[SlotSpot]
    showing: str  # the score of the face-up cards, if there are any
    badge: str


@dataclass(frozen=True)
class TablePicture:
    tableau: Tableau
    names: Mapping[int, str]  # by player. The first sits nearest
    mover: int | None
    marks: Mapping[str, Iterable[str]] = field(default_factory=dict)  # the places that get each CSS class
    glimpsed: Mapping[str, Card | None] = field(default_factory=dict)  # face-down cards that show for now, by place
    clickable: Collection[str] = ()
    is_over: bool = False

    @classmethod
    def of_view(cls, view: View, names: Mapping[int, str]) -> "TablePicture":
        """A past position, in which every card that the player had seen shows."""
        seen = {
            place_of(player, slot): card for player, layout in view.layouts.items() for slot, card in layout.items()
        }
        return cls(Tableau.of_view(view), names, view.player, glimpsed=seen)

    @property
    def seats(self) -> list[Seat]:
        return list(map(self._seat, self.names))

    @property
    def sizes(self) -> dict[str, int]:
        """What the style sheet needs to fit the cards to the screen."""
        opponents, form = len(self.names) - 1, self.tableau.table.rules.form
        columns = max(self._row_and_column(max([*each, form.slots]))[1] for each in self.tableau.layouts.values())
        tiers, narrow_tiers = (
            -(-opponents // (_ROOM // (columns + 1))),
            -(-opponents // (_NARROW_ROOM // (columns + 1))),
        )
        across = {"across": -(-opponents // tiers), "narrow-across": -(-opponents // narrow_tiers)}
        return {"rows": form.rows, "columns": columns, "tiers": tiers, "narrow-tiers": narrow_tiers} | across

    @property
    def stock(self) -> Spot:
        size = self.tableau.stock_size
        return self._spot(STOCK, "Stock", None, bool(size))._replace(label=f"Stock: {counted(size, 'card')}")

    @property
    def pile(self) -> list[Spot]:
        """The top card, last, and the one below it, which shows while a card is on its way."""
        below, top = self.tableau.pile[-2:-1], self.tableau.pile[-1] if self.tableau.pile else None
        return [*(self._spot("", "", card, True) for card in below), self._spot(PILE, "Pile", top, bool(top))]

    @property
    def hand(self) -> Spot:
        return self._spot(HAND, "In hand", self.tableau.held, bool(self.tableau.holder))

    def _seat(self, player: int) -> Seat:
        table, layout, name = self.tableau.table, self.tableau.layouts[player], self.names[player]
        matched, whose, spots = table.matched(layout), "Your" if name == SECOND_PERSON else f"{name},", []
        for slot in range(1, max([*layout, table.rules.form.slots]) + 1):
            place = place_of(player, slot)
            spot = self._spot(
                place, f"{whose} slot {slot}", layout.get(slot) or self.glimpsed.get(place), slot in layout
            )
            if slot in matched:
                spot = spot._replace(marks=f"{spot.marks} matched", label=f"{spot.label}, matched")
            spots.append(SlotSpot(slot, *self._row_and_column(slot), spot))
        showing = signed(table.score(layout)) if self.is_over or any(layout.values()) else ""
        closed = f"{table.rules.form.call}ed" if self.tableau.has_knocked else "went out"
        return Seat(player, name, spots, showing, closed if player == self.tableau.closer else "")

    def _row_and_column(self, slot: int) -> tuple[int, int]:
        """Where a slot lies, from 1. Penalty cards go in new columns at the right."""
        form = self.tableau.table.rules.form
        if slot <= form.slots:
            row, column = divmod(slot - 1, form.columns)
        else:
            column, row = divmod(slot - 1, form.rows)
        return row + 1, column + 1

    def _spot(self, place: str, name: str, card: Card | None, is_filled: bool) -> Spot:
        state = "up" if card else "down" if is_filled else "empty"
        what = spoken(card, self.tableau.table.rules) if card else "face down" if is_filled else "empty"
        marks = " ".join(mark for mark, places in self.marks.items() if place in places)
        return Spot(place, f"{name}: {what}", state, _face(card) if card else None, marks, place in self.clickable)


def _face(card: Card) -> Face:
    index, value = _CORNER_MARKS.get(card.name, card.name.replace("-", "−")), signed(card.value)
    tint = _KINGS.get(card.name) or next(name for limit, name in _TINTS if card.value < limit)
    return Face(index, _EMBLEMS.get(card.name, index), "" if value == index else value, tint)
