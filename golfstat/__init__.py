"""A laboratory for the card game Golf. docs/python.md describes these names."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golfstat.analysis.custom_estimate import estimate
    from golfstat.commands.advise import advise
    from golfstat.commands.choose import choose
    from golfstat.commands.compare import compare
    from golfstat.commands.duel import duel, league
    from golfstat.commands.guide import guide
    from golfstat.commands.position import position
    from golfstat.commands.replay import replay
    from golfstat.commands.report import load, write_report
    from golfstat.commands.result import Result
    from golfstat.commands.resume import resume
    from golfstat.commands.score import score
    from golfstat.commands.sheet import sheet
    from golfstat.commands.simulate import simulate
    from golfstat.commands.study import study
    from golfstat.commands.train import train
    from golfstat.common.errors import GolfstatError, InputError
    from golfstat.game.events import Event
    from golfstat.game.game import Game
    from golfstat.game.move import Card, Move
    from golfstat.game.view import View
    from golfstat.rules.model import Rules
    from golfstat.strategies.python.strategy import Strategy

__version__ = "0.3.0"
__all__ = [
    "Card", "Event", "Game", "GolfstatError", "InputError", "Move", "Result", "Rules", "Strategy", "View",
    "advise", "choose", "compare", "duel", "estimate", "guide", "league", "load", "position", "replay", "resume",
    "score", "sheet", "simulate", "study", "train", "write_report",
]  # fmt: skip

# Each name is imported when it is first used, so that `golfstat --help` loads no heavy library.
# One that is not listed here is in the module of its own name in `commands`.
_HOMES = {
    "estimate": "analysis.custom_estimate",
    "league": "commands.duel",
    "load": "commands.report",
    "write_report": "commands.report",
    "Result": "commands.result",
    "GolfstatError": "common.errors",
    "InputError": "common.errors",
    "Event": "game.events",
    "Game": "game.game",
    "Card": "game.move",
    "Move": "game.move",
    "View": "game.view",
    "Rules": "rules.model",
    "Strategy": "strategies.python.strategy",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "pettingzoo":
            return importlib.import_module("golfstat.pettingzoo")
        if name in __all__:
            return getattr(importlib.import_module(f"golfstat.{_HOMES.get(name, f'commands.{name}')}"), name)
        raise AttributeError(f"module 'golfstat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
