"""Where sets of rules really differ: by what is in force at the table, not by what was typed."""

import functools
from collections.abc import Sequence

from golfstat.rules.cards import BLACK_KING, RED_KING
from golfstat.rules.keys import COLUMNS_IN_A_SET, KEYS, TABLES
from golfstat.rules.model import Rules
from golfstat.rules.unused_rules import unused_rules, useful_bonuses

NO_EFFECT = "–"


def in_force(rules: Rules, players: Sequence[int]) -> dict[str, str]:
    """Each rule's effective value at these table sizes, or NO_EFFECT where it cannot come into play."""
    names, packs = rules.deck.names, [str(rules.packs_for(size)) for size in players]
    values = dict(zip(names, rules.card_values, strict=True))
    joker, idle = values.pop("*", 0), {"edition", *unused_rules(rules)}  # an edition only picks the defaults
    has_no_name = not isinstance(rules.cards, str) or (rules.form.hidden and rules.deck.is_numbered)
    effective = {key: getattr(rules, key) for key in KEYS if key not in TABLES} | {
        "packs": packs[0] if len(set(packs)) == 1 else ", ".join(packs),
        "rows": rules.form.rows,
        "columns": rules.form.columns,
        "cards": rules.deck.contents if has_no_name else rules.cards,
        **dict.fromkeys(COLUMNS_IN_A_SET, "off"),
        **useful_bonuses(rules),
        "two_value": NO_EFFECT,  # unless the deck has twos
        "closer_penalty": rules.closer_penalty or "none",
        "joker_value": joker,
    }
    effective |= {"two_value" if name == "2" else f"values.{name}": value for name, value in values.items()}
    powers = zip(names, rules.card_powers, rules.pack, strict=True)
    effective |= {f"powers.{name}": power for name, power, count in powers if count}
    return {key: NO_EFFECT if key in idle else str(value) for key, value in effective.items()}


_in_force_at = functools.lru_cache(maxsize=64)(in_force)  # a comparison asks about every pair of its arms


def differing_rules(arms: Sequence[Rules], players: Sequence[int]) -> dict[str, list[str]]:
    """For each rule that the arms do not share, its value in each arm."""
    forces = [_in_force_at(rules, tuple(players)) for rules in arms]
    if any(f"values.{RED_KING}" in force for force in forces):
        forces = list(map(_with_kings_by_colour, forces))
    by_key = {key: [force.get(key, NO_EFFECT) for force in forces] for each in forces for key in each}
    differing = {key for key, values in by_key.items() if len(set(values) - {NO_EFFECT}) > 1}
    if "jokers" in differing and set(by_key["joker_value"]) - {NO_EFFECT, str(Rules().joker_value)}:
        differing.add("joker_value")  # an unusual value is worth naming, even beside an arm with no jokers
    return {key: values for key, values in by_key.items() if key in differing and len(set(values)) > 1}


def _with_kings_by_colour(force: dict[str, str]) -> dict[str, str]:
    kings = (BLACK_KING, RED_KING)
    return {
        new: value
        for key, value in force.items()
        for new in ([key[:-1] + king for king in kings] if key.endswith(".K") else [key])
    }
