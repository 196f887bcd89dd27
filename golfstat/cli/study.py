"""The `study` command."""

from typing import Annotated, Any

from golfstat.cli.options import RUN_OPTIONS, Texts, option, with_options


@with_options(*RUN_OPTIONS)
def study(
    only: Annotated[Texts, option("--only", "ID", "Measure just this row. Repeatable.")] = None, **options: Any
) -> None:
    """Do the published figures hold? Measures each one, and gives a verdict.

    Its report is an illustrated guide to the game. It plays 20,000 games at each table unless you say otherwise.

    ```
    golfstat study --report
    golfstat study --only stacked-2 --only stacked-4 --games 100k
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.experiments.study import study as experiment

    run_and_show(experiment, only=only, **options)
