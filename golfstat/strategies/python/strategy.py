"""`Strategy`: the base class of a user's own strategy."""

from abc import ABC, abstractmethod

from golfstat.game.move import Move
from golfstat.game.view import View


class Strategy(ABC):
    """A way of playing. Each player gets a new instance for each game, and a spec's `key=value` go to `__init__`."""

    @abstractmethod
    def choose(self, view: View) -> Move:
        """Return one of `view.moves`."""

    def hole_ended(self, view: View) -> None:  # noqa: B027 (it is optional)
        """Called once a hole is scored. The view has every card face up, and the hole's `scores`."""
