"""The expert at the table: it weighs every move with every card, and plays the one with the best expected margin."""

from golfstat.engine.actions import FLIP, OPENING
from golfstat.engine.jit.compiler import Record, callback, new_record
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import rulebook
from golfstat.strategies.neural.open.decisions import best_action
from golfstat.strategies.neural.open.network import write_network
from golfstat.strategies.neural.open.turn import TURN
from golfstat.strategies.neural.weights import TrainedPlayer


@callback(VIEW, TURN, RNG)
def choose(view: Record, turn: Record, rng: Record) -> int:
    if turn.network.expectation.by_column and view.phase == OPENING and view.face_down[view.seat] == view.rules.slots:
        return FLIP  # every slot is alike, so the first will do
    return best_action(turn, view)


def bot_of(trained: TrainedPlayer) -> Bot:
    turn = new_record(TURN)
    write_network(turn["network"], rulebook(trained.rules, trained.players), trained)
    turn["prepared_at"] = -1
    return Bot(choose, turn)
