"""A hidden-card hole as an account to read. The reader sees every card; the players did not."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from golfstat.common.text import listed
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.engine.hidden.transcript import HiddenMove

EMPTY = "·"


def hand_of(cards: list[str | None]) -> list[str]:
    return [card or EMPTY for card in cards]


def move_lines(number: int, move: "HiddenMove", rules: Rules) -> Iterator[str]:
    hand = " ".join(f"{card:>2}" for card in hand_of(move.hands[move.player - 1]))
    yield f"{number:>3} P{move.player:<2} {_card_play(move, rules):<44} {hand}"
    yield from (f"{'':8}{line}" for line in aftermath(move))


def aftermath(move: "HiddenMove") -> list[str]:
    return [tell(part) for tell, part in ((_power, move.power), (_snap, move.snap)) if part]


def _card_play(move: "HiddenMove", rules: Rules) -> str:
    if move.source == "knock":
        return f"{rules.form.call}s"
    got = f"takes the {move.card}" if move.source == "pile" else f"draws {move.card}"
    if move.slot is None:
        return f"{got}, discards it"
    slots = f"slot{'s' * bool(move.also)} {listed([move.slot, *move.also])}"
    return f"{got}, but {slots} do not match" if move.matched is False else f"{got}, drops {move.discard} ({slots})"


def _power(power: dict[str, Any]) -> str:
    own, theirs = f"slot {power['slot']}", f"P{power['owner']}'s slot {power['owner_slot']}"
    return {
        "peek": f"peeks at {own}",
        "spy": f"spies on {theirs}",
        "swap": f"swaps {own} with {theirs}",
        "look-swap": f"looks at {own} and {theirs}, and {'swaps' if power['swapped'] else 'leaves'} them",
    }[power["name"]]


def _snap(snap: dict[str, Any]) -> str:
    whose = "" if snap["owner"] == snap["player"] else f"P{snap['owner']}'s "
    told = f"P{snap['player']} snaps the {snap['card']} in {whose}slot {snap['owner_slot']}"
    if not snap["right"]:
        return f"{told}, wrongly" + f", and is dealt {snap['penalty']}" * bool(snap["penalty"])
    return (
        told
        + f", and gives slot {snap['gave']}" * bool(snap["gave"])
        + ", and has no cards left" * bool(snap["last_card"])
    )
