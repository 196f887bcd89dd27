"""The parts of a hidden-card game's description that the open forms lack."""

from golfstat.common.text import counted, listed, signed
from golfstat.rules.closer_prose import penalty, reward, starter
from golfstat.rules.games import MAX_HAND
from golfstat.rules.model import Rules

_POWERS = {
    "peek": "look at a card of your own",
    "spy": "look at an opponent's card",
    "swap": "swap a card with an opponent's, unseen",
    "look-swap": "look at a card of your own and an opponent's, then swap them or not",
}


def play(rules: Rules) -> dict[str, str]:
    looks = f"Each player looks once at {counted(rules.opening_flips, 'card')}, the nearest first."
    face_up = ", but one from the pile stays face up" if rules.pile_cards == "face-up" else ""
    told = {
        "Deal": f"Deal {rules.form.slots} cards each, face down in a square, and turn one card to start the pile. "
        + (looks if rules.opening_flips else "Nobody looks at any."),
        "Turn": "Take the top of the pile and put it in your layout, or draw from the stock and either place that card "
        f"or discard it. A placed card goes in face down{face_up}. The card that it replaces goes onto the pile.",
        "Powers": _powers(rules),
        "Shedding": _shedding(rules),
    }
    return {heading: text for heading, text in told.items() if text}


def ending(rules: Rules) -> dict[str, str]:
    call = rules.form.call
    caller = f"the {call}er"
    when = "At the end of your turn" if rules.call == "after-turn" else "Instead of drawing"
    sentences = [f"{when} you may {call}. Every other player takes one more turn, and then all cards are turned up."]
    sentences += [f"A player with no cards left has {call}ed."] if rules.shedding == "snap" else []
    sentences += [f"The {call}er's cards can no longer be touched."] if rules.closer_locked == "yes" else []
    lower = "as low or lower" if rules.closer_tie == "beaten" else "lower"
    sentences += [f"If another hand is {lower}, {caller} {cost}."] if (cost := penalty(rules, "hand")) else []
    unbeaten = "If none is" if cost else f"If no other hand is {lower}"
    sentences += [f"{unbeaten}, {caller} {gain}."] if (gain := reward(rules)) else []
    sentences += [f"A tie goes to {caller}."] if rules.closer_wins_ties == "yes" else []
    if rules.lowest_score != "off":
        sentences.append(f"When no {call} succeeds, the lowest hands score {signed(rules.lowest_score)}.")
    if rules.kamikaze != "off":
        sentences.append(f"Whatever else, a hand of 12, 12, 13, 13 scores 0 and the others {signed(rules.kamikaze)}.")
    return {f"{call.capitalize()}ing": " ".join(sentences)}


def between_holes(rules: Rules) -> str:
    sentences = [starter(rules)]
    if rules.exact_total_falls != "never" and rules.play_to != "off":
        once = ", once a game" if rules.exact_total_falls == "once" else ""
        sentences.append(f"A total of exactly {rules.play_to:,} falls to {rules.play_to // 2:,}{once}.")
    return " ".join(sentences)


def _powers(rules: Rules) -> str:
    clauses = []
    for power, effect in _POWERS.items():
        kinds = [card for card, each in enumerate(rules.card_powers) if each == power and rules.pack[card]]
        clauses += [f"{listed(rules.deck.spoken(card, True) for card in kinds)} let you {effect}"] if kinds else []
    return (
        f"When discarded straight from the stock, {'; '.join(clauses)}. Using a power is optional." if clauses else ""
    )


def _shedding(rules: Rules) -> str:
    if rules.shedding == "snap":
        return (
            "After a discard, one player may snap: throw on it a card of that rank from any layout. Having thrown an "
            f"opponent's, give them one of yours. A wrong snap costs a card from the stock, up to {MAX_HAND} in all."
        )
    failure = "you keep the new card as an extra" if rules.failed_match == "keep-card" else "you lose the turn"
    return (
        f"One card may replace several of one rank. Show them; if they do not match, {failure}."
        if rules.shedding == "match"
        else ""
    )
