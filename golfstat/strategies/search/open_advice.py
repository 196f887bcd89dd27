"""Playing out the moves of an open form for advice, with the luck of the cards taken out."""

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import OVER
from golfstat.engine.jit.compiler import Record, kernel
from golfstat.engine.open.table import apply
from golfstat.engine.open.view import is_legal
from golfstat.strategies.neural.open.luck import judge_after, judge_before
from golfstat.strategies.search.rollouts import (
    ask_policy,
    final_margin,
    guess,
    list_moves,
    start_from_the_guess,
    write_scores,
)


@kernel
def prepare(view: Record, state: Record) -> None:
    list_moves(view, state)


@kernel
def sample(
    view: Record, state: Record, turn: Record, luck: Record, rng: Record, losses: Record, wins: Record, scores: Record
) -> None:
    """For each guess and each of `state.moves`: the margin less its luck, the share of the win, and the scores."""
    table = state.table
    for row in range(len(losses)):
        guess(view, state, rng)
        for index in range(state.move_count):
            start_from_the_guess(state)
            action, luck.by_seat[view.seat] = state.moves[index], 0.0
            while table.shown.phase != OVER and is_legal(table.shown, action):
                judge_before(luck, turn, table, action)
                apply(table, action)
                judge_after(luck, turn, table)
                action = action if table.shown.phase == OVER else ask_policy(table.shown, state)
            losses[row, index] = final_margin(view, state) - luck.by_seat[view.seat]
            wins[row, index] = state.rows.hole_share[view.seat] / WHOLE_WIN
            write_scores(view, state, scores[row, index])
