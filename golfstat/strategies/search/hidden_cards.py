"""`search` with hidden cards. `rollouts` does the work."""

from collections.abc import Mapping

from golfstat.engine.hidden.hands import TABLE
from golfstat.engine.hidden.view import VIEW
from golfstat.engine.jit.compiler import Record, callback
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.search.rollouts import best_move, searcher, state_type


@callback(VIEW, state_type(TABLE), RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    return best_move(view, state, rng)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return searcher(choose, TABLE, rules, players, str(parameters["over"]), int(parameters["rollouts"]))
