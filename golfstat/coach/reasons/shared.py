"""The clauses that both families have."""

from collections import Counter
from collections.abc import Iterator

from golfstat.common.text import counted, signed
from golfstat.game.move import Card
from golfstat.game.view import View


class Fault(str):
    """A clause that counts against its move. It starts with a verb, so that it can follow "It"."""


def unseen_cards(view: View) -> Counter[Card]:
    seen = [*view.pile, view.drawn, *(card for layout in view.layouts.values() for card in layout.values())]
    return Counter(view.deck) - Counter(filter(None, seen))


def mean_of(cards: Counter[Card]) -> float:
    return round(sum(card.value * count for card, count in cards.items()) / max(cards.total(), 1), 1)


def change_of_score(change: int) -> str:
    if change > 0:
        return Fault(f"adds {counted(change, 'stroke')}")
    return f"saves {counted(-change, 'stroke')}" if change else "leaves your score as it is"


def covering(card: Card, unseen: Counter[Card], where: str = "") -> str:
    clause = f"covers an unknown card{where}, which averages {signed(mean_of(unseen))}"
    return Fault(clause.replace("averages", "averages only")) if card.value > mean_of(unseen) else clause


def risk_of_a_penalty(view: View, score: int, is_certain: bool) -> Iterator[str]:
    """For a move that ends the hole with this score showing. Doubling leaves a score of 0 or less as it is."""
    penalty = view.rules.closer_penalty
    if penalty == "double" and not (is_certain and score <= 0):
        yield Fault("risks a doubled score" if is_certain else "risks the doubling of any score above 0")
    elif penalty not in ("double", "none") and not (isinstance(penalty, int) and penalty <= 0):
        yield Fault(view.rules.form.say("risks the {closer}'s penalty"))
