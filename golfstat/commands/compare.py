"""`compare`: what does this rule change?"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from golfstat.commands.options import (
    Strategies,
    among_arguments,
    read_among,
    read_metric,
    read_strategies,
    strategy_arguments,
)
from golfstat.commands.result import Result
from golfstat.commands.run import run_arms
from golfstat.commands.run_options import Keywords, RunOptions
from golfstat.common.errors import InputError, option
from golfstat.common.text import listed, quoted
from golfstat.rules.arms import GivenArm, TypedArm, flattened, read_arms
from golfstat.rules.cards import TWO
from golfstat.rules.effects import differing_rules
from golfstat.rules.games import FORMS
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, overlaid
from golfstat.runs.plan import BASE, Arm, Plan
from golfstat.strategies.catalog import LEVELS

_SIZES_FOR_ENDINGS = (2, 3, 4)


def compare(
    *arms: GivenArm | Sequence[GivenArm],
    strategy: Strategies = None,
    among: Strategies = None,
    metric: str | None = None,
    **keywords: Unpack[Keywords],
) -> Result:
    """What does this rule change? `compare("jokers=0", "jokers=2")`. Each arm plays the same deals.

    An arm is an ending, a game, a rules file, `Rules` or `key=value,key=value`. With none, the endings are compared,
    or in a hidden-card game, the penalties. One alone is compared with the unchanged rules. With `among`, every arm
    is played among each of those kinds of player. `metric` is the figure that the answer and a precision go by.
    """
    options = RunOptions.read("compare", keywords, None if metric is None else read_metric(metric))
    settings, each = options.settings, flattened(arms)
    endings = FORMS[settings.get("game", "six")].family.endings
    typed = read_arms(each) or read_arms(endings if len(endings) > 1 else _penalties(settings))
    if keywords.get("ending") and all("ending" in arm.settings for arm in typed) and len(typed) > 1:
        options.play.progress.note("--ending has no effect here, since each arm has its own.")
    if len(typed) == 1 and typed[0].from_file and "game" in typed[0].settings:
        settings = {"game": typed[0].settings["game"]} | settings  # a file's house rules change its own game
    of_endings = all(arm.settings.keys() == {"ending"} for arm in typed)
    every_arm = [TypedArm(BASE, {}), *typed] if len(typed) == 1 else typed
    players = options.players or (_SIZES_FOR_ENDINGS if of_endings else None)
    options = replace(options, settings=settings | _steady_twos(every_arm, settings), players=players)
    specs = read_strategies(strategy, options.sizes)
    planned = [
        Arm(name=arm.name, rules=_rules_of(arm, options.settings), strategies=specs, players=options.sizes)
        for arm in every_arm
    ]
    _refuse_twins(planned)
    arguments = [*(arm.argument for arm in typed), *options.table_arguments, *strategy_arguments(specs)]
    kinds = read_among(among, strategy, [arm.rules for arm in planned])
    return run_arms(options, planned, arguments, among=kinds)


def among_kinds_of_player(plan: Plan) -> list[str]:
    """For a comparison among ordinary players, the arguments that repeat it among novices and experts too."""
    if not plan.baseline or plan.among or [spec.label for spec in plan.strategies] != ["ordinary"]:
        return []
    is_default = plan.arguments == (*KEYS["ending"].words, "--players", ",".join(map(str, _SIZES_FOR_ENDINGS)))
    return ["compare", *([] if is_default else plan.arguments), *among_arguments(LEVELS)]


def _penalties(settings: Settings) -> list[str]:
    """The one in force first."""
    return [
        f"closer_penalty={each}"
        for each in dict.fromkeys((Rules(**settings).closer_penalty or "none", "none", 10, "double"))
    ]


def _steady_twos(arms: Sequence[TypedArm], settings: Settings) -> Settings:
    """A value for the twos in every arm, if they would otherwise jump with what a joker is worth.

    It is the one that they have under the other options. A rules file is a whole game, and is left as it is.
    """
    played = [_rules_of(arm, settings) for arm in arms]
    if any(arm.from_file for arm in arms) or not all(rules.twos_follow_the_jokers for rules in played):
        return {}
    twos = {rules.card_values[TWO] for rules in played if rules.jokers}
    if len(twos) < 2:
        return {}
    unchanged = Rules(**{key: settings[key] for key in ("jokers", "joker_value", "values") if key in settings})
    return {"two_value": unchanged.card_values[TWO]}


def _rules_of(arm: TypedArm, settings: Settings) -> Rules:
    try:
        return Rules(**overlaid(settings, arm.settings))
    except InputError as error:
        raise InputError(f"In the arm {quoted(arm.name)}: {error}") from error


def _refuse_twins(arms: Sequence[Arm]) -> None:
    for first, second in itertools.combinations(arms, 2):
        if not differing_rules([first.rules, second.rules], first.players):
            raise InputError(
                f"The arms {quoted(first.name)} and {quoted(second.name)} are the same game{_why(first, second)}."
            )
        if first.name == second.name:
            raise InputError(f"Two arms would be called {quoted(first.name)}. Rename the file.")


def _why(first: Arm, second: Arm) -> str:
    idle = [key for key in KEYS if getattr(first.rules, key) != getattr(second.rules, key)]
    if any(key.startswith("joker") for key in idle) and not first.rules.jokers:
        return f": no jokers are in play. Add {option('rule', 'jokers=2')}"
    if idle:
        return f": the change of {listed(idle)} has no effect here"
    if first.name == BASE:
        return f": {quoted(second.name)} is already the rule. Name what to compare it with"
    return ", so there is nothing to compare"
