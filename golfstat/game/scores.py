"""Why a layout scores what it does, in words and as data, from the scorer's own breakdown."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from golfstat.common.text import signed
from golfstat.game.drawing import EMPTY, boxed
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.engine.score_breakdown import Scorecard


def scorecard_fields(card: "Scorecard") -> dict[str, Any]:
    form, size = card.rules.form, len(card.cards)
    names = _names(card)
    return {
        "score": card.score,
        "layout": [names[start : start + form.columns] for start in range(0, size, form.columns)],
        "columns": [_column(card, range(first, size, form.columns)) for first in range(min(form.columns, size))],
        "bonuses": [
            {
                "rank": card.rules.deck.names[kind],
                "score": bonus,
                "why": f"for {'cancelled' if card.rules.cancels(kind) else 'matched'} columns "
                f"of {card.rules.deck.spoken(kind, plural=True)}",
            }
            for kind, bonus in card.bonuses.items()
        ],
        "kamikaze": is_kamikaze(names, card.rules),
        "rules": card.rules.model_dump(),
    }


def scorecard_text(card: "Scorecard") -> str:
    fields = scorecard_fields(card)
    lines = [(f"Column {number}", each["score"], each["why"]) for number, each in enumerate(fields["columns"], start=1)]
    lines += [("Bonus", each["score"], each["why"]) for each in fields["bonuses"]]
    working = [
        f"{label:<9}{signed(strokes):>4}   {why}".rstrip()
        for label, strokes, why in [*lines, ("Total", card.score, "")]
    ]
    house_rules = " with house rules" if card.rules.settings.keys() - {"game", "edition", "ending", "holes"} else ""
    kamikaze = f"But it is the kamikaze hand: it scores 0 for the hole, and each other player {card.rules.kamikaze}."
    drawn = boxed(_names(card) + [""] * (-len(card.cards) % card.rules.form.columns), card.rules.form.columns)
    return "\n".join(
        [
            f"This layout scores {signed(card.score)} in {card.rules.form.title}{house_rules}.",
            *drawn,
            *working,
            *([kamikaze] if fields["kamikaze"] else []),
        ]
    )


def _names(card: "Scorecard") -> list[str]:
    return [EMPTY if kind == REMOVED else card.rules.deck.names[kind] for kind in card.cards]


def _column(card: "Scorecard", slots: range) -> dict[str, Any]:
    kinds = [card.cards[slot] for slot in slots]
    if REMOVED in kinds:
        return {"cards": [], "score": 0, "why": "removed"}
    points = [0 if card.cancelled[slot] else card.rules.card_values[card.cards[slot]] for slot in slots]
    return {"cards": [card.rules.deck.names[kind] for kind in kinds], "score": sum(points), "why": _why(card, slots)}


def _why(card: "Scorecard", slots: range) -> str:
    rules, kinds = card.rules, [card.cards[slot] for slot in slots]
    alike = len(set(kinds)) == 1 < len(kinds)
    if alike and all(card.cancelled[slot] for slot in slots):
        return f"the {card.rules.deck.spoken(kinds[0], plural=True)} cancel"
    terms = [_term(card, slot) for slot in slots]
    if rules.pairs == "anywhere" and any(card.cancelled[slot] for slot in slots):
        return f"{', '.join(terms)}: ranks cancel {'two' if len(kinds) == 2 else 'three'} at a time"
    if alike and not any(card.cancelled[slot] for slot in slots):
        return f"{', '.join(terms)}: {'nothing cancels' if rules.pairs == 'none' else 'these keep their value'}"
    two_of_three = len(set(kinds)) == 2 < len(kinds) and rules.pairs == "column"
    return ", ".join(terms) + (": it takes three alike to cancel" if two_of_three else "")


def _term(card: "Scorecard", slot: int) -> str:
    kind, deck = card.cards[slot], card.rules.deck
    if card.cancelled[slot]:
        return f"{deck.spoken(kind)} 0 ({_where_matched(card, slot)})"
    value = card.rules.card_values[kind]
    scores_its_number = card.rules.cards != "standard" and deck.names[kind] == str(value)
    return signed(value) if scores_its_number else f"{deck.spoken(kind)} {signed(value)}"


def _where_matched(card: "Scorecard", slot: int) -> str:
    columns = card.rules.form.columns
    if card.rules.pairs == "anywhere":
        return "matched"
    row = slot // columns
    return f"row {row + 1}" if len(set(card.cards[row * columns : (row + 1) * columns])) == 1 else "diagonal"


def is_kamikaze(names: Sequence[str], rules: Rules) -> bool:
    return rules.kamikaze != "off" and sorted(names) == ["12", "12", "13", "13"]


def terms_of(card: "Scorecard") -> Iterator[str]:
    """The cards' values column by column, with the reason wherever they do not simply add up."""
    fields, rules = scorecard_fields(card), card.rules
    for column in fields["columns"]:
        values = [rules.card_values[rules.deck.names.index(name)] for name in column["cards"]]
        is_plain = values and sum(values) == column["score"] and "keep their value" not in column["why"]
        yield from map(signed, values) if is_plain else [f"{signed(column['score'])} ({column['why']})"]
    yield from (f"{signed(bonus['score'])} (a bonus {bonus['why']})" for bonus in fields["bonuses"])
