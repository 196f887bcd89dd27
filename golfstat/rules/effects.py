"""What rules really do: which have no effect beside the others, where two games differ, and which slots are alike."""

import functools
from collections import Counter
from collections.abc import Sequence

from golfstat.rules.cards import BLACK_KING, RED_KING
from golfstat.rules.keys import COLUMNS_IN_A_SET, KEYS, TABLES
from golfstat.rules.model import Rules
from golfstat.rules.settings import flat_settings

_CHANGED_TWOS = "Twos score 2, and not −2, when jokers worth −2 are in play. --rule two_value=-2 keeps them at −2."

# The keys, whether they have no effect, and why.
_Case = tuple[str, bool, str]

NO_EFFECT = "–"


def surprises_in(rules: Rules) -> list[str]:
    """A warning for each house rule that does nothing, and for one that does more than it says."""
    return [*rules_without_effect([rules]), *([_CHANGED_TWOS] if rules.jokers_changed_the_twos else [])]


def rules_without_effect(arms: Sequence[Rules]) -> list[str]:
    """A warning for each house rule that changes nothing in any of the arms that set it."""
    reasons: dict[str, list[str]] = {}
    for rules in arms:
        idle = _overridden_keys(rules) | unused_rules(rules)
        for key, value in flat_settings(rules.settings).items():
            reasons.setdefault(f"{key}={value}", []).append(idle.get(key, ""))
    return [f"{rule} has no effect here, since {why[0]}." for rule, why in reasons.items() if all(why)]


def unused_rules(rules: Rules) -> dict[str, str]:
    """The keys that no value would bring into play under these rules, each with the reason."""
    values = dict(zip(rules.deck.names, rules.card_values, strict=True))
    joker, kinds = values.pop("*", 0), [kind for kind, count in enumerate(rules.pack) if count]
    has_no_stake = not rules.closer_has_a_stake and rules.lowest_score == "off"
    return _reasons(
        ("joker_value joker_pair", not rules.jokers, "no jokers are in play"),
        ("joker_pair negative_pair", rules.pairs == "none", "nothing cancels"),
        ("joker_pair", not (joker or any(rules.set_bonuses.values())), "jokers score 0"),
        ("joker_pair", rules.removes_columns, "every matched column is removed"),
        ("negative_pair", min(values.values()) >= 0, "no rank scores less than 0"),
        *((key, rules.form.columns < size, "the layout is too narrow") for key, size in COLUMNS_IN_A_SET.items()),
        ("kept_pair_bonus", not useful_bonuses(rules), "there is no bonus to earn"),
        ("kept_pair_bonus", all(map(rules.cancels, kinds)), "no matched column keeps its value"),
        ("first_starter", not rules.opening_flips, "no card is turned up before play"),
        ("closer_tie", has_no_stake, "the closer has no penalty or bonus"),
        ("failed_match", rules.shedding != "match", "no match can be claimed"),
        ("exact_total_falls", rules.play_to == "off", "the game is not played to a score"),
    )


def useful_bonuses(rules: Rules) -> dict[str, int]:
    """The bonuses that can lower a score: the layout has room for them, and no smaller sets do as well."""
    four, six = (rules.set_bonuses.get(key, 0) for key in ("four_of_a_kind", "six_of_a_kind"))
    without = {"four_of_a_kind": 0, "square": four, "six_of_a_kind": four, "eight_of_a_kind": min(six, 2 * four)}
    return {
        key: bonus
        for key, bonus in rules.set_bonuses.items()
        if bonus < without[key] and COLUMNS_IN_A_SET[key] <= rules.form.columns
    }


def _overridden_keys(rules: Rules) -> dict[str, str]:
    """The keys whose present value another rule leaves nothing to do, each with the reason."""
    reaches_others = rules.shedding == "snap" or bool({"spy", "swap", "look-swap"} & set(rules.card_powers))
    return _reasons(
        ("joker_value", "*" in rules.values, "values.* overrides it"),
        ("two_value", "2" in rules.values, "values.2 overrides it"),
        ("values.* powers.*", not rules.jokers, "no jokers are in play"),
        *((key, key not in useful_bonuses(rules), "it lowers no layout's score") for key in rules.set_bonuses),
        ("starter", rules.holes == 1, "a game has only one hole"),
        ("closer_locked", not reaches_others, "no power or snap touches another player's cards"),
    )


def _reasons(*cases: _Case) -> dict[str, str]:
    """For each key, the first reason that holds."""
    return {key: reason for keys, holds, reason in reversed(cases) if holds for key in keys.split()}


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


def same_slots(rules: Rules, layout: Sequence[object]) -> list[int]:
    """For each slot, counting from 0, the first that is just like it. Face-down cards must all be written alike."""
    roles = [(card, _surroundings(rules, layout, slot)) for slot, card in enumerate(layout)]
    return list(map(roles.index, roles))


def _surroundings(rules: Rules, layout: Sequence[object], slot: int) -> object:
    """All that matters about where a slot lies."""
    column = slot % rules.form.columns
    if rules.pairs != "column":
        return slot if rules.pairs == "lines" else None
    return column if "square" in useful_bonuses(rules) else Counter(layout[column :: rules.form.columns])
