"""A laboratory for the card game Golf. docs/python.md describes these names."""

import importlib
from typing import TYPE_CHECKING

from golfstat import old_paths

if TYPE_CHECKING:
    from golfstat.api import compare, duel, league, load, resume, simulate, write_report
    from golfstat.common.errors import GolfstatError, InputError
    from golfstat.game.card import Card
    from golfstat.game.events import Event
    from golfstat.game.game import Game
    from golfstat.game.move import Move
    from golfstat.game.view import View
    from golfstat.result import Result
    from golfstat.rules.model import Rules
    from golfstat.strategies.python.strategy import Strategy

__version__ = "0.1.0"
__all__ = [
    "Card", "Event", "Game", "GolfstatError", "InputError", "Move", "Result", "Rules", "Strategy", "View",
    "compare", "duel", "league", "load", "resume", "simulate", "write_report",
]  # fmt: skip

old_paths.install()

# Each is imported when it is first used, lightest first, so that `golfstat --help` loads no heavy library.
_HOMES = (
    "common.errors",
    "rules.model",
    "game.events",
    "game.view",
    "strategies.python.strategy",
    "result",
    "api",
    "game.game",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := importlib.import_module(f"golfstat.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'golfstat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
