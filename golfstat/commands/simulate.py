"""`simulate`: what happens at this table?"""

from typing import Unpack

from golfstat.commands.options import Strategies, read_among, read_strategies, strategy_arguments
from golfstat.commands.result import Result
from golfstat.commands.run import run_arms
from golfstat.commands.run_options import Keywords, RunOptions
from golfstat.runs.plan import BASE, Arm


def simulate(*, strategy: Strategies = None, among: Strategies = None, **keywords: Unpack[Keywords]) -> Result:
    """What happens at this table? `simulate(players="2-4", ending="final-round", games="100k")`."""
    options = RunOptions.read("simulate", keywords)
    specs = read_strategies(strategy, options.sizes)
    arm = Arm(name=BASE, rules=options.rules, strategies=specs, players=options.sizes)
    arguments = [*options.table_arguments, *strategy_arguments(specs)]
    return run_arms(options, [arm], arguments, among=read_among(among, strategy, [arm.rules]))
