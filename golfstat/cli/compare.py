"""The `compare` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import (
    RUN_OPTIONS,
    Among,
    Strategies,
    Texts,
    precision_option,
    rule_options,
    table_options,
    with_options,
)

Arms = Annotated[
    Texts,
    typer.Argument(
        metavar="ARM",
        help="An ending, a game, a rules file, key=value,key=value, or a sweep such as key=-5..0.",
        show_default=False,
    ),
]


@with_options(table_options, rule_options, precision_option, *RUN_OPTIONS)
def compare(arms: Arms = None, strategy: Strategies = None, among: Among = None, **options: Any) -> None:
    """What does this rule change? With no arms, compares the two endings.

    Every arm plays the same deals, and is set against the first. One arm alone is set against the unchanged
    rules. Without `--players`, endings are compared at 2, 3 and 4 players, and other rules at 4.

    ```
    golfstat compare --report
    golfstat compare --among novice,ordinary,expert --report
    golfstat compare final-round vs sudden ending
    golfstat compare jokers=0 jokers=2 --players 2-6
    golfstat compare closer_bonus=0..5
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.experiments.compare import compare as experiment

    run_and_show(experiment, *arms or [], strategy=strategy, among=among, **options)
