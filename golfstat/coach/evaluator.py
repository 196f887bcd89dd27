"""`Evaluator`: ranks the moves of an open form by the expert's value of each, without playing any out."""

from dataclasses import dataclass

import numpy as np

from golfstat.engine.open.view import VIEW
from golfstat.game.action_codes import action_of
from golfstat.game.move import Move
from golfstat.game.view import View, engine_record
from golfstat.rules.effects import same_slots
from golfstat.rules.model import Rules
from golfstat.strategies.neural.open.evaluation import expected_margin
from golfstat.strategies.spec import builtin_spec, new_bot

COSTLY = 1.0  # a move that loses this many strokes is marked in a review, and stopped by the tutor

# The move that a network rates highest is, on average, one that it overrates. So every other move seems to lose more
# than it does when it is played out. This is that excess with 6 slots and with 12,
# and a layout between them gets a share. `make bench-coach` measures what is left of it.
_WINNERS_CURSE = {6: 0.15, 12: 0.0}


@dataclass(frozen=True)
class Option:
    """One thing that a player can do. It has several moves if they differ only in slots that are just alike."""

    moves: tuple[Move, ...]
    lead: float  # the strokes by which the player can then expect to beat the others' mean in this hole
    loss: float  # the strokes that it loses to the best option

    @property
    def is_costly(self) -> bool:
        return self.loss >= COSTLY


@dataclass(frozen=True)
class Ranking:
    view: View
    options: tuple[Option, ...]  # best first

    @property
    def best(self) -> Option:
        return self.options[0]

    def option_of(self, move: Move) -> Option:
        return next(option for option in self.options if move in option.moves)


class Evaluator:
    """Values moves as the expert does. Making one takes a minute or more if the expert must learn the table."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._expert = new_bot(builtin_spec("expert"), rules, players)
        self._allowance = float(np.interp(rules.form.slots, list(_WINNERS_CURSE), list(_WINNERS_CURSE.values())))

    def rank(self, view: View) -> Ranking:
        """The options of the player to move. They are judged on the view alone."""
        record, order = engine_record(view, VIEW), view._hole.order
        record["turn"] = 0  # late in a long hole the expert hurries, and that is no part of a move's value
        leads = {
            moves: max(-expected_margin(record, self._expert.state, action_of(move, order)) for move in moves)
            for moves in _alike(view)
        }
        best, is_the_last_turn = max(leads.values()), view.closer == view.opponents[0]
        allowance = 0.0 if is_the_last_turn else self._allowance
        ranked = sorted(leads, key=lambda moves: -leads[moves])
        losses = {moves: max(best - leads[moves] - allowance, 0.0) for moves in ranked}
        return Ranking(view, tuple(Option(moves, best - loss, loss) for moves, loss in losses.items()))


def _alike(view: View) -> list[tuple[Move, ...]]:
    """The legal moves, with those that are really one move together."""
    layout = [view.layout.get(slot, "removed") for slot in range(1, view.rules.form.slots + 1)]
    first = same_slots(view.rules, layout)
    groups: dict[object, list[Move]] = {}
    for move in view.moves:
        groups.setdefault((move.kind, move.slot and first[move.slot - 1]), []).append(move)
    return list(map(tuple, groups.values()))
