"""`expert`: the bot of a trained player."""

from collections.abc import Mapping

from golfstat.engine.lineup import Bot
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.neural.store import trained_player_for


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    """Importing a format's kernel compiles it, so only the one that plays is imported."""
    trained = trained_player_for(rules, players, str(parameters["trained"]))
    if trained.format_version == 1:
        from golfstat.strategies.neural.format_1.player import bot_of
    else:
        from golfstat.strategies.neural.open.player import bot_of
    return bot_of(trained)
