"""The simple Skyjo players of The-CarL/skyjo-strategy-lab, written from that study's description of them.

Try: golfstat duel examples/keep.py:Keep:limit=3,clears=yes --game skyjo
"""

from golfstat import Card, Move, Strategy, View


class Keep(Strategy):
    """Keeps any card up to a limit. It may also complete columns, and spare a card that has an equal in its column."""

    def __init__(self, limit: int = 5, clears: bool = False, protects_pairs: bool = False) -> None:
        self.limit, self.clears, self.protects_pairs = limit, clears, protects_pairs

    def choose(self, view: View) -> Move:
        if view.phase == "opening":
            return Move.flip(1 if view.layout[1] is None else 2)
        columns = [column for column in view.columns if column[0] in view.layout]
        if view.drawn:
            slot = self.slot_for(view.drawn, view, columns)
            return Move.place(slot) if slot else Move.flip(first_face_down(view, columns))
        slot = self.slot_for(view.top, view, columns)
        return Move.take(slot) if slot else Move.draw()

    def slot_for(self, card: Card, view: View, columns: list[tuple[int, ...]]) -> int | None:
        layout = view.layout
        for column in columns if self.clears else []:
            missing = [slot for slot in column if layout[slot] != card]
            if len(missing) == 1:
                return missing[0]
        if card.value > self.limit:
            return None
        high = [
            slot
            for column in columns
            for slot in column
            if layout[slot] and layout[slot].value > self.limit and not self.spares(slot, view, column)
        ]
        return max(high, key=lambda slot: layout[slot].value) if high else first_face_down(view, columns)

    def spares(self, slot: int, view: View, column: tuple[int, ...]) -> bool:
        return self.protects_pairs and sum(view.layout[other] == view.layout[slot] for other in column) > 1


def first_face_down(view: View, columns: list[tuple[int, ...]]) -> int:
    """Slots are counted down each column in turn."""
    return next(slot for column in columns for slot in column if view.layout[slot] is None)
