"""The `resume` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import Text, Trust, executor_options, option, output_options, switch, with_options


@with_options(executor_options, output_options)
def resume(
    run: Annotated[
        Text,
        typer.Argument(
            metavar="RUN", help="A run's folder. Default: the latest that was cut short.", show_default=False
        ),
    ] = None,
    games: Annotated[Text, option("--games", "N", "A new total of games at each table.", "Run")] = None,
    precision: Annotated[Text, option("--precision", "X", "Go on until the headline is within ±X.", "Run")] = None,
    summary_only: Annotated[bool, switch("--summary-only", "Save no more rows for single holes.", "Run")] = False,
    trust: Trust = False,
    **options: Any,
) -> None:
    """Finish a run that was interrupted or killed, or take a finished one further.

    The figures and rows come out just as if it had never stopped.

    ```
    golfstat resume
    golfstat resume --games 1e6
    golfstat resume --precision 0.05%
    ```
    """
    from golfstat.cli.present import run_and_show
    from golfstat.experiments.resume import resume as experiment

    run_and_show(
        experiment, run=run, games=games, precision=precision, summary_only=summary_only, trust=trust, **options
    )
