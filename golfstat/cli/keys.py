"""What the person may type in each phase of a game, and the move that it means."""

import re

from golfstat.game.move import Kind, Move
from golfstat.game.view import View

_REFUSALS = {"none": "[r] refuses it.", "may": "[r] refuses it, and [f SLOT] also turns a card."}
_TARGETS = {"peek": "a slot", "spy": "a player and a slot, as in 2 1"}  # by power
_KEYS = {"d": Move.draw(), "r": Move.refuse(), "k": Move.knock(), "c": Move.knock(), "n": Move.skip()}
_LONGEST_ANSWER = 40


def keys_for(view: View, picked_up: bool) -> str:
    """What to type, to follow the prompt. `picked_up` is whether the person holds the pile's card."""
    rules, call = view.rules, f"[k] {view.rules.form.call}"
    where = "Type a slot, or slots that match." if rules.shedding == "match" else "Type a slot."
    if view.phase == "choosing" and not picked_up:
        flips = ["[f SLOT] only turn up a card"] if rules.flip_instead == "yes" else []
        calls = [call] if Move.knock() in view.moves else []
        return ", ".join(["[d] draw", "[p] pick up the pile", *flips, *calls, "[h] hint", "[q] quit."])
    if view.phase == "power" and view.top:
        return f"Type {_TARGETS.get(view.top.power, 'your slot, a player and their slot, as in 3 2 1')}. [n] passes."
    return {
        "opening": "Type one slot at a time.",
        "choosing": f"{where} [u] puts it back.",
        "holding": f"{where} {_REFUSALS.get(rules.flip_on_refuse, '[f SLOT] refuses it and turns a card.')}",
        "deciding": "[y] or [n].",
        "snapping": "Type your slot, or a player and a slot. [n] or Enter passes.",
        "giving": "Type a slot.",
        "calling": f"{call}, or [n] play on.",
    }[view.phase]


def read_move(typed: str, view: View, picked_up: bool) -> Move | None:
    """The move that an answer means, legal or not. None if it means nothing here."""
    key = "".join(re.findall("[a-z]", typed))[:1]
    numbers = [int(number) for number in re.findall(r"[0-9]+", typed[:_LONGEST_ANSWER])]
    if numbers:
        return _with_numbers("p" if picked_up and key != "f" else key, numbers, view)
    if view.phase == "deciding" and key == "y":
        return next((move for move in view.moves if move.kind == "swap"), None)
    if view.phase == "snapping" and not typed:
        return Move.skip()
    return None if picked_up else _KEYS.get(key)


def is_allowed(view: View, move: Move) -> bool:
    """A view lists every legal move but the claims of a match."""
    others = view.layout.keys() - {move.slot} if view.rules.shedding == "match" else set()
    return move._replace(also=()) in view.moves and others.issuperset(move.also)


def _with_numbers(key: str, numbers: list[int], view: View) -> Move | None:
    match "opening" if key == "f" else view.phase, numbers:
        case "opening", [slot]:
            return Move.flip(slot)
        case "choosing", [slot, *also] if key == "p":
            return Move.take(slot, also)
        case "holding", [slot, *also]:
            return Move.place(slot, also)
        case "power", [slot]:
            return Move.peek(slot)
        case "power", [player, their_slot]:
            return Move.spy(player, their_slot)
        case "power", [slot, player, their_slot] if view.top:
            kind: Kind = "swap" if view.top.power == "swap" else "look"
            return Move(kind, slot, player, their_slot)
        case "snapping", [slot]:
            return Move.snap(view.player, slot)
        case "snapping", [player, their_slot]:
            return Move.snap(player, their_slot)
        case "giving", [slot]:
            return Move.give(slot)
    return None
