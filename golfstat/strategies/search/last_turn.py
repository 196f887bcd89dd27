"""The exact worth of each move on a hole's last turn, in an open form."""

from collections.abc import Sequence

import numpy as np

from golfstat.engine.actions import ACTION_LIST, DRAW, HOLDING
from golfstat.engine.jit.compiler import Record, inlined, int64, kernel, new_record, overwrite
from golfstat.engine.open.table import apply
from golfstat.engine.open.view import list_actions
from golfstat.engine.rulebook import DOWN
from golfstat.strategies.neural.open.evaluation import expected_margin
from golfstat.strategies.search.rollouts import final_margin

_MOST_COUNTED = 3  # face-down cards. Each one more would take up to 15 times as long


def exact_margins(view: Record, state: Record, turn: Record, actions: Sequence[int]) -> dict[int, float] | None:
    """None unless it is the last turn. A closer's stake turns on every card, so few may then be face down."""
    players = view["rules"]["players"]
    if view["closer"] != (view["seat"] + 1) % players:
        return None
    if not view["rules"]["closer_has_a_stake"]:
        return {action: expected_margin(view, turn, action) for action in actions}
    if view["face_down"][:players].sum() > _MOST_COUNTED or view["reshuffled"] or not view["stock_size"]:
        return None
    return {
        each: _counted_draw(view, state) if each == DRAW else _counted_margin(view, state, each) for each in actions
    }


def _counted_draw(view: Record, state: Record) -> float:
    holding, legal, unseen = np.array([view])[0], new_record(ACTION_LIST), state["counts"]["unseen"]
    counts, margin = unseen[:DOWN].copy(), 0.0
    for card in np.flatnonzero(counts):
        holding["phase"], holding["held"], unseen[card] = HOLDING, card, counts[card] - 1
        _list_actions(holding, legal)
        replies = legal["actions"][: legal["count"]].tolist()
        margin += counts[card] * min(_counted_margin(holding, state, reply) for reply in replies)
        unseen[card] = counts[card]
    return float(margin / counts.sum())


@kernel
def _list_actions(view: Record, legal: Record) -> None:
    list_actions(view, legal)


@kernel
def _counted_margin(view: Record, state: Record, action: int) -> float:
    """The exact margin of an action that ends the hole, over every way that the face-down cards could lie."""
    table, unseen, hidden = state.table, state.counts.unseen, 0
    for seat in range(view.rules.players):
        hidden += view.face_down[seat]
    margin = weights = 0.0
    for number in range(view.rules.kinds**hidden):
        weight = _lay_out(table, view, unseen, number)
        if weight > 0 and apply(table, action):
            margin, weights = margin + weight * final_margin(view, state), weights + weight
    return margin / weights


@inlined
def _lay_out(table: Record, view: Record, unseen: Record, number: int) -> float:
    """Set the table from the view, with a digit of `number` for each face-down card. Returns the ways to deal those."""
    overwrite(table.shown, view)
    rules, ways = view.rules, 1.0
    for seat in range(rules.players):
        for slot in range(rules.slots):
            card = int64(view.faces[seat, slot])
            if card == DOWN:
                number, card = divmod(number, rules.kinds)
                ways *= max(unseen[card], 0)
                unseen[card] -= 1
            table.cards[seat, slot] = card
    for seat in range(rules.players):
        for slot in range(rules.slots):
            unseen[table.cards[seat, slot]] += view.faces[seat, slot] == DOWN
    return ways
