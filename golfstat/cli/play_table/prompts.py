"""What the person is asked in each phase, and the move that their answer means."""

import re

from golfstat.game.move import Kind, Move
from golfstat.game.view import View

_POWER_PROMPTS = {
    "peek": "Peek at which slot of yours?",
    "spy": "Spy on which card? Type a player and a slot, as in 2 1.",
    "swap": "Swap? Type your slot, a player and their slot, as in 3 2 1.",
    "look-swap": "Look, and perhaps swap? Type your slot, a player and their slot, as in 3 2 1.",
}
_REFUSALS = {"none": "[r] refuses it.", "may": "[r] refuses it, and [f SLOT] also turns a card."}
_KEYS = {"d": Move.draw(), "r": Move.refuse(), "k": Move.knock(), "c": Move.knock(), "n": Move.skip()}
_LONGEST_ANSWER = 40


def prompt(view: View, picked_up: bool) -> str:
    """The question to ask. `picked_up` is whether the person holds the pile's card, which they may put back."""
    rules, top = view.rules, view.top.name if view.top else ""
    where = "Which slot, or slots that match?" if rules.shedding == "match" else "Which slot?"
    call = f"[k] {rules.form.call}"
    if view.phase == "opening":
        turned = rules.form.slots - list(view.layout.values()).count(None)
        return f"Turn up which slot? {rules.opening_flips - turned} to turn, one at a time."
    if view.phase == "choosing" and picked_up:
        return f"You picked up the {top}. {where} [u] puts it back."
    if view.phase == "choosing":
        calls = [call] if Move.knock() in view.moves else []
        flips = ["[f SLOT] only turn up a card"] if rules.flip_instead == "yes" else []
        return ", ".join(["[d] draw", "[p] pick up the pile", *flips, *calls, "[h] hint", "[q] quit."])
    if view.drawn:
        refusal = _REFUSALS.get(rules.flip_on_refuse, "[f SLOT] refuses it and turns a card.")
        power = "" if view.drawn.power == "none" else f" That lets you {view.drawn.power}."
        return f"You drew {view.drawn.name}. {where} {refusal}{power}"
    if view.phase == "power" and view.top:
        return f"{_POWER_PROMPTS[view.top.power]} [n] passes."
    return {
        "deciding": "Swap them? [y] or [n].",
        "snapping": f"Snap on the {top}? Type your slot, or a player and a slot. [n] or Enter passes.",
        "giving": "Give which slot of yours?",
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
