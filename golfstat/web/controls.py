"""What the person can click, and the move that their clicks mean.

A *target* is a place on the table or the name of a button. Some moves take two or more clicks.
"""

from dataclasses import dataclass, replace

from golfstat.common.text import counted
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.wording import spoken
from golfstat.report.table_picture import PILE, place_of, places_of

BACK, MATCH, CONFIRM = "back", "match", "confirm"

Clicks = tuple[str, ...]

_POWERS = {
    "peek": "peek at a card of your own",
    "spy": "look at an opponent's card",
    "swap": "swap a card of yours with an opponent's",
    "look-swap": "look at a card of yours and an opponent's, and then swap them or not",
}
_SKIPS = {"holding": "Turn nothing", "deciding": "Leave them", "calling": "Play on"}


@dataclass(frozen=True)
class Controls:
    view: View
    picked: Clicks = ()  # the clicks so far of a move that is not yet whole. They can all be undone

    @property
    def targets(self) -> dict[str, "Move | Controls"]:
        """What each click would do: make a move, or lead to other controls."""
        if MATCH in self.picked:
            return self._claim_targets()
        found: dict[str, Move | Controls] = {}
        depth = len(self.picked)
        for clicks, move in self._sequences().items():
            if clicks[:depth] == self.picked:
                found[clicks[depth]] = move if len(clicks) == depth + 1 else self._after(*clicks[: depth + 1])
        if (
            self.view.rules.shedding == "match"
            and len(self.view.layout) > 1
            and (self.view.drawn or self.holds_the_top)
        ):
            found[MATCH] = self._after(*self.picked, MATCH)
        return found | (dict.fromkeys((self.picked[-1], BACK), self._after()) if self.picked else {})

    @property
    def holds_the_top(self) -> bool:
        """Whether the person has picked up the pile's card."""
        return self.view.phase == "choosing" and PILE in self.picked

    @property
    def is_refusing(self) -> bool:
        """Whether the drawn card lies on the pile, while the person chooses a card to turn up."""
        return self.view.phase == "holding" and PILE in self.picked

    @property
    def buttons(self) -> dict[str, str]:
        """The label of each target that is not on the table."""
        labels = {
            CONFIRM: "Show the match",
            "swap": "Swap them",
            "knock": self.view.rules.form.call.capitalize(),
            "skip": _SKIPS.get(self.view.phase, "Pass"),
            MATCH: "Claim a match",
            BACK: "Put it back" if self.picked == (PILE,) and self.holds_the_top else "Go back",
        }
        targets = self.targets
        return {target: label for target, label in labels.items() if target in targets}

    @property
    def prompt(self) -> str:
        view, rules = self.view, self.view.rules
        if MATCH in self.picked:
            return "Choose two or more of your cards that you believe have the same rank."
        if view.phase == "opening":
            turned = rules.form.slots - list(view.layout.values()).count(None)
            return f"Turn up {counted(rules.opening_flips - turned, 'more card' if turned else 'card')} of yours."
        if self.is_refusing:
            return "Now turn up one of your cards."
        if self.holds_the_top:
            return "Choose the card to replace."
        if view.phase == "choosing":
            return self._choosing_prompt()
        if view.drawn:
            power = f" Discarding it lets you {_POWERS[view.drawn.power]}." if view.drawn.power in _POWERS else ""
            return f"You drew the {spoken(view.drawn, rules)}. Replace a card, or discard it on the pile.{power}"
        if view.phase == "power" and view.top:
            return "Now choose the other card." if self.picked else f"You may {_POWERS[view.top.power]}."
        if view.phase == "snapping" and view.top:
            return f"Snap? Choose any card that you know to match the {spoken(view.top, rules)}, or pass."
        return {
            "deciding": "Swap these two cards?",
            "giving": "Choose a card of yours to give in its place.",
            "calling": f"Will you {rules.form.call}?",
        }[view.phase]

    def _choosing_prompt(self) -> str:
        turn = "Your last turn" if self.view.closer else "Your turn"
        flip = " Or just turn up a card of yours." if any(move.kind == "flip" for move in self.view.moves) else ""
        return f"{turn}. Draw from the stock{', or take from the pile' if self.view.top else ''}.{flip}"

    def _after(self, *picked: str) -> "Controls":
        return replace(self, picked=picked)

    def _sequences(self) -> dict[Clicks, Move]:
        """Each legal move, under every order of clicks that makes it."""
        view, sequences = self.view, {}
        may_flip = view.phase == "holding" and any(move.kind == "flip" for move in view.moves)
        for move in view.moves:
            places = tuple(places_of(move, view.player))
            if move.kind == "take" or (may_flip and move.kind == "flip"):
                sequences[PILE, *places] = move
            elif may_flip and move.kind == "refuse":
                sequences[PILE, "skip"] = move
            elif view.phase == "deciding" or not places:
                sequences[move.kind,] = move
            else:
                sequences[places] = sequences[places[::-1]] = move
        return sequences

    def _claim_targets(self) -> dict[str, "Move | Controls"]:
        slots = {place_of(self.view.player, slot): slot for slot in self.view.layout}
        found: dict[str, Move | Controls] = {BACK: self._after(*self.picked[: self.picked.index(MATCH)])}
        for place in slots:
            others = [each for each in self.picked if each != place]
            found[place] = self._after(*others, *([] if place in self.picked else [place]))
        first, *also = [slots[each] for each in self.picked if each in slots] or [0]
        if also:
            found[CONFIRM] = Move.place(first, sorted(also)) if self.view.drawn else Move.take(first, sorted(also))
        return found


def hinted_targets(moves: tuple[Move, ...], controls: Controls) -> list[str]:
    """The targets to light up for a hint."""
    player, phase = controls.view.player, controls.view.phase
    targets = [target for move in moves for target in places_of(move, player) or [move.kind]]
    goes_by_the_pile = moves[0].kind == "take" or (moves[0].kind == "flip" and phase == "holding")
    return [*targets, PILE] if goes_by_the_pile and not controls.picked else targets
