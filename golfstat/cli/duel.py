"""The `duel` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import RUN_OPTIONS, precision_option, rule_options, switch, table_options, with_options


@with_options(table_options, rule_options, precision_option, *RUN_OPTIONS)
def duel(
    challenger: Annotated[
        str, typer.Argument(metavar="CHALLENGER", help="One player's strategy. It may hold a range.")
    ],
    field: Annotated[
        list[str] | None, typer.Argument(metavar="FIELD", help="The other players' strategy. Default: ordinary.")
    ] = None,
    luck_adjusted: Annotated[
        bool, switch("--luck-adjusted", "Also take out the luck of the cards, which narrows the interval.")
    ] = False,
    **options: Any,
) -> None:
    """What does this habit cost? Measures one changed player against unchanged ones.

    Each game is played with the challenger in every position, on the same deals. Four play unless you say
    otherwise. `golfstat strategies` lists the habits.

    ```
    golfstat duel racer
    golfstat duel ordinary:opening=stacked --players 2-4
    golfstat duel "ordinary:lead=-8..4" --report
    golfstat duel ordinary counter --game nine
    golfstat duel expert --luck-adjusted --games 500
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.common.errors import InputError
    from golfstat.experiments.duel import duel as experiment
    from golfstat.rules.arms import without_filler

    others = without_filler(field or [])
    if len(others) > 1:
        raise InputError("A duel takes one challenger and one field. For more strategies, use 'golfstat league'.")
    run_and_show(experiment, challenger, *others, luck_adjusted=luck_adjusted, **options)
