"""`search` in the open forms. `rollouts` does the work."""

from collections.abc import Mapping

from golfstat.engine.jit.compiler import Record, callback
from golfstat.engine.lineup import Bot
from golfstat.engine.open.table import TABLE
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.search.rollouts import best_move, searcher, state_type
from golfstat.strategies.spec import builtin_spec


@callback(VIEW, state_type(TABLE), RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    return best_move(view, state, rng)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    over = builtin_spec(str(parameters["over"])).with_expert(str(parameters["trained"]))
    return searcher(choose, TABLE, rules, players, over, int(parameters["rollouts"]))
