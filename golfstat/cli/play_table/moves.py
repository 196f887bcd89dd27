"""What the person is asked in each phase, and the action that their answer means."""

import re
from collections.abc import Callable

from golfstat.common.text import listed
from golfstat.engine import actions as open_actions
from golfstat.engine.hidden import view as hidden
from golfstat.engine.jit import Record
from golfstat.engine.phases import CHOOSING, HOLDING, NOBODY, OPENING
from golfstat.rules.model import Rules

_POWER_PROMPTS = {
    "peek": "Peek at which slot of yours?",
    "spy": "Spy on which card? Type a player and a slot, as in 2 1.",
    "swap": "Swap? Type your slot, a player and their slot, as in 3 2 1.",
    "look-swap": "Look, and perhaps swap? Type your slot, a player and their slot, as in 3 2 1.",
}
_POWER_VERBS = {"peek": hidden.PEEK, "spy": hidden.SPY, "swap": hidden.SWAP, "look-swap": hidden.LOOK}


def prompt(view: Record, rules: Rules, picked_up: bool) -> str:
    names, phase = rules.deck.names, view["phase"]
    top = dict(enumerate(names)).get(view["top"])
    where = "Which slot" + ", or slots that match" * (rules.shedding == "match") + "?"
    call = f"[k] {rules.form.call}"
    if phase == OPENING:
        left = rules.opening_flips - (rules.form.slots - int(view["face_down"][view["seat"]]))
        return f"Turn up which slot? {left} to turn, one at a time."
    if phase == CHOOSING and picked_up:
        return f"You picked up the {top}. {where} [u] puts it back."
    if phase == CHOOSING:
        may_call = rules.form.hidden and rules.call == "instead-of-drawing" and view["closer"] == NOBODY
        return "[d] draw, [p] pick up the pile" + f", {call}" * bool(may_call) + ", [h] hint, [q] quit."
    if phase == HOLDING:
        flip = {"none": "[r] refuses it.", "may": "[r] refuses it, and [f SLOT] also turns a card."}
        refusal = flip.get(rules.flip_on_refuse, "[f SLOT] refuses it and turns a card.")
        power = rules.card_powers[view["held"]]
        return f"You drew {names[view['held']]}. {where} {refusal}" + f" That lets you {power}." * bool(power != "none")
    if phase == hidden.USING_POWER:
        return f"{_POWER_PROMPTS[rules.card_powers[view['top']]]} [n] passes."
    return {
        hidden.DECIDING: "Swap them? [y] or [n].",
        hidden.SNAPS: f"Snap on the {top}? Type your slot, or a player and a slot. [n] or Enter passes.",
        hidden.GIVING: "Give which slot of yours?",
        hidden.CALLING: f"{call}, or [n] play on.",
    }[phase]


def action_of(typed: str, view: Record, rules: Rules, seat_of: Callable[[int], int], picked_up: bool) -> int:
    """0, which is never legal, if the answer means nothing here."""
    word, phase = "".join(re.findall("[a-z]", typed))[:1], view["phase"]
    numbers = [int(number) - 1 for number in re.findall(r"[0-9]+", typed[:40])]
    if not all(0 <= number <= open_actions.SLOT_MASK for number in numbers):
        return 0
    if not numbers:
        simple = {
            "d": open_actions.DRAW * (not picked_up),
            "r": open_actions.REFUSE,
            "k": hidden.CALL,
            "c": hidden.CALL,
            "n": hidden.PASS,
        }
        if phase == hidden.DECIDING and word == "y":
            return int(view["pending"]) - hidden.LOOK + hidden.SWAP
        return hidden.PASS if phase == hidden.SNAPS and not typed else simple.get(word, 0)
    slot, *more = numbers
    if phase in (OPENING, hidden.GIVING) or word == "f":
        return 0 if more else slot + (hidden.GIVE if phase == hidden.GIVING else open_actions.FLIP)
    if phase in (CHOOSING, HOLDING):
        verb = open_actions.PLACE if phase == HOLDING else open_actions.TAKE * (picked_up or word == "p")
        return (verb and verb + slot + (sum(1 << other for other in set(more)) << hidden.ALSO_AT)) * (
            rules.form.hidden or not more
        )
    return _aimed(numbers, view, rules, seat_of) if phase in (hidden.USING_POWER, hidden.SNAPS) else 0


def _aimed(numbers: list[int], view: Record, rules: Rules, seat_of: Callable[[int], int]) -> int:
    """A power or a snap. The last two numbers, if there are two, are a player and a slot."""
    verb = hidden.SNAP if view["phase"] == hidden.SNAPS else _POWER_VERBS.get(rules.card_powers[view["top"]], 0)
    if verb == hidden.SNAP and len(numbers) == 1:
        numbers = [0, *numbers]
    if len(numbers) != {hidden.PEEK: 1, hidden.SPY: 2, hidden.SNAP: 2}.get(verb, 3):
        return 0
    if verb == hidden.PEEK:
        return verb + numbers[0]
    *own, player, slot = numbers
    return verb + sum(own) + (seat_of(player) << hidden.THEIR_SEAT_AT) + (slot << hidden.THEIR_SLOT_AT)


def hidden_hint(action: int, player_at: list[int]) -> str:
    """An action of the hidden-card games, in words."""
    slot, (seat, their_slot) = (action & open_actions.SLOT_MASK) + 1, hidden.target_of(action)
    slots = listed([slot, *(other + 1 for other in range(16) if action >> hidden.ALSO_AT >> other & 1)])
    theirs = f"P{player_at[seat] + 1}'s slot {their_slot + 1}"
    return {
        open_actions.DRAW: "draw from the stock",
        open_actions.REFUSE: "refuse it",
        open_actions.TAKE: f"take the pile's card for slot {slots}",
        open_actions.PLACE: f"put it in slot {slots}",
        hidden.CALL: "end the hole with k",
        hidden.PASS: "pass",
        hidden.PEEK: f"peek at slot {slot}",
        hidden.SPY: f"spy on {theirs}",
        hidden.SWAP: f"swap slot {slot} with {theirs}",
        hidden.LOOK: f"look at slot {slot} and {theirs}",
        hidden.SNAP: f"snap {theirs}",
        hidden.GIVE: f"give slot {slot}",
    }[action & hidden.VERB_MASK]
