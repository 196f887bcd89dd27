"""Moves in words: as advice, as an event told at the table, and as a line of a replay."""

from collections.abc import Mapping, Sequence
from typing import Any

from golfstat.common.text import listed, spelled
from golfstat.game import events
from golfstat.game.move import Card, Move
from golfstat.game.transcript import HiddenTurn, Turn
from golfstat.game.view import View
from golfstat.rules.cards import BLACK_KING, RED_KING
from golfstat.rules.model import Rules

SECOND_PERSON = "You"  # the name of a player who is spoken to

_UNCLEAR_NAMES = {"*": "joker", BLACK_KING: "black king", RED_KING: "red king"}

ONLOOKER = 0  # moves are told as somebody who is not playing sees them, so a person must remember their own cards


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
    slots, theirs = slots_in_words([move.slot, *move.also]), place_in_words(move.player, move.their_slot)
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
    if move.kind == "snap" and move.player == view.player:
        return f"snap slot {move.their_slot}"
    if move.kind == "skip" and view.phase == "calling":
        return "play on"
    card = view.drawn or view.top
    claim = "claim a match and " if move.also else ""
    return claim + advised(move, card.name if card else "a card", view.rules, has_drawn=bool(view.drawn))


def in_brief(turn: Turn, rules: Rules, covers: bool = False, turned: str | None = None) -> str:
    """A turn for a replay's line. `covers` says that the discard lay face down, and `turned` is the card flipped."""
    if turn.source in ("knock", "flip"):
        return f"only turns {turned} (slot {turn.flip})" if turn.flip else f"{rules.form.call}s"
    got = f"takes the {turn.card}" if turn.source == "pile" else f"draws {turn.card}"
    if not turn.slot:
        flip = f", turns {turned} (slot {turn.flip})" if turn.flip else ""
        return f"{got}, {'discards' if rules.form.hidden else 'refuses'} it{flip}"
    slots = slots_in_words([turn.slot, *(turn.also if isinstance(turn, HiddenTurn) else ())])
    if isinstance(turn, HiddenTurn) and turn.matched is False:
        return f"{got}, but {slots} do not match"
    return f"{got}, drops {'hidden ' if covers else ''}{turn.discard} ({slots})"


def aftermath(turn: HiddenTurn) -> list[str]:
    """A line for each thing that followed the turn's discard: a power, and a snap."""
    return [tell(part) for tell, part in ((_power, turn.power), (_snap, turn.snap)) if part]


def removal(slots: Sequence[int]) -> str:
    return f"slots {listed(sorted(slots))} match, and go onto the pile"


def slots_in_words(slots: Sequence[int | None]) -> str:
    return f"{'slots' if len(slots) > 1 else 'slot'} {listed(slots)}"


def place_in_words(owner: int | None, slot: int | None) -> str:
    return f"P{owner}'s slot {slot}"


def _power(power: dict[str, Any]) -> str:
    own, theirs = f"slot {power['slot']}", place_in_words(power["owner"], power["owner_slot"])
    return {
        "peek": f"peeks at {own}",
        "spy": f"spies on {theirs}",
        "swap": f"swaps {own} with {theirs}",
        "look-swap": f"looks at {own} and {theirs}, and {'swaps' if power['swapped'] else 'leaves'} them",
    }[power["name"]]


def _snap(snap: dict[str, Any]) -> str:
    is_own = snap["owner"] == snap["player"]
    where = f"slot {snap['owner_slot']}" if is_own else place_in_words(snap["owner"], snap["owner_slot"])
    parts = [f"P{snap['player']} snaps the {snap['card']} in {where}"]
    if not snap["right"]:
        parts.append(f"wrongly, and is dealt {snap['penalty']}" if snap["penalty"] else "wrongly")
    if snap["gave"]:
        parts.append(f"and gives slot {snap['gave']}")
    if snap["last_card"]:
        parts.append("and has no cards left")
    return ", ".join(parts)


