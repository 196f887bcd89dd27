"""Scoring a hidden-card hole: the hands, then what the call and the special hands make of them."""

from golfstat.engine import WHOLE_WIN
from golfstat.engine.jit import Record, bits_in, inlined
from golfstat.engine.phases import NOBODY
from golfstat.engine.rows import score_the_closer, share_the_win, write_layout
from golfstat.engine.rulebook import OFF
from golfstat.engine.scoring import slots_of
from golfstat.rules.cards import CABO

_TWELVE, _THIRTEEN = map(CABO.names.index, ("12", "13"))


@inlined
def settle(table: Record, rows: Record, first: int, player_at: Record) -> None:
    """Write the rows of a finished hole, from `first` on."""
    view, rules = table.shown, table.shown.rules
    for seat in range(rules.players):
        row = first + player_at[seat]
        write_layout(rows, row, table, seat)
        rows.face_down[row] = bits_in(view.filled[seat])
        rows.face_down_value[row] = rows.covered[row] = rows.closed_ahead[row] = 0
        rows.closing_hand[row] = rows.closed[row] * table.closing_hand
    succeeded = score_the_closer(rows, first, view, player_at)
    closer = first + player_at[view.closer % NOBODY]
    if rules.lowest_score != OFF and not succeeded:
        _reward_the_lowest(rows, first, rules)
    if rules.kamikaze != OFF:
        _score_kamikaze(table, rows, first, player_at)
    share_the_win(rows.score, first, rows.hole_share, first, rules.players)
    if rules.closer_wins_ties and succeeded and rows.hole_share[closer]:
        for row in range(first, first + rules.players):
            rows.hole_share[row] = WHOLE_WIN * (row == closer)


@inlined
def _reward_the_lowest(rows: Record, first: int, rules: Record) -> None:
    for row in range(first, first + rules.players):
        if rows.lowest_layout[row] and not rows.closed[row]:
            rows.score[row] = rules.lowest_score


@inlined
def _is_kamikaze(table: Record, seat: int) -> bool:
    rules, cards = table.shown.rules, table.cards[seat]
    twelves, thirteens = slots_of(rules, cards, _TWELVE), slots_of(rules, cards, _THIRTEEN)
    return bits_in(twelves) == bits_in(thirteens) == 2 and twelves | thirteens == table.shown.filled[seat]


@inlined
def _score_kamikaze(table: Record, rows: Record, first: int, player_at: Record) -> None:
    rules, divers = table.shown.rules, 0
    for seat in range(rules.players):
        divers |= _is_kamikaze(table, seat) << seat
    for seat in range(rules.players if divers else 0):
        rows.score[first + player_at[seat]] = 0 if divers >> seat & 1 else rules.kamikaze
