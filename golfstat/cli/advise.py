"""The `advise` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import JsonFormat, Text, Texts, option, rule_options, with_options


@with_options(rule_options)
def advise(
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="Your cards, row by row. ? is face down, and x is removed.")
    ],
    opponent: Annotated[
        Texts, option("--opponent", "LAYOUT", "An opponent's cards. Give one for each, in order of play after you.")
    ] = None,
    pile: Annotated[str, option("--pile", "CARDS", "The discards that you have seen, top card last.")] = "",
    drawn: Annotated[Text, option("--drawn", "CARD", "Ask where this stock card goes.")] = None,
    seed: Annotated[Text, option("--seed", "N", "The same seed gives the same result. Default: random.")] = None,
    strategy: Annotated[Text, option("--strategy", "SPEC", "Who plays the rest of the hole. Default: expert.")] = None,
    precision: Annotated[Text, option("--precision", "X", "Play on until each loss is within ±X strokes.")] = None,
    format: JsonFormat = "table",
    **options: Any,
) -> None:
    """What is the best move? Ranks them all by the strokes that they lose.

    ```
    golfstat advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile 9
    golfstat advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile "J 8" --drawn 5
    ```
    """
    from golfstat.cli.output import console_for, print_data, read_format, warn_of_surprises
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.json_output import as_json
    from golfstat.experiments.advise import advise as experiment
    from golfstat.report.advice import advice_fields, advice_table, named, outlook, verdict
    from golfstat.report.terminal import show_table, show_text

    chosen = read_format(format, ("table", "json"))
    options |= {"pile": pile, "drawn": drawn, "seed": seed, "strategy": strategy, "precision": precision}
    advice = experiment(layout, opponent=opponent or [], progress=TerminalProgress(), **options)
    warn_of_surprises(advice.rules)
    if chosen == "json":
        return print_data(as_json(advice_fields(advice)))
    show_text(console_for(chosen), f"{verdict(named(advice))} {outlook(advice)}\n", "bold")
    return show_table(console_for(chosen), advice_table(advice))
