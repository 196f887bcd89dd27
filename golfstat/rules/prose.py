"""A game in plain words, fit to read out at a table."""

import itertools
from collections.abc import Iterator, Sequence

from golfstat.common.text import counted, listed, sentence, signed, spelled, strokes_added
from golfstat.rules.games import MAX_HAND, MAX_HOLES
from golfstat.rules.keys import COLUMNS_IN_A_SET
from golfstat.rules.model import Rules

_FLIPS = {
    "none": "",
    "may": " If you refuse it, you may turn up one of your cards.",
    "must": " If you refuse it, you must turn up one of your cards, even your last.",
    "must-unless-last": " If you refuse it, you must turn up one of your cards; with one left, you may choose.",
}
_FLIP_INSTEAD = {"no": "", "yes": " Or spend the turn only turning up one of your cards."}
_FIRST = "The first player to knock, or to have every card face up, is the closer."
_CLOSERS = {
    "off": "The first player with every card face up is the closer.",
    "instead-of-drawing": f"Instead of drawing you may knock. {_FIRST}",
    "after-turn": f"At the end of your turn you may knock. {_FIRST}",
}

POWER_EFFECTS = {
    "peek": "look at a card of your own",
    "spy": "look at an opponent's card",
    "swap": "swap a card with an opponent's, unseen",
    "look-swap": "look at a card of your own and an opponent's, then swap them or not",
}


def describe(rules: Rules, players: Sequence[int]) -> dict[str, str]:
    """The rules in plain words, as a few sentences under each heading."""
    if rules.form.hidden:
        shared = {"Values": _values(rules), "Matches": _matches(rules)}
        ends = {
            "Running out": _running_out(rules),
            "Game": f"{_game(rules)} {_between_holes(rules)}".strip(),
        }
        return {"Cards": _cards(rules, players)} | _hidden_play(rules) | shared | _calling(rules) | ends
    return {
        "Cards": _cards(rules, players),
        "Deal": _deal(rules),
        "Turn": "Take the top of the pile and put it in your layout, or draw from the stock and either place "
        "that card or refuse it onto the pile." + _FLIPS[rules.flip_on_refuse] + " A placed card lies face up, "
        "and the card that it replaces goes onto the pile." + _FLIP_INSTEAD[rules.flip_instead],
        "Values": _values(rules),
        "Matches": _matches(rules),
        "Going out": _going_out(rules),
        "Running out": _running_out(rules),
        "Game": _game(rules),
    }


def departures(told: dict[str, str], usual: dict[str, str]) -> dict[str, str]:
    """The parts of one description that are not as in another."""
    return {heading: text for heading, text in told.items() if text != usual.get(heading)}


def _cards(rules: Rules, players: Sequence[int]) -> str:
    runs = [(packs, list(sizes)) for packs, sizes in itertools.groupby(players, rules.packs_for)]
    phrases = [f"{counted(packs, 'pack')} for {_sizes(sizes)} players" for packs, sizes in runs]
    jokers = f"{counted(rules.jokers, 'joker')} in each pack" if rules.jokers else "no jokers"
    in_all = f" ({rules.jokers * runs[0][0]} in all)" if len(runs) == 1 and runs[0][0] > 1 and rules.jokers > 0 else ""
    if rules.deck.is_numbered:
        return f"Use {listed(phrases)}. A pack has {rules.deck.contents}."
    return f"Use {listed(phrases)}, with {jokers}{in_all}."


def _sizes(sizes: list[int]) -> str:
    unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(sizes, "or")


def _deal(rules: Rules) -> str:
    form, flips = rules.form, rules.opening_flips
    opening = f"Each player turns up {counted(flips, 'card')} of their choice" if flips else "None is turned up"
    return (
        f"Deal {form.slots} cards each, face down, in {form.rows} rows of {form.columns}, and turn one card to "
        f"start the pile. {opening}. Nobody may look at a face-down card. {_first_move(rules)}"
    )


