"""The `score` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import JsonFormat, Text, option, rule_options, with_options


@with_options(rule_options)
def score(
    layout: Annotated[list[str], typer.Argument(metavar="LAYOUT", help="The cards, row by row, with / between rows.")],
    players: Annotated[Text, option("--players", "N", "The table size, which sets the packs. Default: 4.")] = None,
    format: JsonFormat = "table",
    **options: Any,
) -> None:
    """Score a layout, and show why each column scores what it does.

    Cards are A, 2 to 10, J, Q, K, and * or joker. Suits are ignored. Numbered cards go by their number, and x is a card
    of a removed column.

    ```
    golfstat score "K 5 7 / K 3 9"
    golfstat score "8 K 7 / 8 5 A / 8 4 2" --game nine
    golfstat score "-2 x 0 7 / 5 x 0 1 / 5 x 0 -1" --game skyjo
    golfstat score "9 4 9 / 4 9 A" --rule pairs=anywhere
    ```
    """
    from golfstat.cli.output import print_data, read_format, warn_of_surprises
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.json_output import as_json
    from golfstat.experiments.score import score as experiment
    from golfstat.report.scorecard import scorecard_fields, scorecard_text

    chosen = read_format(format, ("table", "json"))
    card = experiment(" ".join(layout), players=players, progress=TerminalProgress(), **options)
    warn_of_surprises(card.rules)
    if chosen == "json":
        print_data(as_json(scorecard_fields(card)))
    else:
        print(scorecard_text(card))
