"""The score card of a game in play, and how each of its scores came about."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from golfstat.common.text import signed
from golfstat.game.events import HoleEnded
from golfstat.game.scores import is_kamikaze, terms_of
from golfstat.game.wording import SECOND_PERSON, doing
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules

_EARLY_ENDS = {"stock": "The stock ran out, so the hole ended.", "limit": "The turn limit was met, so the hole ended."}


class ScoreLine(NamedTuple):
    """One player's part of the score card."""

    name: str
    holes: list[tuple[str, str]]  # each score, and any "penalty" or "bonus" in it, or "fall" after it
    total: str
    leads: bool


def score_card(holes: Sequence[HoleEnded], names: Mapping[int, str], rules: Rules) -> list[ScoreLine]:
    totals = holes[-1].totals if holes else dict.fromkeys(names, 0)
    return [
        ScoreLine(
            name,
            [(signed(hole.scores[player]), _mark(hole, player, rules)) for hole in holes],
            signed(totals[player]),
            bool(holes) and totals[player] == min(totals.values()),
        )
        for player, name in names.items()
    ]


def _mark(hole: HoleEnded, player: int, rules: Rules) -> str:
    change = hole.scores[player] - hole.layout_scores[player]
    if player in hole.halved:
        return "fall"
    if player != hole.closer or _kamikazes(hole, rules):
        return ""
    return ("penalty" if change > 0 else "") if _rival(hole, rules) else "bonus" if rules.closer_bonus > 0 else ""


def _kamikazes(hole: HoleEnded, rules: Rules) -> list[int]:
    hands = {player: [card.name for card in layout.values() if card] for player, layout in hole.layouts.items()}
    return [player for player, names in hands.items() if is_kamikaze(names, rules)]


def _rival(hole: HoleEnded, rules: Rules) -> int | None:
    """The player whose cards beat the closer's, if any did."""
    cards = hole.layout_scores
    lowest = min((player for player in cards if player != hole.closer), key=cards.__getitem__)
    return lowest if hole.closer and cards[lowest] < cards[hole.closer] + (rules.closer_tie == "beaten") else None


def _penalty(hole: HoleEnded, cards: int, rules: Rules) -> str:
    highest, doubled = signed(max(hole.layout_scores.values())), "doubled" if cards > 0 else "too low to be doubled"
    return {
        "double": doubled,
        "double-plus-5": f"{doubled}, and 5 more",
        "highest": f"and the table's highest, {highest}, as a penalty",
        "takes-highest": "changed for the table's highest",
    }.get(str(rules.closer_penalty), f"and a penalty of {signed(rules.fixed_penalty)}")


def _why_not_the_cards(hole: HoleEnded, player: int, names: Mapping[int, str], rules: Rules) -> str:
    """What the rules did to the score of a player's cards, and why. It is empty if they left it alone."""
    cards, rival = hole.layout_scores[player], _rival(hole, rules)
    if divers := _kamikazes(hole, rules):
        return "which are the kamikaze hand" if player in divers else f"but P{divers[0]} has the kamikaze hand"
    if player != hole.closer:
        return "the lowest hand, and no call succeeded" if hole.scores[player] != cards else ""
    if not rival:
        fixed = [] if rules.closer_score == "off" else [f"counted as {signed(int(rules.closer_score))}"]
        changes = fixed + ([f"less a bonus of {signed(rules.closer_bonus)}"] if rules.closer_bonus else [])
        return rules.form.say(f"{', '.join(changes)}, since nobody beat the {{closer}}") if changes else ""
    whose, theirs = "your" if names[rival] == SECOND_PERSON else f"P{rival}'s", hole.layout_scores[rival]
    why = f"{whose} {signed(theirs)} was {'lower' if theirs < cards else 'as low'}"
    link = "though" if rules.closer_penalty == "double" and cards <= 0 else "since"
    return "" if rules.closer_penalty in ("none", 0) else f"{_penalty(hole, cards, rules)}, {link} {why}"


def score_notes(hole: HoleEnded, names: Mapping[int, str], rules: Rules) -> Iterator[str]:
    """Why any score or total is not simply that of the cards."""
    if hole.end in _EARLY_ENDS:
        yield _EARLY_ENDS[hole.end]
    for player, name in names.items():
        scores = f"{name} {doing(name, 'score')} {signed(hole.scores[player])}"
        if why := _why_not_the_cards(hole, player, names, rules):
            yield f"{scores}: {signed(hole.layout_scores[player])} in cards, {why}."
        if player in hole.halved:
            falls = f"{doing(name, 'fall')} back to {hole.totals[player]}"
            yield f"{name} {doing(name, 'reach')} exactly {rules.play_to}, and so {falls}."


def workings(hole: HoleEnded, names: Mapping[int, str], rules: Rules) -> list[tuple[str, str]]:
    """Each player's name, and the sum by which the scorer reached the score of their cards."""
    from golfstat.engine.score_breakdown import scorecard  # it loads numba

    found = []
    for player, name in names.items():
        kinds = {slot: rules.deck.names.index(card.name) for slot, card in hole.layouts[player].items() if card}
        slots = sorted(kinds) if rules.form.hidden else range(1, rules.form.slots + 1)
        card = scorecard(rules, len(names), [kinds.get(slot, REMOVED) for slot in slots])
        found.append((name, f"{' + '.join(terms_of(card)) or 'no cards'} = {signed(card.score)}".replace("+ −", "− ")))
    return found
