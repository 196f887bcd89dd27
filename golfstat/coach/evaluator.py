"""`Evaluator`: ranks the moves of a position by the expert's value of each, without playing any out."""

from collections.abc import Mapping
from dataclasses import dataclass

from golfstat.coach.calibration import calibration
from golfstat.game.action_codes import action_of, move_of
from golfstat.game.move import Move
from golfstat.game.view import View, engine_record
from golfstat.rules.effects import same_slots
from golfstat.rules.model import Rules
from golfstat.simulation.progress import Progress
from golfstat.strategies.neural.judging import Judge
from golfstat.strategies.spec import builtin_spec, new_bot

COSTLY = 1.0  # a move that loses this many strokes is marked in a review, and stopped by the tutor


@dataclass(frozen=True)
class Option:
    """One thing that a player can do. It has several moves if they differ only in slots that are just alike."""

    moves: tuple[Move, ...]
    lead: float  # the strokes by which the player can then expect to beat the others' mean in this hole
    loss: float  # the strokes that it loses to the best option

    @property
    def is_costly(self) -> bool:
        return round(self.loss, 1) >= COSTLY  # as it is shown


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
        self._factor = calibration(rules, players, Progress())
        self._judge = Judge(rules, new_bot(builtin_spec("expert"), rules, players))

    def rank(self, view: View, *claims: Move) -> Ranking:
        """The options of the player to move, judged on the view alone.

        Of all the matches that could be claimed, it has the expert's and these `claims`.
        """
        record, order, is_hidden = engine_record(view, self._judge.view_type), view._hole.order, view.rules.form.hidden
        if not is_hidden:
            record["turn"] = 0  # late in a long hole the expert hurries, and that is no part of a move's value
        best = move_of(self._judge.margins(record, [])[1], order)
        moves = list(dict.fromkeys([best, *view.moves, *claims]))
        margins = dict(
            zip(moves, self._judge.margins(record, [action_of(each, order) for each in moves])[0], strict=True)
        )
        is_exact = not is_hidden and view.closer == view.opponents[0]
        allowance, factor = (0.0, 1.0) if is_exact else (self._judge.allowance, self._factor)
        gaps = {group: max(min(map(margins.__getitem__, group)) - margins[best], 0) for group in _alike(view, margins)}
        losses = {group: factor * max(gaps[group] - allowance, 0) for group in sorted(gaps, key=gaps.__getitem__)}
        return Ranking(view, tuple(Option(group, -margins[best] - loss, loss) for group, loss in losses.items()))


def _alike(view: View, margins: Mapping[Move, float]) -> list[tuple[Move, ...]]:
    """The moves, with those that are really one move together."""
    layouts, groups = view.layouts, dict[object, list[Move]]()
    first = same_slots(view.rules, [view.layout.get(slot, "removed") for slot in range(1, view.rules.form.slots + 1)])
    for move, margin in margins.items():
        if view.rules.form.hidden:
            theirs = layouts[move.player].get(move.their_slot or 0) if move.player else None
            role: object = (view.layout.get(move.slot or 0), move.player, theirs, move.also, round(margin, 6))
        else:
            role = move.slot and first[move.slot - 1]
        groups.setdefault((move.kind, role), []).append(move)
    return [tuple(sorted(group, key=lambda move: (move.slot or 0, move.their_slot or 0))) for group in groups.values()]
