"""Ranking the moves of a position by the strokes that each loses to the best."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_mean
from golfstat.analysis.tally import GROUPS
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.rules.model import Rules

if TYPE_CHECKING:
    from golfstat.strategies.search.adviser import Adviser

TypedLayout = list[int | None]  # kinds of card, with None for one that is face down


@dataclass(frozen=True)
class Advice:
    """The moves of a position that was typed in."""

    rules: Rules
    layout: TypedLayout
    card: int  # the drawn card, or else the pile's top
    moves: dict[int, Estimate]  # by action, best first: the strokes behind the best
    policy: str
    seed: int

    @property
    def has_drawn(self) -> bool:
        return all(move.kind != "draw" for move in self.losses)

    @property
    def losses(self) -> dict[Move, Estimate]:
        """The same as `moves`, by `Move`."""
        from golfstat.game.action_codes import move_of

        return {move_of(action, (1,)): loss for action, loss in self.moves.items()}


def rank_position(rules: Rules, layouts: list[TypedLayout], pile: list[int], drawn: int | None, seed: int) -> Advice:
    """The first layout is to move. The engine is imported only now, so that bad input is refused quickly."""
    from golfstat.strategies.search.adviser import Adviser, view_of

    adviser = Adviser(rules, len(layouts), seed)
    moves = behind_the_best(adviser.losses(view_of(rules, layouts, pile, drawn), adviser.guesses))
    return Advice(rules, layouts[0], pile[-1] if drawn is None else drawn, moves, adviser.policy, seed)


def rank_moves(adviser: "Adviser", view: View, guesses: int) -> dict[Move, Estimate]:
    """The moves of a view, best first, each with the strokes that it loses to the best."""
    from golfstat.game.action_codes import move_of

    losses = behind_the_best(adviser.losses(np.frombuffer(bytearray(view._shown), adviser.view_type)[0], guesses))
    return {move_of(action, view._hole.order): loss for action, loss in losses.items()}


def is_clearly_worse(loss: Estimate) -> bool:
    """Whether a move's loss to the best is more than the luck of the guesses."""
    return (loss.low or 0) > 0


def behind_the_best(losses: Mapping[int, NDArray[np.float64]]) -> dict[int, Estimate]:
    """Each action's loss to the best, which comes first. Actions share their guesses, so each gap is paired."""
    ranked = sorted(losses, key=lambda action: losses[action].mean())
    gaps = {action: losses[action] - losses[ranked[0]] for action in ranked}
    return {
        action: of_mean(
            float(gap.mean()), len(gap), float(gap.std(ddof=1)) / math.sqrt(len(gap)), min(len(gap), GROUPS)
        )
        for action, gap in gaps.items()
    }
