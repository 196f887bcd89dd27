"""`expert`: the bot of a trained player, of either generation."""

from collections.abc import Mapping

from golfstat.engine.lineup import Bot
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.neural.store import trained_player_for
from golfstat.strategies.neural.weights import GENERATION, TrainedPlayer


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    text, generation = str(parameters.get("trained", "")), int(parameters.get("generation", GENERATION))
    return bot_of(trained_player_for(rules, players, text, generation))


def bot_of(trained: TrainedPlayer) -> Bot:
    """Importing a generation's kernel compiles it, so only the one that plays is imported."""
    if trained.generation == 1:
        from golfstat.strategies.neural.generation_1.open_cards import bot_of as of_its_generation
    else:
        from golfstat.strategies.neural.player import bot_of as of_its_generation
    return of_its_generation(trained)
