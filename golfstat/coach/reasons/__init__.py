"""What a move does, in a few words that are true of the position. They play no part in ranking it."""

from golfstat.coach.reasons import hidden_cards, open_cards
from golfstat.game.move import Move
from golfstat.game.view import View


def clauses(view: View, move: Move) -> list[str]:
    """Such as "pairs your nine". One that counts against the move is a `Fault`."""
    return list((hidden_cards if view.rules.form.hidden else open_cards).clauses(view, move))


def reasons(view: View, move: Move) -> str:
    return "; ".join(clauses(view, move))
