"""`league`: which of these strategies is the strongest?"""

import itertools
from typing import Unpack

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.experiments.options import Options
from golfstat.experiments.run_experiment import run_experiment, size_arguments, table_sizes
from golfstat.rules.model import Rules
from golfstat.rules.options import chosen_settings, rule_arguments
from golfstat.runs.plan import Arm
from golfstat.strategies.spec import TypedStrategy, as_typed, read_sweep

MAX_STRATEGIES = 8


def league(*strategies: TypedStrategy, **options: Unpack[Options]) -> RunAnalysis:
    """Duel every pair both ways round, since one among many is not the reverse of many around one."""
    specs = [spec for typed in strategies for spec in read_sweep(typed).values()]
    if not 2 <= len(specs) <= MAX_STRATEGIES:
        raise InputError(f"A league takes 2 to {MAX_STRATEGIES} strategies, not {len(specs)}.")
    settings = chosen_settings(options)
    players = table_sizes(options, settings)
    for first, second in itertools.combinations(specs, 2):
        if first.plays_like(second, Rules(**settings)):
            raise InputError(f"{quoted(first.label)} and {quoted(second.label)} are the same strategy. Keep one.")
        if first.label == second.label:
            raise InputError(f"Two strategies are named {quoted(first.label)}. Give one of the classes another name.")
    arms = [
        Arm(
            name=f"{one.label} vs {many.label}",
            rules=Rules(**settings),
            strategies=(one, many),
            players=players,
            duel=True,
        )
        for one, many in itertools.permutations(specs, 2)
    ]
    return run_experiment(
        "league", arms, [*map(as_typed, strategies), *rule_arguments(settings), *size_arguments(players)], options
    )