def _first_move(rules: Rules) -> str:
    moves_round = rules.starter == "next-player"
    if rules.highest_starts:
        first = "Whoever shows the highest sum starts the first hole, and of equals the nearest to the dealer's left."
        return f"{first} {'The start then moves left after each hole.' if moves_round else _starter(rules)}"
    if moves_round:
        return "Play starts left of the dealer, and the deal moves left after each hole."
    return f"Play starts left of the dealer. {_starter(rules)}"


def _values(rules: Rules) -> str:
    values = {card: value for card, value in enumerate(rules.card_values) if rules.pack[card]}
    usual = {name for name in rules.deck.names if name != "2" or "A" not in rules.deck.names}  # twos are never assumed
    plain = [card for card, value in values.items() if rules.deck.names[card] == str(value) and str(value) in usual]
    by_value: dict[int, list[str]] = {}
    for card, value in values.items():
        if card not in plain:
            by_value.setdefault(value, []).append(rules.deck.spoken(card, plural=True))
    named = "; ".join(f"{listed(names)} score {signed(value)}" for value, names in by_value.items())
    if not named:
        return "Every card scores its number."
    return named.capitalize() + "." + (" Any other card scores its number." if plain else "")


def _matches(rules: Rules) -> str:
    if rules.pairs == "none":
        return "Nothing cancels: every card counts."
    alike = "Two" if rules.form.rows == 2 else "Three"
    where = {
        "column": "in a column",
        "lines": "in a column, a row or a diagonal",
        "anywhere": "anywhere in your layout",
    }[rules.pairs]
    sentences = [f"{alike} cards of one rank {where} score 0 together."]
    if rules.pairs == "anywhere":
        sentences.append("Any left over count in full.")
    elif rules.form.rows > 2:
        sentences.append("Two alike count in full.")
    special = [card for card, value in enumerate(rules.card_values) if value < 0 or rules.deck.names[card] == "*"]
    for cancels, verdict in ((True, "score 0 too"), (False, "keep their value")):
        names = [
            rules.deck.spoken(card, True) for card in special if rules.pack[card] and rules.cancels(card) == cancels
        ]
        sentences += [f"Matched {listed(names)} {verdict}."] if names else []
    if rules.removes_columns:
        sentences.append("A matched column that is all face up leaves your layout, and goes onto the pile last.")
    return " ".join([*sentences, *_set_bonuses(rules)])


def _set_bonuses(rules: Rules) -> Iterator[str]:
    bonuses = {key: bonus for key, bonus in rules.set_bonuses.items() if COLUMNS_IN_A_SET[key] <= rules.form.columns}
    for key, bonus in bonuses.items():
        columns, place = sentence(spelled(COLUMNS_IN_A_SET[key])), "side by side" if key == "square" else "anywhere"
        yield f"{columns} cancelled columns of one rank, {place}, score {signed(bonus)} together."
    if len(bonuses) > 1:
        yield "A column serves one bonus, whichever gives the lowest total."
    if bonuses and rules.kept_pair_bonus == "yes":
        yield "Matched columns that keep their value earn a bonus too."


def _going_out(rules: Rules) -> str:
    sentences = [
        _CLOSERS[rules.call],
        "The hole stops there." if rules.ending == "sudden" else "Every other player takes one more turn.",
        "Then all cards are turned up and scored.",
    ]
    beaten, unbeaten = "If another player scores lower", "If nobody scores lower"
    if rules.closer_tie == "beaten":
        beaten, unbeaten = "If another player scores as low or lower", "If everybody else scores higher"
    if rules.closer_penalty == "double":
        sentences.append(f"{beaten}, the closer's score is doubled, unless it is 0 or less.")
    elif penalty := _penalty(rules, "score"):
        sentences.append(f"{beaten}, the closer {penalty}.")
    if reward := _reward(rules):
        sentences.append(f"{unbeaten}, the closer {reward}.")
    return " ".join(sentences)


