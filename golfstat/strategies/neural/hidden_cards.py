"""`expert` with hidden cards: the bot of a trained player."""

from collections.abc import Mapping

from golfstat.engine.lineup import Bot
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.neural.hidden.player import bot_of
from golfstat.strategies.neural.store import trained_player_for


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    return bot_of(trained_player_for(rules, players, str(parameters["trained"])))
