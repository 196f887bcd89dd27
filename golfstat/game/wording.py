"""Moves in words: one that is advised, a turn told at the table, and a turn in a replay."""

from collections.abc import Sequence
from typing import Any

from golfstat.common.text import listed
from golfstat.game.card import Card
from golfstat.game.move import Move
from golfstat.game.turns import UNSEEN, HiddenTurn, Turn
from golfstat.game.view import View
from golfstat.rules.cards import BLACK_KING, RED_KING
from golfstat.rules.model import Rules

SECOND_PERSON = "You"  # the name of a player who is spoken to

_UNCLEAR_NAMES = {"*": "joker", BLACK_KING: "black king", RED_KING: "red king"}


def doing(name: str, verb: str) -> str:
    """A verb in the present tense that agrees with this player's name: "You draw", but "P2 draws"."""
    if name == SECOND_PERSON:
        return verb
    return f"{verb}es" if verb.endswith(("ch", "o")) else f"{verb}s"


def spoken(card: Card, rules: Rules, plural: bool = False) -> str:
    """A card as people say it, such as "nine" or "red king"."""
    return rules.deck.spoken(rules.deck.names.index(card.name), plural)


def advised(move: Move, card: str, rules: Rules, has_drawn: bool = True) -> str:
    """A move as an instruction, such as "take the 9 for slot 4". `card` is the drawn one, or else the pile's top."""
    slots, theirs = slots_in_words([move.slot, *move.also]), _place(move.player, move.their_slot)
    card = _UNCLEAR_NAMES.get(card, card)
    return {
        "draw": "draw from the stock",
        "take": f"take the {card} for {slots}",
        "place": f"put the {card} in {slots}",
        "refuse": f"refuse the {card}",
        "flip": f"refuse the {card} and turn {slots}" if has_drawn else f"only turn up {slots}",
        "knock": rules.form.call,
        "skip": "pass",
        "peek": f"peek at {slots}",
        "spy": f"spy on {theirs}",
        "swap": f"swap {slots} with {theirs}",
        "look": f"look at {slots} and {theirs}",
        "snap": f"snap {theirs}",
        "give": f"give {slots}",
    }[move.kind]


def advised_in(view: View, move: Move) -> str:
    """A move of this view as an instruction."""
    if view.phase == "opening":
        return f"turn up slot {move.slot}"
    card = view.drawn or view.top
    return advised(move, card.name if card else UNSEEN, view.rules, has_drawn=bool(view.drawn))


def told(turn: HiddenTurn, rules: Rules) -> str:
    """What was done with the turn's card, to follow the player's name in a sentence."""
    if turn.source == "knock":
        return f"{rules.form.call}s"
    if turn.source == "flip":
        return f"only turns up slot {turn.flip}"
    if turn.slot is None:
        return f"{_got(turn)} and discards it" + (f", turning up slot {turn.flip}" if turn.flip else "")
    if turn.matched is False:
        shown = [f"{turn.hands[turn.player - 1][slot - 1]} in slot {slot}" for slot in (turn.slot, *turn.also)]
        return f"{_got(turn)}, and shows {listed(shown)}, which do not match"
    return f"{_got(turn)} for {slots_in_words([turn.slot, *turn.also])}, and discards {turn.discard}"


def open_turn_in_brief(turn: Turn, covers: bool, turned: str | None) -> str:
    """An open-form turn for a replay's line. `covers` says the discard lay face down; `turned` is the card flipped."""
    if turn.source in ("knock", "flip"):
        return f"only turns {turned} (slot {turn.flip})" if turn.flip else "knocks"
    if turn.slot:
        return f"{_got(turn)}, drops {'hidden ' if covers else ''}{turn.discard} (slot {turn.slot})"
    return f"{_got(turn)}, refuses it" + (f", turns {turned} (slot {turn.flip})" if turn.flip else "")


def hidden_turn_in_brief(turn: HiddenTurn, rules: Rules) -> str:
    """A hidden-card turn for a replay's line."""
    if turn.source == "knock":
        return f"{rules.form.call}s"
    if turn.slot is None:
        return f"{_got(turn)}, discards it"
    slots = slots_in_words([turn.slot, *turn.also])
    return (
        f"{_got(turn)}, but {slots} do not match"
        if turn.matched is False
        else f"{_got(turn)}, drops {turn.discard} ({slots})"
    )


def aftermath(turn: HiddenTurn) -> list[str]:
    """A line for each thing that followed the turn's discard: a column removed, a power and a snap."""
    lines = [tell(part) for tell, part in ((_power, turn.power), (_snap, turn.snap)) if part]
    return [removal(turn.removed), *lines] if turn.removed else lines


def removal(slots: Sequence[int]) -> str:
    return f"slots {listed(sorted(slots))} match, and go onto the pile"


def _got(turn: Turn) -> str:
    return f"takes the {turn.card}" if turn.source == "pile" else f"draws {turn.card}"


def slots_in_words(slots: Sequence[int | None]) -> str:
    return f"{'slots' if len(slots) > 1 else 'slot'} {listed(slots)}"


def _place(owner: int | None, slot: int | None) -> str:
    return f"P{owner}'s slot {slot}"


def _power(power: dict[str, Any]) -> str:
    own, theirs = f"slot {power['slot']}", _place(power["owner"], power["owner_slot"])
    return {
        "peek": f"peeks at {own}",
        "spy": f"spies on {theirs}",
        "swap": f"swaps {own} with {theirs}",
        "look-swap": f"looks at {own} and {theirs}, and {'swaps' if power['swapped'] else 'leaves'} them",
    }[power["name"]]


def _snap(snap: dict[str, Any]) -> str:
    is_own = snap["owner"] == snap["player"]
    where = f"slot {snap['owner_slot']}" if is_own else _place(snap["owner"], snap["owner_slot"])
    parts = [f"P{snap['player']} snaps the {snap['card']} in {where}"]
    if not snap["right"]:
        parts.append(f"wrongly, and is dealt {snap['penalty']}" if snap["penalty"] else "wrongly")
    if snap["gave"]:
        parts.append(f"and gives slot {snap['gave']}")
    if snap["last_card"]:
        parts.append("and has no cards left")
    return ", ".join(parts)