def _running_out(rules: Rules) -> str:
    limit = f"after {counted(rules.turn_limit, 'turn')} each, score the hole as it lies."
    if rules.empty_stock == "ends":
        return f"When a draw finds the stock empty, or {limit}"
    reshuffle = "When the stock is empty, shuffle the pile, less its top card, into a new stock."
    return (
        f"{reshuffle} {sentence(limit)}"
        if rules.empty_stock == "always"
        else f"{reshuffle} The second time, or {limit}"
    )


def _game(rules: Rules) -> str:
    length = (
        f"until a total goes above {rules.play_to:,}, for {MAX_HOLES} holes at most"
        if rules.holes == "off"
        else counted(rules.holes, "hole")
    )
    return f"Play {length}. The lowest total wins, and tied players share the win."


def _hidden_play(rules: Rules) -> dict[str, str]:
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


def _calling(rules: Rules) -> dict[str, str]:
    call = rules.form.call
    caller = f"the {call}er"
    when = "At the end of your turn" if rules.call == "after-turn" else "Instead of drawing"
    sentences = [f"{when} you may {call}. Every other player takes one more turn, and then all cards are turned up."]
    sentences += [f"A player with no cards left has {call}ed."] if rules.shedding == "snap" else []
    sentences += [f"The {call}er's cards can no longer be touched."] if rules.closer_locked == "yes" else []
    lower = "as low or lower" if rules.closer_tie == "beaten" else "lower"
    sentences += [f"If another hand is {lower}, {caller} {cost}."] if (cost := _penalty(rules, "hand")) else []
    unbeaten = "If none is" if cost else f"If no other hand is {lower}"
    sentences += [f"{unbeaten}, {caller} {gain}."] if (gain := _reward(rules)) else []
    sentences += [f"A tie goes to {caller}."] if rules.closer_wins_ties == "yes" else []
    if rules.lowest_score != "off":
        sentences.append(f"When no {call} succeeds, the lowest hands score {signed(rules.lowest_score)}.")
    if rules.kamikaze != "off":
        sentences.append(f"Whatever else, a hand of 12, 12, 13, 13 scores 0 and the others {signed(rules.kamikaze)}.")
    return {f"{call.capitalize()}ing": " ".join(sentences)}


def _between_holes(rules: Rules) -> str:
    sentences = [_starter(rules)]
    if rules.exact_total_falls != "never" and rules.play_to != "off":
        once = ", once a game" if rules.exact_total_falls == "once" else ""
        sentences.append(f"A total of exactly {rules.play_to:,} falls to {rules.play_to // 2:,}{once}.")
    return " ".join(sentences)


def _powers(rules: Rules) -> str:
    clauses = []
    for power, effect in POWER_EFFECTS.items():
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


def _penalty(rules: Rules, cards: str) -> str:
    """What happens to a beaten closer, or nothing. `cards` is the game's word for a player's score."""
    if isinstance(rules.closer_penalty, int):
        return strokes_added(rules.closer_penalty) if rules.closer_penalty else ""
    return {
        "none": "",
        "double": "doubles a score above 0",
        "double-plus-5": "doubles a score above 0, and then adds 5 strokes",
        "highest": f"adds the highest {cards}",
        "takes-highest": f"takes the highest {cards} in place of their own",
    }[rules.closer_penalty]


def _reward(rules: Rules) -> str:
    """What happens to an unbeaten closer, or nothing."""
    if rules.closer_score != "off":
        return f"scores {signed(rules.closer_score - rules.closer_bonus)}"
    return strokes_added(-rules.closer_bonus) if rules.closer_bonus else ""


def _starter(rules: Rules) -> str:
    return rules.form.say(
        {
            "next-player": "The deal moves left.",
            "winner": "The last hole's winner moves first.",
            "closer": "The last hole's {closer} moves first. If it had none, the deal moves left.",
            "winner-lowest-total": "The last hole's winner moves first. A tie goes to the lower total.",
        }[rules.starter]
    )
