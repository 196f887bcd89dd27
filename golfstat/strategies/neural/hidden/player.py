"""The expert at a table of hidden cards: it plays the option with the best expected margin."""

from golfstat.engine.actions import PASS
from golfstat.engine.hidden.view import SNAPS, VIEW, knows_a_match
from golfstat.engine.jit.compiler import Record, callback, new_record
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import rulebook
from golfstat.strategies.neural.hidden.beliefs import write_beliefs
from golfstat.strategies.neural.hidden.decisions import best_action
from golfstat.strategies.neural.hidden.network import write_network
from golfstat.strategies.neural.hidden.positions import TURN
from golfstat.strategies.neural.weights import TrainedPlayer


@callback(VIEW, TURN, RNG)
def choose(view: Record, turn: Record, rng: Record) -> int:
    turn.count = 0
    return PASS if view.phase == SNAPS and not knows_a_match(view) else best_action(turn, view)


def bot_of(trained: TrainedPlayer) -> Bot:
    turn, book = new_record(TURN), rulebook(trained.rules, trained.players)
    write_network(turn["network"], book, trained)
    write_beliefs(turn["beliefs"], book, trained.evidence)
    return Bot(choose, turn)
