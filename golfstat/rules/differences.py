"""Where sets of rules really differ: by what is in force at the table, not by what was typed."""

from collections.abc import Sequence

from golfstat.rules.cards import JOKER, NAMES, TWO
from golfstat.rules.model import Rules

NO_EFFECT = "–"

_VALUE_KEYS = {TWO: "two_value", JOKER: "joker_value"}


def in_force(rules: Rules, players: Sequence[int]) -> dict[str, str]:
    """Each rule's effective value at these table sizes, or NO_EFFECT where it cannot come into play."""
    values = rules.card_values
    packs = [str(rules.packs_for(size)) for size in players]
    effective = rules.model_dump(exclude={"values"}) | {
        "packs": packs[0] if len(set(packs)) == 1 else ", ".join(packs),
        "four_of_a_kind": rules.four_of_a_kind or "off",
        "square": _better_square(rules),
        "closer_penalty": rules.closer_penalty or "none",
    }
    effective |= {_VALUE_KEYS.get(card, f"values.{name}"): values[card] for card, name in enumerate(NAMES)}
    idle = {
        "joker_value": not rules.jokers,
        "joker_pair": not (rules.jokers and values[JOKER]) or rules.pairs == "none",
        "negative_pair": min(values[:JOKER]) >= 0 or rules.pairs == "none",
    }
    return {key: NO_EFFECT if idle.get(key) else str(value) for key, value in effective.items()}


def differing_rules(arms: Sequence[Rules], players: Sequence[int]) -> dict[str, list[str]]:
    """For each rule that the arms do not share, its value in each arm."""
    forces = [in_force(rules, players) for rules in arms]
    by_key = {key: [force[key] for force in forces] for key in forces[0]}
    differing = {key for key, values in by_key.items() if len(set(values) - {NO_EFFECT}) > 1}
    if "jokers" in differing and set(by_key["joker_value"]) - {NO_EFFECT, str(Rules().joker_value)}:
        differing.add("joker_value")  # an unusual value is news, even beside an arm with no jokers
    return {key: values for key, values in by_key.items() if key in differing and len(set(values)) > 1}


def _better_square(rules: Rules) -> int | str:
    """A square is also four of a kind, so it matters only if it scores lower."""
    four = 0 if rules.four_of_a_kind == "off" else rules.four_of_a_kind
    return rules.square if rules.square != "off" and rules.square < four else "off"
