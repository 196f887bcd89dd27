"""A laboratory for the card game Golf. docs/python.md describes these names."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golfstat.analysis.custom_estimate import estimate
    from golfstat.api import compare, duel, league, load, resume, simulate, study, write_report
    from golfstat.api_data import advise, guide, replay, score, sheet, train
    from golfstat.common.errors import GolfstatError, InputError
    from golfstat.experiments.position import position
    from golfstat.game.card import Card
    from golfstat.game.events import Event
    from golfstat.game.game import Game
    from golfstat.game.move import Move
    from golfstat.game.view import View
    from golfstat.result import Result
    from golfstat.rules.model import Rules
    from golfstat.strategies.python.strategy import Strategy

__version__ = "0.3.0.dev0"
__all__ = [
    "Card", "Event", "Game", "GolfstatError", "InputError", "Move", "Result", "Rules", "Strategy", "View",
    "advise", "compare", "duel", "estimate", "guide", "league", "load", "position", "replay", "resume", "score",
    "sheet", "simulate", "study", "train", "write_report",
]  # fmt: skip

# Each name is imported when it is first used, so that `golfstat --help` loads no heavy library.
_HOMES = {
    "analysis.custom_estimate": ("estimate",),
    "api": ("compare", "duel", "league", "load", "resume", "simulate", "study", "write_report"),
    "api_data": ("advise", "guide", "replay", "score", "sheet", "train"),
    "common.errors": ("GolfstatError", "InputError"),
    "experiments.position": ("position",),
    "game.card": ("Card",),
    "game.events": ("Event",),
    "game.game": ("Game",),
    "game.move": ("Move",),
    "game.view": ("View",),
    "result": ("Result",),
    "rules.model": ("Rules",),
    "strategies.python.strategy": ("Strategy",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "pettingzoo":
            return importlib.import_module("golfstat.pettingzoo")
        for home in (home for home, names in _HOMES.items() if name in names):
            return getattr(importlib.import_module(f"golfstat.{home}"), name)
        raise AttributeError(f"module 'golfstat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
