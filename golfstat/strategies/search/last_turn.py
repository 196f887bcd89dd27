"""The exact worth of each move on a hole's last turn, in an open form."""

from collections.abc import Sequence

import numpy as np

from golfstat.engine.actions import ACTION_LIST, DRAW, HOLDING
from golfstat.engine.jit.compiler import Record, inlined, int64, kernel, new_record, overwrite
from golfstat.engine.open.table import apply
from golfstat.engine.open.view import list_actions
from golfstat.engine.rulebook import DOWN
from golfstat.strategies.neural.judging import Judge
from golfstat.strategies.search.rollouts import final_margin

_MOST_COUNTED = 3  # face-down cards. Each one more would take up to 15 times as long


def exact_margins(view: Record, state: Record, judge: Judge, actions: Sequence[int]) -> dict[int, float] | None:
    """None unless it is the last turn. A closer's stake turns on every card, so few may then be face down."""
    if _is_the_last_turn(view) and not view["rules"]["closer_has_a_stake"]:
        return dict(zip(actions, judge.margins(view, actions)[0], strict=True))
    return counted_losses(view, state, actions, [])


def counted_losses(
    view: Record, state: Record, actions: Sequence[int], totals: Sequence[int]
) -> dict[int, float] | None:
    """Each action's margin or, given each seat's total before a game's last hole, its chance of losing the game."""
    face_down, before = view["face_down"][: view["rules"]["players"]].sum(), np.array(totals, np.int64)
    if not _is_the_last_turn(view) or face_down > _MOST_COUNTED or view["reshuffled"] or not view["stock_size"]:
        return None
    return {
        each: _counted_draw(view, state, before) if each == DRAW else _counted_loss(view, state, each, before)
        for each in actions
    }


def _is_the_last_turn(view: Record) -> bool:
    return bool(view["closer"] == (view["seat"] + 1) % view["rules"]["players"])


def _counted_draw(view: Record, state: Record, totals: Record) -> float:
    holding, legal, unseen = np.array([view])[0], new_record(ACTION_LIST), state["counts"]["unseen"]
    counts, margin = unseen[:DOWN].copy(), 0.0
    for card in np.flatnonzero(counts):
        holding["phase"], holding["held"], unseen[card] = HOLDING, card, counts[card] - 1
        _list_actions(holding, legal)
        replies = legal["actions"][: legal["count"]].tolist()
        margin += counts[card] * min(_counted_loss(holding, state, reply, totals) for reply in replies)
        unseen[card] = counts[card]
    return float(margin / counts.sum())


@kernel
def _list_actions(view: Record, legal: Record) -> None:
    list_actions(view, legal)


@kernel
def _counted_loss(view: Record, state: Record, action: int, totals: Record) -> float:
    """The exact loss of an action that ends the hole, over every way that the face-down cards could lie."""
    table, unseen, hidden = state.table, state.counts.unseen, 0
    for seat in range(view.rules.players):
        hidden += view.face_down[seat]
    loss = weights = 0.0
    for number in range(view.rules.kinds**hidden):
        weight = _lay_out(table, view, unseen, number)
        if weight > 0 and apply(table, action):
            margin = final_margin(view, state)
            loss += weight * (1 - _share_of_the_game(view, state.rows.score, totals) if len(totals) else margin)
            weights += weight
    return loss / weights


@inlined
def _share_of_the_game(view: Record, scores: Record, totals: Record) -> float:
    own, lower, level = totals[view.seat] + scores[view.seat], 0, 0
    for seat in range(view.rules.players):
        lower, level = lower + (totals[seat] + scores[seat] < own), level + (totals[seat] + scores[seat] == own)
    return 0.0 if lower else 1 / level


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
