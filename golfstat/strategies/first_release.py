"""Under rules that the first release could play, its strategies play as they did, so that stored runs replay.

Under later rules they take more care over closing a hole.
"""

from collections.abc import Sequence

from golfstat.common.text import listed
from golfstat.rules.idle_keys import idle_keys, useful_bonuses
from golfstat.rules.model import Rules
from golfstat.strategies.spec import Spec

_LAYOUTS = ((2, 3), (2, 4), (3, 3), (2, 5))
_LATER_PENALTIES = ("double-plus-5", "highest", "takes-highest")
# What the first release did, for each later key that bears on the play of a hole.
_VALUES = {
    "cards": "standard",
    "matched_columns": "stay",
    "flip_instead": "no",
    "call": "off",
    "closer_tie": "safe",
    "closer_score": "off",
    "kept_pair_bonus": "no",
}


def is_as_first_released(rules: Rules) -> bool:
    """Whether the first release could play and score such a hole of an open form, however the rules are written."""
    idle = idle_keys(rules)
    return (
        (rules.rows, rules.columns) in _LAYOUTS
        and all(getattr(rules, key) == value or key in idle for key, value in _VALUES.items())
        and rules.closer_penalty not in _LATER_PENALTIES
        and rules.empty_stock != "always"
        and useful_bonuses(rules).keys() <= {"four_of_a_kind", "square"}
    )


def unequal_care(arms: Sequence[Rules], strategies: Sequence[Spec]) -> list[str]:
    """A warning if some strategy closes holes with more care in one arm than in another."""
    are_earlier = [(rules, is_as_first_released(rules)) for rules in arms if not rules.form.hidden]
    names = {
        spec.name
        for spec in strategies
        for rules, is_earlier in are_earlier
        if is_earlier and _is_careless(spec, rules)
    }
    if not names or all(is_earlier for _, is_earlier in are_earlier):
        return []
    return [
        f"In some of these arms {listed(sorted(names))} must play as first released, with less care over going out "
        "than in the others. A difference may be due to that, and not to the rules."
    ]


def _is_careless(spec: Spec, rules: Rules) -> bool:
    if spec.name == "counter":
        return rules.closer_has_a_stake
    return not spec.source and rules.flip_on_refuse == "must" and spec.parameters.get("lead", "off") != "off"
