"""Options that several commands share. Values stay as typed: the experiments read them."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer

from golfstat.common.text import listed
from golfstat.rules.games import FORMS
from golfstat.rules.keys import KEYS
from golfstat.strategies.catalog import STRATEGIES

Command = Callable[..., None]

FORMATS = ("table", "json", "csv", "markdown")


def option(flag: str, metavar: str, text: str, panel: str | None = None, words: Iterable[str] = ()) -> Any:
    """Declare a command-line option. Shell completion offers its `words`."""
    offered = list(words)

    def complete(incomplete: str) -> list[str]:
        return [word for word in offered if word.startswith(incomplete)]

    return typer.Option(
        flag,
        metavar=metavar,
        help=text,
        show_default=False,
        rich_help_panel=panel,
        autocompletion=complete if offered else None,
    )


def switch(flag: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(flag, help=text, rich_help_panel=panel)


Text = str | None
Texts = list[str] | None

Format = Annotated[str, option("--format", "NAME", "table (default), json, csv or markdown.", "Output", FORMATS)]
JsonFormat = Annotated[str, option("--format", "NAME", "table (default) or json.", words=("table", "json"))]
Strategies = Annotated[
    Texts,
    option(
        "--strategy",
        "SPEC",
        "Who plays, as name, name:key=value or file.py:Class. Once for all, or once for each player. "
        "Default: ordinary.",
        "Table",
        STRATEGIES,
    ),
]
Among = Annotated[
    Texts,
    option(
        "--among",
        "SPEC",
        "Does it depend on who plays? Plays it among each kind of player, as in novice,ordinary,expert. Repeatable.",
        "Table",
        STRATEGIES,
    ),
]
Trust = Annotated[bool, switch("--trust", "Run the Python strategy that the run holds. Read it first.")]
RunFolder = Annotated[
    Text, typer.Argument(metavar="RUN", help="A run's folder. Default: the latest.", show_default=False)
]


def rule_options(
    game: Annotated[Text, option("--game", "NAME", f"{listed(FORMS, 'or')}. Default: six.", "Rules", FORMS)] = None,
    ending: Annotated[
        Text, option("--ending", "NAME", "sudden (default) or final-round.", "Rules", KEYS["ending"].words)
    ] = None,
    holes: Annotated[Text, option("--holes", "N", "Holes in a game. Default: 9.", "Rules")] = None,
    rule: Annotated[
        Texts,
        option(
            "--rule",
            "KEY=VALUE",
            "A house rule; `golfstat rules` lists them. Repeatable.",
            "Rules",
            (f"{name}=" for name in KEYS),
        ),
    ] = None,
    rules: Annotated[Texts, option("--rules", "FILE", "A TOML file of rules. Options override it.", "Rules")] = None,
) -> None: ...


def table_options(
    players: Annotated[Text, option("--players", "N", "Table sizes, as 4, 2,3,4 or 2-6.", "Table")] = None,
    seating: Annotated[
        Text,
        option("--seating", "NAME", "fixed (default), or shuffle for each game.", "Table", ("fixed", "shuffle")),
    ] = None,
) -> None: ...


def run_options(
    games: Annotated[
        Text,
        option(
            "--games", "N", "Games at each table, as 5000, 100k or 1e6. Default: 10,000, or 20,000 in study.", "Run"
        ),
    ] = None,
    seed: Annotated[
        Text, option("--seed", "N", "The same seed gives the same figures. Default: random.", "Run")
    ] = None,
    out: Annotated[Text, option("--out", "DIR", "Where to save. Default: new, in ./golfstat-runs.", "Run")] = None,
    force: Annotated[bool, switch("--force", "Replace the run that --out holds.", "Run")] = False,
    summary_only: Annotated[bool, switch("--summary-only", "Save no rows for single holes.", "Run")] = False,
    experts: Annotated[
        Text, option("--experts", "N", "Where expert plays: how many learn each table apart. Default: 8.", "Run")
    ] = None,
) -> None: ...


def precision_option(
    precision: Annotated[
        Text,
        option(
            "--precision",
            "X",
            "Play until the headline is within ±X: as 0.1% or 0.001 for the closer's win rate or its change, "
            "or as 0.02 strokes in a duel. --games is then a cap.",
            "Run",
        ),
    ] = None,
) -> None: ...


def executor_options(
    workers: Annotated[Text, option("--workers", "N", "Processes that play. Default: the usable cores.", "Run")] = None,
    scheduler: Annotated[
        Text, option("--scheduler", "ADDRESS", "Play on a Dask cluster instead, as tcp://HOST:8786.", "Run")
    ] = None,
) -> None: ...


def output_options(
    format: Format = "table",
    report: Annotated[bool, switch("--report", "Also write the HTML report.", "Output")] = False,
) -> None: ...


RUN_OPTIONS = (run_options, executor_options, output_options)


def with_options(*groups: Command) -> Callable[[Command], Command]:
    """Give a command the parameters of these functions, which it receives as `**options`."""

    def extend(command: Command) -> Command:
        own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
        parameters = own + [each for group in groups for each in inspect.signature(group).parameters.values()]
        command.__dict__["__signature__"] = inspect.Signature(parameters)
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return extend