class Commentary:
    def __init__(self, rules: Rules, names: Mapping[int, str]) -> None:
        self._rules, self._names = rules, names

    def of(self, event: events.Event) -> str:
        match event.seen_by(ONLOOKER):
            case events.HoleStarted(hole, (first, *_)):
                starts = "" if hole == 1 and self._rules.highest_starts else f" {self._does(first, 'start')}."
                return f"Hole {hole} is dealt.{starts}"
            case events.Reshuffled():
                return "The pile is shuffled into a new stock."
            case events.StarterChosen((first, *_)):
                return f"The highest sum showing moves first: {self._does(first, 'start')}."
            case events.HoleEnded(hole):
                return f"Hole {hole} is over."
            case events.GameEnded(_, winners):
                names = listed(self._names[player] for player in winners)
                return f"{names} share the win." if len(winners) > 1 else f"{self._does(winners[0], 'win')}."
            case move:
                return f"{self._of_a_move(move)}."

    def _of_a_move(self, event: events.Event) -> str:
        match event:
            case events.Flipped(player, slot, card):
                return f"{self._does(player, 'turn')} up {self._card(card)} in slot {slot}"
            case events.ColumnRemoved(player, _, card):
                return f"{self._does(player, 'clear')} a column of {spoken(card, self._rules, plural=True)}"
            case events.Drew(player):
                return f"{self._does(player, 'draw')} from the stock"
            case events.Refused(player, card):
                return f"{self._does(player, 'refuse')} {self._card(card)}, which goes onto the pile"
            case events.Placed(player, source, card, _, slot, discard, shed):
                got = f"{self._does(player, 'take' if source == 'pile' else 'keep')} {self._card(card)}"
                if shed:
                    shown = f"{spelled(len(shed) + 1)} {spoken(discard, self._rules, plural=True)}"
                    claimed = f"{doing(self._names[player], 'show')} {shown} in {slots_in_words([slot, *shed])}"
                    return f"{got}, and {claimed}. They match, so they go onto the pile"
                return f"{got} for slot {slot}, discarding {self._card(discard)}"
            case events.FailedMatch(player, source, card, shown=shown, kept_in=kept_in):
                got = f"{self._does(player, 'take' if source == 'pile' else 'play')} {self._card(card)}"
                claimed = listed(f"{self._card(each)} in slot {slot}" for slot, each in shown.items())
                outcome = f"is added to them, in slot {kept_in}" if kept_in else "goes onto the pile"
                return f"{got} for {claimed}. They do not match, so they stay, and the new card {outcome}"
            case events.Looked(player, _, cards):
                return f"{self._does(player, 'look')} at {listed(self._place(player, *place) for place in cards)}"
            case events.Swapped(player, slot, opponent, their_slot):
                return f"{self._does(player, 'swap')} slot {slot} with {self._place(player, opponent, their_slot)}"
            case events.Gave(player, slot, opponent, their_slot):
                return f"{self._does(player, 'fill')} {self._place(player, opponent, their_slot)} from slot {slot}"
            case events.Snapped(player, owner, slot, card, right, penalty):
                snap = f"{self._does(player, 'snap')} {self._card(card)} in {self._place(player, owner, slot)}"
                return snap if right else f"{snap}, which is wrong{' and costs a card' if penalty else ''}"
            case events.Knocked(player):
                return self._does(player, self._rules.form.call)
            case events.WentOut(player):
                return f"{self._does(player, 'go')} out"
        raise TypeError(event)

    def _does(self, player: int, verb: str) -> str:
        return f"{self._names[player]} {doing(self._names[player], verb)}"

    def _card(self, card: Card | None) -> str:
        return f"the {spoken(card, self._rules)}" if card else "a card"

    def _place(self, mover: int, owner: int, slot: int) -> str:
        whose = "" if owner == mover else "your " if self._names[owner] == SECOND_PERSON else f"P{owner}'s "
        return f"{whose}slot {slot}"
