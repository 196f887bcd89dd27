"""`search` with hidden cards. `rollouts` does the work."""

from collections.abc import Mapping

from golfstat.engine.hidden.cards import TABLE
from golfstat.engine.hidden.view import VIEW
from golfstat.engine.jit import Record, callback
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import DICE
from golfstat.rules.key import Value
from golfstat.rules.model import Rules
from golfstat.strategies.search.rollouts import best_move, mind_type, searcher


@callback(VIEW, mind_type(TABLE), DICE)
def choose(view: Record, mind: Record, dice: Record) -> int:
    return best_move(view, mind, dice)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return searcher(choose, TABLE, rules, players, str(parameters["over"]), int(parameters["rollouts"]))
