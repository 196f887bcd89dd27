"""Ranking the moves of a position by playing each out, as `advise` does."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, of_mean, of_rate
from golfstat.common.errors import InputError, option
from golfstat.engine import GROUPS
from golfstat.game.move import Move
from golfstat.game.view import View, engine_record
from golfstat.rules.effects import same_slots
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.layouts import Position
from golfstat.rules.model import Rules
from golfstat.strategies.spec import Spec, builtin_spec

if TYPE_CHECKING:
    from golfstat.strategies.search.adviser import Adviser, Sample


MOST_GUESSES = 1_000_000

TypedLayout = list[int | None]  # kinds of card, with None for one that is face down
OnProgress = Callable[[float, int], None]  # is told the share of the work that is done, and the holes just played


@dataclass(frozen=True)
class Advice:
    """The moves of a position that was typed in."""

    rules: Rules
    position: Position
    card: int  # the drawn card, or else the pile's top
    moves: dict[int, Estimate]  # by action, best first: the strokes behind the best
    policy: str
    seed: int
    margin: Estimate | None = None  # after the best move: the hole's score less the others' mean
    win_chance: Estimate | None = None  # after the best move. A tie counts in part
    is_exact: bool = False  # whether the losses and the margin were worked out, and not sampled
    twins: Mapping[int, int] = field(default_factory=dict)  # for each action, the first that is the same move

    @property
    def has_drawn(self) -> bool:
        return self.position.drawn is not None

    @property
    def losses(self) -> dict[Move, Estimate]:
        """The same as `moves`, by `Move`."""
        from golfstat.game.action_codes import move_of

        return {move_of(action, tuple(range(1, MAX_PLAYERS + 1))): loss for action, loss in self.moves.items()}

    @property
    def distinct(self) -> list[tuple[list[Move], Estimate]]:
        """The same again, with the moves that are really one listed together."""
        groups: dict[int, list[Move]] = {}
        for action, move in zip(self.moves, self.losses, strict=True):
            groups.setdefault(self.twins.get(action, action), []).append(move)
        return [(moves, self.losses[moves[0]]) for moves in groups.values()]


def rank_position(
    rules: Rules,
    position: Position,
    seed: int,
    strategy: Spec | None = None,
    precision: float | None = None,
    on_progress: OnProgress | None = None,
) -> Advice:
    """The engine is imported only now, so that bad input is refused quickly."""
    from golfstat.strategies.search import hidden_position
    from golfstat.strategies.search.adviser import Adviser, view_of

    layouts, pile, drawn, *_ = position
    adviser = Adviser(rules, len(layouts), seed, strategy or builtin_spec("expert"))
    if rules.form.hidden:
        view, twins, exact = hidden_position.view_of(rules, position), hidden_position.twins_in(rules, position), None
    else:
        view = view_of(rules, position)
        twins, exact = _twins(rules, layouts[0], adviser.actions(view)), adviser.exact_margins(view)
    samples = _sampled(adviser, view, set(twins.values()), None if exact else precision, on_progress)
    if exact:
        ranked = sorted(samples, key=lambda action: (round(exact[action], 9), action))
        losses = {action: _exactly(max(exact[action] - exact[ranked[0]], 0)) for action in ranked}
    else:
        losses = behind_the_best({action: each.losses for action, each in samples.items()})
    best = next(iter(losses))
    margin, wins = _exactly(exact[best]) if exact else _mean_of(samples[best].losses), _mean_of(samples[best].wins)
    moves = {action: loss for first, loss in losses.items() for action in sorted(twins) if twins[action] == first}
    card, win_chance = pile[-1] if drawn is None else drawn, of_rate(wins.value, wins.n, wins.error, wins.groups)
    return Advice(rules, position, card, moves, adviser.policy, seed, margin, win_chance, bool(exact), twins)


def _twins(rules: Rules, layout: Sequence[object], actions: Iterable[int]) -> dict[int, int]:
    """For each action, the first that makes the same move in a slot that is just as good."""
    from golfstat.engine.actions import SLOT_MASK
    from golfstat.game.action_codes import move_of

    first = same_slots(rules, layout)
    return {each: each & ~SLOT_MASK | first[each & SLOT_MASK] if move_of(each, (1,)).slot else each for each in actions}


def _sampled(
    adviser: "Adviser", view: Any, actions: set[int], precision: float | None, on_progress: OnProgress | None
) -> dict[int, "Sample"]:
    """Play these actions out on the usual guesses, or on as many more as it takes to reach a precision."""
    from golfstat.strategies.search.adviser import Sample

    samples = adviser.samples(view, adviser.guesses, actions)
    while precision:
        losses = behind_the_best({action: each.losses for action, each in samples.items()}).values()
        guesses, reach = next(iter(losses)).n, max(loss.reach or 0 for loss in losses)
        if reach <= precision or guesses >= MOST_GUESSES:
            break
        share_done = (precision / reach) ** 2
        if guesses == adviser.guesses and guesses > share_done * MOST_GUESSES:
            raise InputError(
                f"That {option('precision')} would take more than the limit of {MOST_GUESSES:,} guesses. In this "
                f"position they reach about ±{reach * math.sqrt(guesses / MOST_GUESSES):.2g}."
            )
        if on_progress:
            on_progress(share_done, adviser.guesses * len(actions))
        more = adviser.samples(view, min(adviser.guesses, MOST_GUESSES - guesses), actions)
        samples = {each: Sample(*map(np.append, samples[each], more[each])) for each in samples}
    return samples


def _exactly(value: float) -> Estimate:
    return Estimate(value, value, value, 0, 0.0)


def _mean_of(sample: NDArray[np.float64]) -> Estimate:
    error = float(sample.std(ddof=1)) / math.sqrt(len(sample))
    return of_mean(float(sample.mean()), len(sample), error, min(len(sample), GROUPS))


def best_by_playouts(adviser: "Adviser", view: View, guesses: int) -> Move:
    """The move that does best when each is played out on the same guesses at the unseen cards."""
    from golfstat.game.action_codes import move_of

    losses = behind_the_best(adviser.losses(engine_record(view, adviser.view_type), guesses))
    return move_of(next(iter(losses)), view._hole.order)


def is_clearly_worse(loss: Estimate) -> bool:
    """Whether a move's loss to the best is more than the luck of the guesses."""
    return (loss.low or 0) > 0


def behind_the_best(losses: Mapping[int, NDArray[np.float64]]) -> dict[int, Estimate]:
    """Each action's loss to the best, which comes first. Actions share their guesses, so each gap is paired."""
    ranked = sorted(losses, key=lambda action: losses[action].mean())
    return {action: _mean_of(losses[action] - losses[ranked[0]]) for action in ranked}
