"""`duel`: what does this habit cost?"""

from typing import Unpack

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.experiments.options import Options
from golfstat.experiments.run_experiment import run_experiment, size_arguments, table_sizes
from golfstat.rules.model import Rules
from golfstat.rules.options import chosen_settings, rule_arguments
from golfstat.runs.plan import Arm
from golfstat.strategies.spec import read_spec, read_sweep


def duel(challenger: str, field: str = "ordinary", **options: Unpack[Options]) -> RunAnalysis:
    """Seat one challenger among players of the field, in every position on the same deals.

    A range in the challenger's parameters, such as `ordinary:lead=-8..4`, makes a challenger of each value.
    """
    settings, others = chosen_settings(options), read_spec(field)
    players = table_sizes(options, settings)
    arms = [
        Arm(name=name, rules=Rules(**settings), strategies=(spec, others), players=players, duel=True)
        for name, spec in read_sweep(challenger).items()
    ]
    return run_experiment(
        "duel", arms, [challenger, field, *rule_arguments(settings), *size_arguments(players)], options
    )
