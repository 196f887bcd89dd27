"""A hidden-card turn written down. Players and slots count from 1, and cards go by name."""

from dataclasses import dataclass, field
from typing import Any

from golfstat.engine.actions import DRAW, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.hidden import view as hidden
from golfstat.engine.phases import CHOOSING
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper

_POWERS = {hidden.PEEK: "peek", hidden.SPY: "spy", hidden.SWAP: "swap", hidden.LOOK: "look-swap"}


@dataclass
class HiddenMove:
    player: int
    source: str  # "stock", "pile" or "knock"
    card: str | None = None
    slot: int | None = None
    discard: str | None = None  # the pile's top, once the card is placed or refused
    flip: None = None
    also: list[int] = field(default_factory=list)  # slots claimed to match `slot`
    matched: bool | None = None
    power: dict[str, Any] | None = None
    snap: dict[str, Any] | None = None
    hands: list[list[str | None]] = field(default_factory=list)  # afterwards, by player; None is an empty slot


class Scribe:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.view, self.names = stepper, stepper.view, stepper.lineup.rules.deck.names

    def opening(self) -> list[list[int]]:
        rules = self.stepper.lineup.rules
        return [
            list(range(rules.form.slots - rules.opening_flips + 1, rules.form.slots + 1))
            for _ in self.stepper.player_at
        ]

    def turn(self) -> list[HiddenMove]:
        """A move, and a knock if one ends the turn. Nothing if the draw found the stock gone for good."""
        stepper, moves = self.stepper, [HiddenMove(self._player(self.view["seat"]), "stock")]
        stepper.move_under_way = moves[0]
        while True:
            action = stepper.ask()
            self._note(moves, action)
            if stepper.hole_over or self.view["phase"] == CHOOSING:
                break
        for move in moves:
            move.hands = self._hands()
            if move.snap:
                move.snap["last_card"] = not any(move.hands[move.snap["player"] - 1])
        return [] if action == DRAW else moves

    def _note(self, moves: list[HiddenMove], action: int) -> None:
        move, verb = moves[0], action & hidden.VERB_MASK
        if verb == hidden.CALL:
            moves[:] = [*moves[: move.card is not None], HiddenMove(move.player, "knock")]
        elif verb in _POWERS:
            self._note_power(move, action)
        elif verb == hidden.GIVE and move.snap:
            move.snap["gave"] = (action & SLOT_MASK) + 1
        elif verb == hidden.SNAP:
            return self._play_snap(move, action)
        elif verb not in (DRAW, hidden.PASS):
            return self._play_card(move, action)
        return self.stepper.apply(action)

    def _play_card(self, move: HiddenMove, action: int) -> None:
        view, from_pile = self.view, action & hidden.VERB_MASK == TAKE
        move.source, move.card = "pile" if from_pile else "stock", self._name(view["top" if from_pile else "held"])
        if action != REFUSE:
            move.slot = (action & SLOT_MASK) + 1
            move.also = [slot + 1 for slot in range(view["width"]) if action >> hidden.ALSO_AT >> slot & 1]
        if move.slot and move.also:
            cards = self.stepper.table["cards"][view["seat"]]
            move.matched = len({view["rules"]["rank"][cards[slot - 1]] for slot in (move.slot, *move.also)}) == 1
        self.stepper.apply(action)
        move.discard, move.hands = self._name(view["top"]), self._hands()

    def _note_power(self, move: HiddenMove, action: int) -> None:
        verb = action & hidden.VERB_MASK
        if move.power:  # the swap that follows a look
            move.power["swapped"] = True
            return
        owner, slot = hidden.target_of(action)
        move.power = {
            "name": _POWERS[verb],
            "slot": None if verb == hidden.SPY else (action & SLOT_MASK) + 1,
            "owner": None if verb == hidden.PEEK else self._player(owner),
            "owner_slot": None if verb == hidden.PEEK else slot + 1,
            "swapped": verb == hidden.SWAP,
        }

    def _play_snap(self, move: HiddenMove, action: int) -> None:
        (owner, slot), seat, cards = hidden.target_of(action), self.view["seat"], self.stepper.table["cards"]
        card, before = cards[owner, slot], cards[seat].copy()
        rank = self.view["rules"]["rank"]
        right = bool(rank[card] == rank[self.view["top"]])
        self.stepper.apply(action)
        penalty = [self._name(new) for old, new in zip(before, cards[seat], strict=True) if old == DOWN != new]
        move.snap = {"player": self._player(seat), "owner": self._player(owner), "owner_slot": slot + 1}
        move.snap |= {
            "card": self._name(card),
            "right": right,
            "gave": None,
            "last_card": False,
            "penalty": penalty[0] if penalty else None,
        }

    def _hands(self) -> list[list[str | None]]:
        cards, player_at = self.stepper.table["cards"][:, : self.view["width"]], self.stepper.player_at
        return [list(map(self._name, cards[player_at.index(player)])) for player in range(len(player_at))]

    def _player(self, seat: int) -> int:
        return self.stepper.player_at[seat] + 1

    def _name(self, card: int) -> str | None:
        return None if card == DOWN else self.names[card]
