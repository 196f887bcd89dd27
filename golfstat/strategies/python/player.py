"""`PythonPlayer`: one instance of a user's strategy for one game, and telling the user where it went wrong."""

import sys
from bdb import BdbQuit
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cached_property
from types import FrameType

from golfstat.common.errors import StrategyError
from golfstat.common.text import listed
from golfstat.game.move import Layout, Move
from golfstat.game.view import View
from golfstat.strategies.python.source import Program, described
from golfstat.strategies.python.strategy import Strategy

_MOST_MOVES_LISTED = 14
_LONGEST_ANSWER = 80


class PythonPlayer:
    """Keeps the views that it was given and what came of the last, so that a fault can be explained."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._views: list[View] = []
        self._answer: object = None
        self._error: BaseException | None = None

    def choose(self, view: View) -> object:
        """The strategy's answer, or None if it raised. No exception may pass through the compiled loop."""
        self._views.append(view)
        try:
            self._answer = self._strategy.choose(view)
        except BaseException as error:
            self._answer, self._error = None, error
        return self._answer

    def hole_ended(self, view: View) -> bool:
        """Show the strategy how a hole ended. Returns False if it raised."""
        if self._program.hears_hole_ends:
            self._views.append(view)
            try:
                self._strategy.hole_ended(view)
            except BaseException as error:
                self._error = error
        return not self._error

    @cached_property
    def _strategy(self) -> Strategy:
        return self._program.instance()

    def fault(self, occasion: str) -> BaseException:
        """The exception to raise when the last answer was not a legal move."""
        if isinstance(self._error, KeyboardInterrupt):
            return self._error
        if isinstance(self._error, BdbQuit):
            return StrategyError(
                f"{self._program.source.name} stopped in a debugger, which then quit. A breakpoint needs "
                "--debug --workers 1, or in Python a class and workers=1."
            )
        if self._error:
            return of_an_exception(self._program, self._error, self._views[-1], occasion)
        for view in self._views:
            view._hole.rewind_rng()  # so that replaying the game to find a fault draws the same numbers
        return of_an_illegal_move(self._program, self._answer, self._views, occasion)


def of_an_exception(program: Program, error: BaseException, view: View, occasion: str) -> StrategyError:
    otherwise = "In hole_ended(self, view)" if view.scores else program.source.quote(program.line_of_choose)
    quote = program.source.quote_for(error) or otherwise
    fault = _fault(program, f"raised {described(error)}", quote, [occasion, *_position(view)])
    fault.__cause__ = error
    return fault


def of_an_illegal_move(program: Program, answer: object, views: Sequence[View], occasion: str) -> StrategyError:
    """The error for an answer that is not a legal move. `views` are all that the player was given in this game."""
    legal = listed(map(repr, views[-1].moves), most=_MOST_MOVES_LISTED)
    what = (
        f"returned {repr(answer)[:_LONGEST_ANSWER]}, which is {'illegal here' if type(answer) is Move else 'no Move'}"
    )
    line = _line_that_returned(program, answer, views) or program.line_of_choose
    return _fault(program, what, program.source.quote(line), [occasion, *_position(views[-1]), f"Legal: {legal}"])


def _fault(program: Program, what: str, quote: str, details: list[str]) -> StrategyError:
    return StrategyError("\n  ".join([f"{program.source.name} {what}.", quote, *details]))


def _line_that_returned(program: Program, answer: object, views: Sequence[View]) -> int | None:
    """The line of the user's file that returned this answer, if it can be found.

    Watching every call would be slow, so a new instance is taken through the game again, and watched.
    """
    lines: list[int] = []

    def watch(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and program.source.holds(frame.f_code):
            lines.append(frame.f_lineno)

    profiler = sys.getprofile()
    with suppress(Exception), redirect_stdout(None), redirect_stderr(None):
        player = program.instance()
        sys.setprofile(watch)
        try:
            answers = [(player.hole_ended if view.scores else player.choose)(view) for view in views]
        finally:
            sys.setprofile(profiler)
        return lines[-1] if answers[-1] == answer else None
    return None


def _position(view: View) -> list[str]:
    def cards(layout: Layout) -> str:
        across, slots = len(view.columns), range(1, max([view.rules.form.slots, *layout]) + 1)
        names = [(card.name if (card := layout[slot]) else "?") if slot in layout else "·" for slot in slots]
        return " / ".join(" ".join(names[start : start + across]) for start in range(0, len(names), across))

    pile = f"the pile shows {view.top.name}" if view.top else "the pile is empty"
    drawn = f", and it has drawn {view.drawn.name}" if view.drawn else ""
    return [
        f"Position: the phase is '{view.phase}', {pile}{drawn}",
        f"  player {view.player}{'' if view.scores else ', to move'}: {cards(view.layout)}",
        *(f"  player {other}: {cards(view.layouts[other])}" for other in view.opponents),
    ]
