"""The `strategies` command."""

from typing import Annotated

from golfstat.cli.options import Format, switch


def strategies(
    format: Format = "table",
    template: Annotated[bool, switch("--template", "Print a working strategy in Python, to make your own.")] = False,
) -> None:
    """List the strategies that can play, and the habits that you can change.

    ```
    golfstat strategies
    golfstat simulate --strategy ordinary:opening=stacked,lead=off
    golfstat strategies --template > mybot.py
    golfstat duel mybot.py:MyBot
    ```
    """
    from golfstat.cli.output import console_for, print_data, print_records, read_format
    from golfstat.report.terminal import show_pairs, show_text
    from golfstat.strategies.catalog import PARAMETERS, STRATEGIES
    from golfstat.strategies.python.source import Source

    if template:
        return print_data(Source.template().text)
    chosen = read_format(format)
    if chosen != "table":
        records: list[dict[str, object]] = [
            {"name": name, "summary": each.summary, "parameters": dict(each.defaults)}
            for name, each in STRATEGIES.items()
        ]
        return print_records("strategies", records, chosen)

    def defaults(parameter: str) -> str:
        found = {name: each.defaults[parameter] for name, each in STRATEGIES.items() if parameter in each.defaults}
        usual = next(iter(found.values()))
        return "; ".join(
            [f"Default: {usual}", *(f"{value} for {name}" for name, value in found.items() if value != usual)]
        )

    console = console_for(chosen)
    show_pairs(
        console,
        {
            name: each.summary + (f" With hidden cards: {each.with_hidden_cards}" if each.with_hidden_cards else "")
            for name, each in STRATEGIES.items()
        },
    )
    show_text(console, "\nParameters, as in --strategy ordinary:wait=never,lead=4\n", "bold")
    show_pairs(
        console,
        {name: f"{key.meaning} Takes {key.choices}. {defaults(name)}." for name, key in PARAMETERS.items()},
    )
    return show_text(console, "\nTo write your own: golfstat strategies --template > mybot.py")
