"""Ranking the moves of a position by playing each out, as `advise` does."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, clear_of, of_rate
from golfstat.coach.standings import GameChance, Standings, exact_game_chances, exactly, game_chances, mean_of
from golfstat.common.errors import InputError, option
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

_NOTICEABLE = 0.01  # in a chance of winning the game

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
    for_the_game: Mapping[int, GameChance] = field(default_factory=dict)  # by action, if the totals were given
    twins: Mapping[int, int] = field(default_factory=dict)  # for each action, the first that is the same move

    @property
    def has_drawn(self) -> bool:
        return self.position.drawn is not None

    @property
    def losses(self) -> dict[Move, Estimate]:
        """The same as `moves`, by `Move`."""
        from golfstat.game.action_codes import move_of

        return {move_of(action, tuple(range(1, MAX_PLAYERS + 1))): loss for action, loss in self.moves.items()}

    def chance_after(self, move: Move) -> GameChance:
        return self.for_the_game[dict(zip(self.losses, self.moves, strict=True))[move]]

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
    standings: Standings | None = None,
) -> Advice:
    """With `standings`, moves rank by their chance of winning the game.

    The engine is imported only now, so that bad input is refused quickly.
    """
    from golfstat.strategies.search import hidden_position
    from golfstat.strategies.search.adviser import Adviser, view_of

    layouts, pile, drawn, *_ = position
    policy = strategy or builtin_spec("expert")
    adviser = Adviser(rules, len(layouts), seed, policy)
    if rules.form.hidden:
        view, twins, exact = hidden_position.view_of(rules, position), hidden_position.twins_in(rules, position), None
    else:
        view = view_of(rules, position)
        twins, exact = _twins(rules, layouts[0], adviser.actions(view)), adviser.exact_margins(view)
    samples = _sampled(adviser, view, set(twins.values()), None if exact else precision, on_progress)
    if exact:
        ranked = sorted(samples, key=lambda action: (round(exact[action], 9), action))
        losses = {action: exactly(max(exact[action] - exact[ranked[0]], 0)) for action in ranked}
    else:
        losses = behind_the_best({action: each.losses for action, each in samples.items()})
    chances: dict[int, GameChance] = {}
    if standings:
        scores = {action: each.scores for action, each in samples.items()}
        chances = exact_game_chances(adviser, view, standings) or game_chances(scores, standings, rules, policy, seed)
        losses = dict(sorted(losses.items(), key=lambda move: chances[move[0]].behind.value or 0))
        chances = {action: chances[first] for action, first in twins.items()}
    best = next(iter(losses))
    margin, wins = exactly(exact[best]) if exact else mean_of(samples[best].losses), mean_of(samples[best].wins)
    moves = {action: loss for first, loss in losses.items() for action in sorted(twins) if twins[action] == first}
    card, win_chance = pile[-1] if drawn is None else drawn, of_rate(wins.value, wins.n, wins.error, wins.groups)
    return Advice(rules, position, card, moves, adviser.policy, seed, margin, win_chance, bool(exact), chances, twins)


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
        samples = {each: Sample(*map(partial(np.append, axis=0), samples[each], more[each])) for each in samples}
    return samples


def better_for_the_game(view: View, options: Sequence[Move]) -> tuple[Move, Estimate, Estimate] | None:
    """On a game's last hole, the move that is clearly likelier to win it than the first option is, and both chances."""
    from golfstat.game.action_codes import action_of
    from golfstat.strategies.search.adviser import Adviser

    rules, seats, expert = view.rules, view._hole.order, builtin_spec("expert")
    if view.hole != rules.holes or view.phase not in ("choosing", "holding", "calling") or len(options) < 2:
        return None
    adviser, moves = Adviser(rules, len(seats), seed=0), {action_of(move, seats): move for move in options}
    record, first = engine_record(view, adviser.view_type), next(iter(moves))
    chances = exact_game_chances(adviser, record, Standings([view.totals[player] for player in seats], 0))
    if not chances:
        scores = adviser.scores(record, adviser.guesses, list(moves))
        from_the_player = {action: np.roll(each, 1 - view.seat, axis=1) for action, each in scores.items()}
        standings = Standings([view.totals[player] for player in (view.player, *view.opponents)], 0)
        chances = game_chances(from_the_player, standings, rules, expert, seed=0)
    best, behind = min(moves, key=lambda action: chances[action].behind.value or 0), chances[first].behind
    gain = (chances[best].of_winning.value or 0) - (chances[first].of_winning.value or 0)
    if gain < _NOTICEABLE or (not clear_of(0, {first: behind}, looks=len(moves) - 1)[first] and behind.n):
        return None
    return moves[best], chances[best].of_winning, chances[first].of_winning


def is_clearly_worse(loss: Estimate) -> bool:
    """Whether a move's loss to the best is more than the luck of the guesses."""
    return (loss.low or 0) > 0


def behind_the_best(losses: Mapping[int, NDArray[np.float64]]) -> dict[int, Estimate]:
    """Each action's loss to the best, which comes first. Actions share their guesses, so each gap is paired."""
    ranked = sorted(losses, key=lambda action: losses[action].mean())
    return {action: mean_of(losses[action] - losses[ranked[0]]) for action in ranked}
