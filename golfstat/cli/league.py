"""The `league` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import RUN_OPTIONS, rule_options, table_options, with_options


@with_options(table_options, rule_options, *RUN_OPTIONS)
def league(
    strategies: Annotated[list[str], typer.Argument(metavar="STRATEGY", help="Two to eight strategies.")],
    **options: Any,
) -> None:
    """Which strategy is the strongest? Duels every pair, and ranks them.

    ```
    golfstat league ordinary racer counter random
    golfstat league ordinary ordinary:wait=never counter --players 2 --report
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.experiments.league import league as experiment
    from golfstat.rules.arms import without_filler

    run_and_show(experiment, *without_filler(strategies), **options)
