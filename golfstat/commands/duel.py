"""`duel` and `league`: what does this habit cost, and which of these strategies is the strongest?"""

import itertools
from typing import Unpack

from golfstat.commands.result import Result
from golfstat.commands.run import run_arms
from golfstat.commands.run_options import Keywords, RunOptions
from golfstat.common.errors import InputError, option
from golfstat.common.text import quoted
from golfstat.runs.plan import Arm
from golfstat.strategies.spec import Spec, TypedStrategy, as_typed, read_spec, read_sweep

MAX_STRATEGIES = 8


def duel(
    challenger: TypedStrategy,
    field: TypedStrategy = "ordinary",
    *,
    luck_adjusted: bool = False,
    **keywords: Unpack[Keywords],
) -> Result:
    """What does this habit cost? `duel("racer")`, or `duel(MyBot, "random")`.

    One challenger sits among players of the field, in every position on the same deals. A range in its parameters,
    such as `ordinary:lead=-8..4`, makes a challenger of each value.
    """
    options, others = RunOptions.read("duel", keywords), read_spec(field)
    if luck_adjusted and options.rules.form.hidden:
        why = f"the expert does not judge the luck in {options.rules.form.title}"
        raise InputError(f"{option('luck_adjusted', True)} is for the open forms, since {why}.")
    arms = [_arm(options, name, spec, others, luck_adjusted) for name, spec in read_sweep(challenger).items()]
    arguments = [as_typed(challenger), as_typed(field), *options.table_arguments]
    return run_arms(options, arms, [*arguments, "--luck-adjusted"] if luck_adjusted else arguments)


def league(*strategies: TypedStrategy, **keywords: Unpack[Keywords]) -> Result:
    """Which strategy is the strongest? `league("ordinary", "racer", "counter")`.

    Every pair duels both ways round, since one among many is not the reverse of many around one.
    """
    specs = [spec for typed in strategies for spec in read_sweep(typed).values()]
    if not 2 <= len(specs) <= MAX_STRATEGIES:
        raise InputError(f"A league takes 2 to {MAX_STRATEGIES} strategies, not {len(specs)}.")
    options = RunOptions.read("league", keywords)
    for first, second in itertools.combinations(specs, 2):
        if first.plays_like(second, options.rules):
            raise InputError(f"{quoted(first.label)} and {quoted(second.label)} are the same strategy. Keep one.")
        if first.label == second.label:
            raise InputError(f"Two strategies are named {quoted(first.label)}. Give one of the classes another name.")
    arms = [_arm(options, f"{one.label} vs {many.label}", one, many) for one, many in itertools.permutations(specs, 2)]
    return run_arms(options, arms, [*map(as_typed, strategies), *options.table_arguments])


def _arm(options: RunOptions, name: str, one: Spec, many: Spec, luck_adjusted: bool = False) -> Arm:
    rules, sizes = options.rules, options.sizes
    return Arm(name=name, rules=rules, strategies=(one, many), players=sizes, duel=True, luck_adjusted=luck_adjusted)
