"""The `simulate` command."""

from typing import Any

from golfstat.cli.options import (
    RUN_OPTIONS,
    Among,
    Strategies,
    precision_option,
    rule_options,
    table_options,
    with_options,
)


@with_options(table_options, rule_options, precision_option, *RUN_OPTIONS)
def simulate(strategy: Strategies = None, among: Among = None, **options: Any) -> None:
    """What happens at this table? Plays it, prints the figures and saves the run.

    Four ordinary players play six-card Golf unless you say otherwise.

    ```
    golfstat simulate
    golfstat simulate --players 2-6 --ending final-round --report
    golfstat simulate --among novice,ordinary,expert
    golfstat simulate --players 2 --strategy racer --strategy ordinary
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.experiments.simulate import simulate as experiment

    run_and_show(experiment, strategy=strategy, among=among, **options)
