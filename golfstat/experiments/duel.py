"""`duel`: what does this habit cost?"""

from typing import Unpack

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.errors import InputError
from golfstat.experiments.options import Options
from golfstat.experiments.run_experiment import run_experiment, size_arguments, table_sizes
from golfstat.rules.model import Rules
from golfstat.rules.options import chosen_settings, rule_arguments
from golfstat.runs.plan import Arm
from golfstat.strategies.spec import TypedStrategy, as_typed, read_spec, read_sweep


def duel(
    challenger: TypedStrategy,
    field: TypedStrategy = "ordinary",
    *,
    luck_adjusted: bool = False,
    **options: Unpack[Options],
) -> RunAnalysis:
    """Seat one challenger among players of the field, in every position on the same deals.

    A range in the challenger's parameters, such as `ordinary:lead=-8..4`, makes a challenger of each value.
    `luck_adjusted` also gives its cost with the luck of the cards taken out.
    """
    settings, others = chosen_settings(options), read_spec(field)
    players = table_sizes(options, settings)
    rules = Rules(**settings)
    if luck_adjusted and rules.form.hidden:
        raise InputError(
            f"--luck-adjusted is for the open forms, since no expert can judge the luck in {rules.form.title}."
        )
    arms = [
        Arm(name=name, rules=rules, strategies=(spec, others), players=players, duel=True, luck_adjusted=luck_adjusted)
        for name, spec in read_sweep(challenger).items()
    ]
    arguments = [as_typed(challenger), as_typed(field), *rule_arguments(settings), *size_arguments(players)]
    return run_experiment("duel", arms, [*arguments, "--luck-adjusted"] if luck_adjusted else arguments, options)
