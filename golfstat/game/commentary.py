"""Each event in a sentence, for a table that shows the events one at a time."""

from collections.abc import Mapping

from golfstat.common.text import listed
from golfstat.game import events
from golfstat.game.card import Card
from golfstat.game.wording import SECOND_PERSON, doing, slots_in_words, spoken
from golfstat.rules.model import Rules

ONLOOKER = 0  # moves are told as somebody who is not playing sees them, so a person must remember their own cards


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
                return f"{got} for {slots_in_words([slot, *shed])}, discarding {self._card(discard)}"
            case events.FailedMatch(player, shown=shown):
                return f"{self._does(player, 'show')} {listed(map(self._card, shown.values()))}, which do not match"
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
