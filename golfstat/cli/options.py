"""Declaring a command's options, and those that several share. Values stay as typed: the commands read them."""

from collections.abc import Iterable
from inspect import Parameter
from typing import Annotated, Any

import typer

from golfstat.common.text import listed
from golfstat.rules.games import FORMS
from golfstat.rules.keys import KEYS
from golfstat.strategies.catalog import STRATEGIES

FORMATS = ("table", "json", "csv", "markdown")


def valued(
    name: str, metavar: str, text: str, panel: str | None = None, words: Iterable[str] = (), repeats: bool = False
) -> Parameter:
    """An option that takes a value. Shell completion offers its `words`."""
    offered = list(words)

    def complete(incomplete: str) -> list[str]:
        return [word for word in offered if word.startswith(incomplete)]

    shown: dict[str, Any] = {"metavar": metavar, "help": text, "show_default": False, "rich_help_panel": panel}
    info = typer.Option(f"--{name}", autocompletion=complete if offered else None, **shown)
    return _parameter(name, list[str] if repeats else str, info)


def switch(name: str, text: str, panel: str | None = None, negatable: bool = False) -> Parameter:
    flags = f"--{name}/--no-{name}" if negatable else f"--{name}"
    return _parameter(name, bool, typer.Option(flags, help=text, rich_help_panel=panel))


def argument(name: str, metavar: str, text: str, repeats: bool = False, required: bool = False) -> Parameter:
    parameter = _parameter(
        name, list[str] if repeats else str, typer.Argument(metavar=metavar, help=text, show_default=False)
    )
    return parameter.replace(default=Parameter.empty) if required else parameter


def _parameter(name: str, kind: Any, info: object) -> Parameter:
    return Parameter(
        name.replace("-", "_"), Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, info]
    )


FORMAT = valued("format", "NAME", "table (default), json, csv or markdown.", "Output", FORMATS)
JSON_FORMAT = valued("format", "NAME", "table (default) or json.", words=FORMATS[:2])
SEED = valued("seed", "N", "The same seed gives the same result. Default: random.")
FORCE = switch("force", "Replace that file.")
TRUST = switch("trust", "Run the Python strategy that the run holds. Read it first.")
RUN = argument("run", "RUN", "A run's folder. Default: the latest.")
_STRATEGY = (
    "Who plays, as name, name:key=value or file.py:Class. Once for all, or once for each player. Default: ordinary."
)
_AMONG = "Does it depend on who plays? Plays it among each kind of player, as in novice,ordinary,expert. Repeatable."
WHO_PLAYS = (
    valued("strategy", "SPEC", _STRATEGY, "Table", STRATEGIES, repeats=True),
    valued("among", "SPEC", _AMONG, "Table", STRATEGIES, repeats=True),
)
TABLE = (
    valued("players", "N", "Table sizes, as 4, 2,3,4 or 2-6.", "Table"),
    valued("seating", "NAME", "fixed (default), or shuffle for each game.", "Table", ("fixed", "shuffle")),
)
_RULE = "A house rule; `golfstat rules` lists them. Repeatable."
RULES = (
    valued("game", "NAME", f"{listed(FORMS, 'or')}. Default: six.", "Rules", FORMS),
    valued("ending", "NAME", "sudden (default) or final-round.", "Rules", KEYS["ending"].words),
    valued("holes", "N", "Holes in a game. Default: 9.", "Rules"),
    valued("rule", "KEY=VALUE", _RULE, "Rules", (f"{name}=" for name in KEYS), repeats=True),
    valued("rules", "FILE", "A TOML file of rules. Options override it.", "Rules", repeats=True),
)
PRECISION = valued(
    "precision",
    "X",
    "Play until the headline is within ±X: as 0.1% or 0.001 for the closer's win rate or its change, "
    "or as 0.02 strokes in a duel. --games is then a cap.",
    "Run",
)
WORKERS = valued("workers", "N", "How many play at once. Default: the usable cores.", "Run")
PLAYING = (
    WORKERS,
    valued("scheduler", "ADDRESS", "Play on a Dask cluster instead, as tcp://HOST:8786.", "Run"),
    FORMAT,
    switch("report", "Also write the HTML report.", "Output"),
)
NEW_RUN = (
    valued("games", "N", "Games at each table, as 5000, 100k or 1e6. Default: 10,000, or 20,000 in study.", "Run"),
    valued("seed", "N", "The same seed gives the same figures. Default: random.", "Run"),
    valued("out", "DIR", "Where to save. Default: new, in ./golfstat-runs.", "Run"),
    switch("force", "Replace the run that --out holds.", "Run"),
    switch("summary-only", "Save no rows for single holes.", "Run"),
    valued("experts", "N", "Where expert plays: how many learn each table apart. Default: 8.", "Run"),
    *PLAYING,
)
