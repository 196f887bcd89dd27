"""`Tableau`: the cards as they lie on the table. A face-down card is None, even if a player remembers it."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfstat.game import events
from golfstat.game.move import Card
from golfstat.game.view import View
from golfstat.game.view_context import TableContext, table_context
from golfstat.rules.model import Rules


@dataclass
class Tableau:
    table: TableContext
    layouts: dict[int, dict[int, Card | None]]  # by player and slot
    pile: list[Card]  # top card last
    stock_size: int
    closer: int | None = None
    has_knocked: bool = False  # whether the closer knocked or called, and did not go out
    holder: int | None = None  # the player who holds a card that they have yet to place
    held: Card | None = None

    @classmethod
    def of_view(cls, view: View) -> "Tableau":
        face_up = view.face_up
        layouts = {
            player: {slot: card if slot in face_up[player] else None for slot, card in layout.items()}
            for player, layout in sorted(view.layouts.items())
        }
        has_knocked = view.closer is not None and None in layouts[view.closer].values()
        table, holder = table_context(view.rules, len(layouts)), view.player if view.drawn else None
        return cls(table, layouts, list(view.pile), view.stock_size, view.closer, has_knocked, holder, view.drawn)

    @classmethod
    def after(cls, rules: Rules, hole: Sequence[events.Event]) -> "Tableau":
        """The table after a hole's first events, as one player saw them."""
        deal, *later = hole
        assert isinstance(deal, events.HoleStarted)
        table = table_context(rules, len(deal.layouts))
        undealt = sum(table.deck.values()) - sum(map(len, deal.layouts.values())) - 1
        tableau = cls(
            table, {player: dict.fromkeys(each) for player, each in deal.layouts.items()}, [deal.top], undealt
        )
        for event in later:
            tableau._follow(event)
        return tableau

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Reshuffled():
                self.stock_size, self.pile = len(self.pile[:-1]), self.pile[-1:]
            case events.Flipped(player, slot, card):
                self.layouts[player][slot] = card
            case events.ColumnRemoved(player, slots, card):
                self._discard(player, dict.fromkeys(slots, card))
            case events.Drew(player, card):
                self.holder, self.held, self.stock_size = player, card, self.stock_size - 1
            case events.Refused(_, card):
                self.pile.append(card)
                self.holder = self.held = None
            case events.Placed() | events.FailedMatch():
                self._follow_card(event)
            case events.Swapped(player, slot, opponent, their_slot):
                own, theirs = self.layouts[player], self.layouts[opponent]
                own[slot], theirs[their_slot] = theirs[their_slot], own[slot]
            case events.Gave(player, slot, opponent, their_slot):
                self.layouts[opponent][their_slot] = self.layouts[player].pop(slot)
            case events.Snapped(_, owner, slot, card, right=True):
                self._discard(owner, {slot: card})
            case events.Snapped(player, penalty=penalty):
                self.layouts[player] |= dict.fromkeys(penalty)
                self.stock_size -= len(penalty)
            case events.Knocked(player) | events.WentOut(player):
                self.closer, self.has_knocked = player, isinstance(event, events.Knocked)
            case events.HoleEnded(layouts=layouts):
                self.layouts = {player: dict(layout) for player, layout in layouts.items()}

    def _follow_card(self, event: events.Placed | events.FailedMatch) -> None:
        rules, from_pile = self.table.rules, event.source == "pile"
        is_face_up = not rules.form.hidden or (from_pile and rules.pile_cards == "face-up")
        face, self.holder, self.held = event.card if is_face_up else None, None, None
        if from_pile:
            self.pile.pop()
        if isinstance(event, events.Placed):
            self._discard(event.player, {slot: card for slot, card in event.shed.items() if card})
            self.pile.append(event.discard)
            self.layouts[event.player][event.slot] = face
        elif event.kept_in:
            self.layouts[event.player][event.kept_in] = face
        elif event.top:
            self.pile.append(event.top)

    def _discard(self, player: int, cards: dict[int, Card]) -> None:
        for slot, card in cards.items():
            del self.layouts[player][slot]
            self.pile.append(card)
