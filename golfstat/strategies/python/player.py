"""`PythonPlayer`: one instance of a user's strategy, for one game."""

from bdb import BdbQuit
from functools import cached_property

from golfstat.common.errors import StrategyError
from golfstat.game.view import View
from golfstat.strategies.python import faults
from golfstat.strategies.python.source import Program
from golfstat.strategies.python.strategy import Strategy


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
            return faults.of_an_exception(self._program, self._error, self._views[-1], occasion)
        for view in self._views:
            view._hole.rewind_rng()  # so that replaying the game to find a fault draws the same numbers
        return faults.of_an_illegal_move(self._program, self._answer, self._views, occasion)
