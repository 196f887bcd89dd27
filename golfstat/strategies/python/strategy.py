"""`Strategy`: the base class of a user's own strategy."""

from abc import ABC, abstractmethod

from golfstat.game.move import Move
from golfstat.game.view import View


class Strategy(ABC):
    """Each player gets a new instance for each game. A spec's `key=value` pairs go to `__init__`."""

    @abstractmethod
    def choose(self, view: View) -> Move:
        """One of `view.moves`."""
