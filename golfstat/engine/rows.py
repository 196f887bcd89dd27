"""The rows that play writes: one for each player in each hole, in player order."""

import numpy as np

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import NOBODY
from golfstat.engine.jit.compiler import Record, inlined, record_type
from golfstat.engine.scoring import cancelled_columns, closer_score, layout_score
from golfstat.rules.games import MAX_PLAYERS

# Room for the longest game in every rotation. It is not a power of two, so that columns do not collide in the cache.
CAPACITY = 300_100

COLUMNS = {
    "game": np.int64,
    "rotation": np.int8,
    "hole": np.int16,
    "player": np.int8,
    "seat": np.int8,
    "score": np.int16,
    "layout_score": np.int16,
    "closed": np.uint8,
    "face_down": np.int8,
    "turns": np.int16,
    "face_down_value": np.int16,
    "placed": np.int16,
    "covered": np.int8,
    "cancelled_columns": np.int8,
    "lowest_layout": np.uint8,
    "closed_ahead": np.uint8,
    "closing_hand": np.int16,
    "reshuffled": np.uint8,
    "end": np.uint8,
    "hole_share": np.int16,
    "total": np.int32,
    "last_hole": np.uint8,
    "unfinished": np.uint8,
    "game_share": np.int16,
    "halfway_share": np.int16,
    "idle_turns": np.int16,
}
# numba has no boolean array fields.
FLAGS = ("closed", "closed_ahead", "lowest_layout", "reshuffled", "last_hole", "unfinished")

# A column is one array, which polars can read without a copy.
ROWS = record_type(size=np.int64, **{name: (dtype, CAPACITY) for name, dtype in COLUMNS.items()})
ONE_HOLE = record_type(**{name: (dtype, MAX_PLAYERS) for name, dtype in COLUMNS.items()})


@inlined
def write_layout(rows: Record, row: int, table: Record, seat: int) -> None:
    """The columns that one seat's cards and tallies decide, in either family."""
    view, rules, cards = table.shown, table.shown.rules, table.cards[seat]
    rows.seat[row] = seat + 1
    rows.score[row] = rows.layout_score[row] = layout_score(rules, cards)
    rows.closed[row] = seat == view.closer
    rows.turns[row] = table.turns[seat]
    rows.placed[row], rows.idle_turns[row] = table.placed[seat], table.idle_turns[seat]
    rows.cancelled_columns[row] = cancelled_columns(rules, cards)
    rows.reshuffled[row] = view.reshuffled
    rows.end[row] = table.end


@inlined
def score_the_closer(rows: Record, first: int, view: Record, player_at: Record) -> bool:
    """Compare the layouts of the hole whose rows start at `first`. Returns whether it has a closer who is unbeaten."""
    players, at_the_lowest = view.rules.players, 0
    lowest = highest = _lowest(rows.layout_score, first, players)
    for row in range(first, first + players):
        rows.lowest_layout[row] = rows.layout_score[row] == lowest
        at_the_lowest += rows.layout_score[row] == lowest
        highest = max(highest, rows.layout_score[row])
    if view.closer == NOBODY:
        return False
    row = first + player_at[view.closer]
    beaten = not rows.lowest_layout[row] or (view.rules.tie_beats_the_closer and at_the_lowest > 1)
    rows.score[row] = closer_score(view.rules, rows.layout_score[row], beaten, highest)
    return not beaten


@inlined
def share_the_win(scores: Record, first: int, shares: Record, first_share: int, players: int) -> None:
    """Split one win equally among the lowest scores."""
    lowest = _lowest(scores, first, players)
    winners = 0
    for player in range(players):
        winners += scores[first + player] == lowest
    share = WHOLE_WIN // winners
    for player in range(players):
        shares[first_share + player] = share * (scores[first + player] == lowest)


@inlined
def margin_of_seat(scores: Record, players: int, seat: int) -> float:
    """A seat's score less the mean of the others', in one hole's scores by seat."""
    total = 0
    for each in range(players):
        total += scores[each]
    return scores[seat] - (total - scores[seat]) / (players - 1)


@inlined
def _lowest(scores: Record, first: int, players: int) -> int:
    lowest = scores[first]
    for row in range(first + 1, first + players):
        lowest = min(lowest, scores[row])
    return lowest
