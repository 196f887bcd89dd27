"""`simulate`: what happens at this table?"""

from typing import Unpack

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.experiments.options import Options, Strategies, read_among, read_strategies, strategy_arguments
from golfstat.experiments.run_experiment import run_experiment, size_arguments, table_sizes
from golfstat.rules.model import Rules
from golfstat.rules.options import chosen_settings, rule_arguments
from golfstat.runs.plan import BASE, Arm


def simulate(*, strategy: Strategies = None, among: Strategies = None, **options: Unpack[Options]) -> RunAnalysis:
    """Play one set of rules at one or more table sizes, and save the run."""
    settings = chosen_settings(options)
    players = table_sizes(options, settings)
    specs = read_strategies(strategy, players)
    arm = Arm(name=BASE, rules=Rules(**settings), strategies=specs, players=players)
    arguments = [*rule_arguments(settings), *size_arguments(players), *strategy_arguments(specs)]
    return run_experiment("simulate", [arm], arguments, options, among=read_among(among, strategy, [arm.rules]))
