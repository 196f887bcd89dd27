"""`Recorder`: steps the engine, and says what each step did as events."""

import copy
from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from immutabledict import immutabledict

from golfstat.engine import ENDS
from golfstat.engine.phases import CHOOSING, HOLDING, NOBODY
from golfstat.engine.stepper import Stepper
from golfstat.game import events
from golfstat.game.action_codes import move_of
from golfstat.game.card import Card
from golfstat.game.events import Event
from golfstat.game.move import Move
from golfstat.game.view_context import table_context


class _Position(NamedTuple):
    """The whole table at one moment, unseen cards included."""

    player: int  # to move
    layouts: Mapping[int, Mapping[int, Card]]
    drawn: Card | None
    top: Card | None
    closer: int | None
    reshuffles: int
    is_choosing: bool


class Recorder:
    """Compares the table before and after each action. Its events hold every card, seen or not."""

    def __init__(self, stepper: Stepper) -> None:
        players = len(stepper.lineup.bots)
        self.stepper, self.table = stepper, table_context(stepper.lineup.rules, players)
        self.order: tuple[int, ...] = ()  # the players by seat, in this hole
        self.totals: Mapping[int, int] = immutabledict(dict.fromkeys(range(1, players + 1), 0))

    def copy(self) -> "Recorder":
        other = copy.copy(self)
        other.stepper = self.stepper.copy()
        return other

    def begin_hole(self) -> events.HoleStarted:
        self.stepper.begin_hole()
        self._read_the_order()
        self._now, rules = self._position(), self.table.rules
        last_slots = range(rules.form.slots - rules.opening_flips + 1, rules.form.slots + 1)
        peeked = tuple(last_slots) if rules.form.hidden else ()
        return events.HoleStarted(self.stepper.hole, self.order, self._now.layouts, peeked, cast(Card, self._now.top))

    def apply(self, action: int) -> list[Event]:
        """Play an action for the player to move, and score the hole if that ends it."""
        awaited_starter = self.stepper.awaits_starter
        self.stepper.apply(action)
        self._read_the_order()
        move, before, after = move_of(action, self.order), self._now, self._position()
        self._now = after
        happened: list[Event] = [events.Reshuffled()] if after.reshuffles != before.reshuffles else []
        happened += self._effects(move, before, after)
        if self.table.rules.removes_columns:
            happened += _removed_columns(before, after)
        if awaited_starter and not self.stepper.awaits_starter:
            happened.append(events.StarterChosen(self.order))
        if after.closer and not before.closer and move.kind != "knock":
            happened.append(events.WentOut(after.closer))
        return [*happened, *self._finish_hole()] if self.stepper.hole_over else happened

    def _read_the_order(self) -> None:
        self.order = tuple(player + 1 for player in self.stepper.player_at)

    def _effects(self, move: Move, before: _Position, after: _Position) -> Iterator[Event]:
        player, slot, other, their_slot = before.player, move.slot or 0, move.player or 0, move.their_slot or 0
        if move.kind in ("refuse", "flip") and before.drawn:
            yield events.Refused(player, before.drawn)
        match move.kind:
            case "flip":
                yield events.Flipped(player, slot, before.layouts[player][slot], before.is_choosing)
            case "draw" if after.drawn:
                yield events.Drew(player, after.drawn)
            case "take" | "place":
                yield self._card_played(move, before, after)
            case "peek" | "spy" | "look":
                places = [place for place in ((player, slot), (other, their_slot)) if all(place)]
                cards = immutabledict({(owner, at): before.layouts[owner][at] for owner, at in places})
                yield events.Looked(player, cast(Card, before.top).power, cards)
            case "swap":
                yield events.Swapped(player, slot, other, their_slot)
            case "snap":
                right, card = their_slot not in after.layouts[other], before.layouts[other][their_slot]
                yield events.Snapped(player, other, their_slot, card, right, _new_cards(before, after, player))
            case "give":
                taker = next(each for each in self.order if _new_cards(before, after, each))
                yield events.Gave(player, slot, taker, *_new_cards(before, after, taker))
            case "knock":
                yield events.Knocked(player)

    def _card_played(self, move: Move, before: _Position, after: _Position) -> Event:
        player, slot, layout = before.player, move.slot or 0, before.layouts[before.player]
        source: events.Source = "pile" if move.kind == "take" else "stock"
        card, is_public = before.drawn or before.top, source == "pile" or not self.table.rules.form.hidden
        if len({layout[each].rank for each in (slot, *move.also)}) == 1:
            shed = immutabledict({each: layout[each] for each in move.also})
            return events.Placed(player, source, card, is_public, slot, layout[slot], shed)
        shown = immutabledict({each: layout[each] for each in (slot, *move.also)})
        kept_in = next(iter(_new_cards(before, after, player)), None)
        return events.FailedMatch(player, source, card, is_public or not kept_in, slot, shown, kept_in, after.top)

    def _finish_hole(self) -> Iterator[Event]:
        rows, earlier = self.stepper.finish_hole(), self.totals
        layout_scores, scores, totals = (
            immutabledict(dict(enumerate(rows[name].tolist(), start=1))) for name in ("layout_score", "score", "total")
        )
        self.totals, end = totals, ENDS[self.stepper.table["end"]]
        halved = tuple(player for player, total in totals.items() if total != earlier[player] + scores[player])
        hole, closer, layouts = self.stepper.hole, self._now.closer, self._now.layouts
        yield events.HoleEnded(hole, end, closer, layouts, layout_scores, scores, totals, halved)
        if self.stepper.game_over:
            yield events.GameEnded(totals, tuple(player for player in totals if totals[player] == min(totals.values())))

    def _position(self) -> _Position:
        view, cards = self.stepper.view, self.table.cards
        kinds = self.stepper.table["cards"][: len(self.order), : self.table.rules.most_cards].tolist()
        layouts = {
            player: immutabledict({at + 1: cast(Card, cards[kind]) for at, kind in enumerate(row) if filled >> at & 1})
            for player, row, filled in sorted(zip(self.order, kinds, view["filled"].tolist(), strict=False))
        }
        return _Position(
            player=self.order[view["seat"]],
            layouts=immutabledict(layouts),
            drawn=cards[view["held"]] if view["phase"] == HOLDING else None,
            top=cards[view["top"]],
            closer=None if view["closer"] == NOBODY else self.order[view["closer"]],
            reshuffles=int(self.stepper.table["reshuffles"]),
            is_choosing=bool(view["phase"] == CHOOSING),
        )


def _removed_columns(before: _Position, after: _Position) -> Iterator[Event]:
    if slots := tuple(_new_cards(after, before, before.player)):
        yield events.ColumnRemoved(before.player, slots, cast(Card, after.top))


def _new_cards(before: _Position, after: _Position, player: int) -> Mapping[int, Card]:
    """The cards in those slots of a layout that were empty before."""
    return immutabledict(
        {slot: card for slot, card in after.layouts[player].items() if slot not in before.layouts[player]}
    )
