"""What the person can click, and the move that their clicks mean.

A *target* is a place on the table or the name of a button. Some moves take two or more clicks.
"""

from dataclasses import dataclass, replace

from golfstat.game.move import Move
from golfstat.game.view import View

BACK, MATCH, CONFIRM = "back", "match", "confirm"

Clicks = tuple[str, ...]

STOCK, PILE, HAND = "stock", "pile", "hand"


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
    targets += [MATCH, CONFIRM, *(place_of(player, slot) for slot in moves[0].also)] if moves[0].also else []
    goes_by_the_pile = moves[0].kind == "take" or (moves[0].kind == "flip" and phase == "holding")
    return [*targets, PILE] if goes_by_the_pile and not controls.picked else targets


def place_of(player: int, slot: int) -> str:
    return f"card-{player}-{slot}"


def places_of(move: Move, player: int) -> list[str]:
    """The cards or the stack that a player's move is aimed at."""
    cards = [place_of(player, move.slot)] if move.slot else []
    cards += [place_of(move.player, move.their_slot)] if move.player and move.their_slot else []
    return {"draw": [STOCK], "refuse": [PILE]}.get(move.kind, cards)
