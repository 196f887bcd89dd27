"""Rules that have no effect beside the others, such as a joker's value where there are no jokers."""

from collections.abc import Sequence

from golfstat.rules.keys import COLUMNS_IN_A_SET
from golfstat.rules.model import Rules
from golfstat.rules.settings import flat_settings

_CHANGED_TWOS = "Twos score 2, and not −2, when jokers worth −2 are in play. --rule two_value=-2 keeps them at −2."

# The keys, whether they have no effect, and why.
_Case = tuple[str, bool, str]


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
