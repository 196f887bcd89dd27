"""`Judge`: a table's expert as the judge of other people's moves, in either family."""

import importlib
from collections.abc import Sequence

import numpy as np

from golfstat.engine.jit.compiler import Record, new_record
from golfstat.engine.lineup import Bot
from golfstat.rules.model import Rules
from golfstat.strategies.neural.regret import allowance_for


class Judge:
    def __init__(self, rules: Rules, expert: Bot) -> None:
        self._kernels = importlib.import_module(f"{__package__}.{rules.form.family.name}.judge")  # this compiles them
        self._expert, self.allowance, self.view_type = expert, allowance_for(rules), self._kernels.VIEW

    def margins(self, view: Record, actions: Sequence[int]) -> tuple[list[float], int]:
        """The mover's margin over the others' mean after each action, and the action that the expert would play."""
        margins = np.zeros(len(actions))
        best = self._kernels.write_margins(view, self._expert.state, np.array(actions, np.int64), margins)
        return margins.tolist(), best

    def watching(self, player: Bot) -> Bot:
        """A bot that plays as `player` does, and adds up in its state's `regret` what that loses to the best moves."""
        state = new_record(self._kernels.STATE)
        state["turn"], state["regret"]["allowance"] = self._expert.state, self.allowance
        return Bot(self._kernels.choose, state, {"player": player})
