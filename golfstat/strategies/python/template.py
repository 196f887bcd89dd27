"""Save this as mybot.py, and try it: golfstat duel mybot.py:MyBot random"""

from golfstat import Card, Move, Strategy, View

UNSEEN = 5.5  # about what a face-down card is worth


class MyBot(Strategy):
    """Puts each card where it saves most, and takes the pile only for a good saving."""

    def __init__(self, greed: float = 2.0) -> None:
        self.greed = greed  # set it with mybot.py:MyBot:greed=3

    def choose(self, view: View) -> Move:
        if view.rules.form.hidden and view.turn > 12 and Move.knock() in view.moves:
            return Move.knock()
        if view.phase == "choosing" and view.top:
            saving, slot = self.best_slot(view, view.top)
            return Move.take(slot) if saving >= self.greed else Move.draw()
        if view.drawn:
            saving, slot = self.best_slot(view, view.drawn)
            if saving > 0:
                return Move.place(slot)
        return view.moves[0]  # the opening flips, a refusal, or a power unused

    def best_slot(self, view: View, card: Card) -> tuple[float, int]:
        best = (-100.0, 1)
        for slot, old in view.layout.items():
            saving = (old.value if old else UNSEEN) - card.value
            if saving > best[0]:
                best = (saving, slot)
        return best
