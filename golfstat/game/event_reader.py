"""`EventReader`: steps the engine, and tells as events what it recorded of each step. They hold every card."""

import copy
from collections.abc import Iterator, Mapping
from typing import cast

from immutabledict import immutabledict

from golfstat.engine import ENDS
from golfstat.engine.actions import CHOOSING, HOLDING
from golfstat.engine.jit.compiler import Record
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.game import events
from golfstat.game.action_codes import move_of, slots_in
from golfstat.game.events import Event
from golfstat.game.move import Card, Layout, Move
from golfstat.game.view_context import table_context
from golfstat.rules.keys import POWERS


class EventReader:
    def __init__(self, stepper: Stepper) -> None:
        players = len(stepper.lineup.bots)
        self.stepper, self.table = stepper, table_context(stepper.lineup.rules, players)
        self.order: tuple[int, ...] = ()  # the players by seat, in this hole
        self.totals: Mapping[int, int] = immutabledict(dict.fromkeys(range(1, players + 1), 0))

    def copy(self) -> "EventReader":
        other = copy.copy(self)
        other.stepper = self.stepper.copy()
        return other

    def begin_hole(self) -> events.HoleStarted:
        self.stepper.begin_hole()
        self.order = tuple(player + 1 for player in self.stepper.player_at)
        top = self._card(self.stepper.view["top"])
        return events.HoleStarted(self.stepper.hole, self.order, self._layouts(), self.table.rules.peeked_slots, top)

    def apply(self, action: int) -> list[Event]:
        """Play an action for the player to move, and score the hole if that ends it."""
        stepper, view, move = self.stepper, self.stepper.view, move_of(action, self.order)
        player, phase, closer = self.order[view["seat"]], view["phase"], view["closer"]
        reshuffles, awaited_starter = stepper.table["reshuffles"], stepper.awaits_starter
        stepper.apply(action)
        happened: list[Event] = [events.Reshuffled()] if stepper.table["reshuffles"] != reshuffles else []
        happened += self._effects(move, player, phase, stepper.turn)
        if move.slot and stepper.turn["removed"]:
            happened.append(events.ColumnRemoved(player, slots_in(stepper.turn["removed"]), self._card(view["top"])))
        if awaited_starter and not stepper.awaits_starter:
            self.order = tuple(player + 1 for player in stepper.player_at)
            happened.append(events.StarterChosen(self.order))
        if view["closer"] != closer and move.kind != "knock":
            happened.append(events.WentOut(int(stepper.turn["closer"])))
        return [*happened, *self._finish_hole()] if stepper.hole_over else happened

    def _effects(self, move: Move, player: int, phase: int, turn: Record) -> Iterator[Event]:
        slot, other, their_slot, snap = move.slot or 0, move.player or 0, move.their_slot or 0, turn["snap"]
        if move.kind in ("refuse", "flip") and phase == HOLDING:
            yield events.Refused(player, self._card(turn["card"]))
        match move.kind:
            case "flip":
                yield events.Flipped(player, slot, self._card(turn["cards"][slot - 1]), bool(phase == CHOOSING))
            case "draw" if turn["card"] != DOWN:
                yield events.Drew(player, self._card(turn["card"]))
            case "take" | "place":
                yield self._card_played(move, player, turn)
            case "peek" | "spy" | "look":
                seen = {(player, slot): turn["cards"][slot - 1], (other, their_slot): turn["spied"]}
                cards = immutabledict({place: self._card(kind) for place, kind in seen.items() if all(place)})
                yield events.Looked(player, POWERS[turn["power"]["name"]], cards)
            case "swap":
                yield events.Swapped(player, slot, other, their_slot)
            case "snap":
                penalty = immutabledict(
                    {int(turn["new_slot"]): self._card(snap["penalty"])} if turn["new_slot"] else {}
                )
                yield events.Snapped(player, other, their_slot, self._card(snap["card"]), bool(snap["right"]), penalty)
            case "give":
                yield events.Gave(player, slot, int(snap["owner"]), int(snap["owner_slot"]))
            case "knock":
                yield events.Knocked(player)

    def _card_played(self, move: Move, player: int, turn: Record) -> Event:
        slot, card, discard = move.slot or 0, self._card(turn["card"]), self._card(turn["discard"])
        source: events.Source = "pile" if move.kind == "take" else "stock"
        is_public = source == "pile" or not self.table.rules.form.hidden
        shown = immutabledict({each: self._card(turn["cards"][each - 1]) for each in (slot, *move.also)})
        if turn["matched"] or not move.also:
            return events.Placed(player, source, card, is_public, slot, discard, shown.delete(slot))
        kept_in = int(turn["new_slot"]) or None
        return events.FailedMatch(player, source, card, is_public or not kept_in, slot, shown, kept_in, discard)

    def _finish_hole(self) -> Iterator[Event]:
        rows, earlier = self.stepper.finish_hole(), self.totals
        layout_scores, scores, totals = (
            immutabledict(dict(enumerate(rows[name].tolist(), start=1))) for name in ("layout_score", "score", "total")
        )
        self.totals, end = totals, ENDS[self.stepper.table["end"]]
        halved = tuple(player for player, total in totals.items() if total != earlier[player] + scores[player])
        closer = int(self.stepper.turn["closer"]) or None
        yield events.HoleEnded(self.stepper.hole, end, closer, self._layouts(), layout_scores, scores, totals, halved)
        if self.stepper.game_over:
            yield events.GameEnded(totals, tuple(player for player in totals if totals[player] == min(totals.values())))

    def _layouts(self) -> Mapping[int, Layout]:
        seats = zip(
            self.order, self.stepper.table["cards"].tolist(), self.stepper.view["filled"].tolist(), strict=False
        )
        return immutabledict(
            {
                player: immutabledict({slot: self._card(kinds[slot - 1]) for slot in slots_in(filled)})
                for player, kinds, filled in sorted(seats)
            }
        )

    def _card(self, kind: int) -> Card:
        return cast(Card, self.table.cards[kind])
