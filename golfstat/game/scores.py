"""Why a layout or a hole scores what it does, in words and as data, from the scorer's own breakdown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from golfstat.common.text import signed
from golfstat.game.drawing import EMPTY, boxed
from golfstat.game.events import HoleEnded
from golfstat.game.wording import doing
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.engine.score_breakdown import Scorecard


_EARLY_ENDS = {"stock": "The stock ran out, so the hole ended.", "limit": "The turn limit was met, so the hole ended."}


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
        "kamikaze": card.rules.kamikaze != "off" and sorted(names) == ["12", "12", "13", "13"],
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


class ScoreLine(NamedTuple):
    """One player's part of the score card."""

    name: str
    holes: list[tuple[str, str]]  # each score, and "penalty" or "bonus" if it includes one
    total: str
    leads: bool


def score_card(holes: Sequence[HoleEnded], names: Mapping[int, str], rules: Rules) -> list[ScoreLine]:
    totals = holes[-1].totals if holes else dict.fromkeys(names, 0)
    return [
        ScoreLine(
            name,
            [(signed(hole.scores[player]), _stake(hole, player, rules)) for hole in holes],
            signed(totals[player]),
            bool(holes) and totals[player] == min(totals.values()),
        )
        for player, name in names.items()
    ]


def _stake(hole: HoleEnded, player: int, rules: Rules) -> str:
    """Whether a player's score includes the closer's "penalty" or "bonus". It is empty for any other score."""
    change = hole.scores[player] - hole.layout_scores[player] if player == hole.closer else 0
    if change > 0 and rules.closer_penalty != "none":
        return "penalty"
    return "bonus" if change < 0 and rules.closer_bonus else ""


def _reason_for_a_fixed_score(hole: HoleEnded, player: int, rules: Rules) -> str:
    if rules.kamikaze in hole.scores.values():
        return "by the rules"
    if player != hole.closer:
        return "with the lowest hand"
    is_lowest = hole.layout_scores[player] == min(hole.layout_scores.values())
    return rules.form.say("as the {closer} with the lowest cards" if is_lowest else "as a beaten {closer}")


def score_notes(hole: HoleEnded, names: Mapping[int, str], rules: Rules) -> Iterator[str]:
    if hole.end in _EARLY_ENDS:
        yield _EARLY_ENDS[hole.end]
    for player, name in names.items():
        cards, score = hole.layout_scores[player], hole.scores[player]
        scores = f"{doing(name, 'score')} {signed(score)}"
        if stake := _stake(hole, player, rules):
            yield f"{name} {scores}: {signed(cards)} in cards, and a {stake} of {abs(score - cards)}."
        elif score != cards:
            why = _reason_for_a_fixed_score(hole, player, rules)
            yield f"{name} {doing(name, 'hold')} {signed(cards)} in cards, and {why} {scores}."
        if player in hole.halved:
            falls = f"{doing(name, 'fall')} back to {hole.totals[player]}"
            yield f"{name} {doing(name, 'reach')} exactly {rules.play_to}, and {falls}."
