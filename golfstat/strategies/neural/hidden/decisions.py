"""The expert's options at any decision with hidden cards, and the margin that it expects after each."""

import numpy as np

from golfstat.engine.actions import CALL, CALLING, CHOOSING, DRAW, HOLDING, PASS, PLACE, REFUSE, TAKE
from golfstat.engine.hidden.view import (
    DECIDING,
    GIVE,
    LOOK,
    SNAP,
    SNAPS,
    SWAP,
    USING_POWER,
    also,
    holds,
    is_locked,
    like_the_top,
    may_call,
    their_seat,
    theirs,
)
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, overwrite
from golfstat.engine.jit.simd import cards_of, picked, same
from golfstat.engine.rulebook import DOWN, MATCHING, NO_POWER, NO_SHEDDING, SNAPPING
from golfstat.strategies.neural.hidden.beliefs import read_the_table
from golfstat.strategies.neural.hidden.inputs import AGES
from golfstat.strategies.neural.hidden.network import describe_others, draws_left, judge, judge_own_hand
from golfstat.strategies.neural.hidden.positions import close_if_out, give, imagine, play_a_card, start_afresh
from golfstat.strategies.neural.hidden.powers import best_use


@inlined
def _offer(turn: Record, action: int, loss: float) -> None:
    turn.actions[turn.count], turn.losses[turn.count] = action, loss
    turn.best = turn.count if loss < turn.losses[turn.best] else turn.best
    turn.count += 1


@compiled
def _try(turn: Record, view: Record, action: int) -> None:
    imagine(turn, view, action)
    _offer(turn, action, judge(turn.network, view))


@inlined
def _add_place(turn: Record, place: int, ceiling: float) -> None:
    turn.places[turn.place_count], turn.ceilings[turn.place_count] = place, ceiling
    turn.place_count += 1


@inlined
def _has_an_earlier_twin(turn: Record, hand: Record, slot: int) -> bool:
    for other in range(0 if turn.network.has_pairs else slot):
        is_alike = hand.kinds[other] == hand.kinds[slot] and hand.seen_by[other] == hand.seen_by[slot]
        if is_alike and hand.filled >> other & 1 and hand.values[other] == hand.values[slot]:
            return True
    return False


@inlined
def _list_places(turn: Record, view: Record) -> None:
    """A known card is replaced only by one no higher, or by one that makes a match. Like slots count once."""
    hand, rules = turn.beliefs.hands[view.seat], view.rules
    ranks, turn.place_count, turn.ranks = picked(rules.rank, cards_of(hand.kinds)), 0, 0
    for slot in range(view.width):
        card = hand.kinds[slot]
        alike = same(ranks, rules.rank[card]) * (card != DOWN)
        may_match = alike != 0 and (rules.shedding != NO_SHEDDING or turn.network.has_pairs)
        turn.ranks |= may_match << rules.rank[card]
        if holds(view, view.seat, slot) and not _has_an_earlier_twin(turn, hand, slot):
            is_shed_too = rules.shedding == SNAPPING and alike & ~(1 << slot) != 0
            _add_place(turn, slot, np.inf if card == DOWN or is_shed_too else float(hand.values[slot]))
        if rules.shedding == MATCHING and alike & -alike == 1 << slot and alike != 1 << slot:
            _add_place(turn, slot + also(alike - (1 << slot)), np.inf)


@inlined
def _price_powers(turn: Record, view: Record) -> None:
    """What each power that might come would add to a refusal."""
    priced = 1 << NO_POWER
    for card in range(view.rules.kinds):
        power = view.rules.power[card]
        if not priced >> power & 1 and (view.phase == CHOOSING or card == view.held):
            _, used, passed = best_use(turn, view, card)
            turn.power_gains[power], priced = max(passed - used, 0.0), priced | 1 << power


@inlined
def _loss_with(turn: Record, view: Record, action: int, card: int) -> float:
    overwrite(turn.network.hands[view.seat], turn.beliefs.hands[view.seat])
    play_a_card(turn, view, action, card)
    return judge_own_hand(turn.network, view)


@inlined
def _is_worth_trying(turn: Record, view: Record, verb: int, card: int, index: int) -> bool:
    """The pile's card must be lower, or make a match in a young hole. So no table passes cards round for ever."""
    value, makes_a_match = turn.beliefs.value[card], turn.ranks >> view.rules.rank[card] & 1 == 1
    if verb == TAKE:
        return value < turn.ceilings[index] or (makes_a_match and view.turns[view.seat] < AGES)
    return value <= turn.ceilings[index] or makes_a_match


@compiled
def _offer_a_card(turn: Record, view: Record, verb: int, card: int) -> None:
    if verb == PLACE:
        _offer(turn, REFUSE, _loss_with(turn, view, REFUSE, card) - turn.power_gains[view.rules.power[card]])
    for index in range(turn.place_count):
        if _is_worth_trying(turn, view, verb, card, index):
            _offer(turn, verb + turn.places[index], _loss_with(turn, view, verb + turn.places[index], card))


@inlined
def loss_of_a_draw(turn: Record, view: Record) -> float:
    loss = 0.0
    for card in range(view.rules.kinds):
        if turn.beliefs.stock[card]:
            _offer_a_card(turn, view, PLACE, card)
            loss += turn.beliefs.stock[card] * turn.losses[turn.best]
            turn.count = turn.best = 0
    return loss


@inlined
def _weigh_cards(turn: Record, view: Record) -> None:
    _list_places(turn, view)
    _price_powers(turn, view)
    start_afresh(turn, view)
    describe_others(turn.network, view)
    if view.phase == HOLDING:
        _offer_a_card(turn, view, PLACE, int64(view.held))
        return
    if draws_left(view):
        _offer(turn, DRAW, loss_of_a_draw(turn, view))
    if view.top != DOWN:
        _offer_a_card(turn, view, TAKE, int64(view.top))
    if not draws_left(view):
        _try(turn, view, DRAW)


@compiled
def loss_of_a_snap(turn: Record, view: Record, action: int) -> float:
    """The snap is taken to be right. An opponent's card is weighed with the best gift that could follow."""
    if their_seat(action) == view.seat:
        imagine(turn, view, action)
        return judge(turn.network, view)
    least = np.inf
    for gift in range(view.width):
        if holds(view, view.seat, gift):
            imagine(turn, view, action)
            give(turn.network, view, gift, action)
            close_if_out(turn.network, view)
            least = min(least, judge(turn.network, view))
    return least


@inlined
def _weigh_the_rest(turn: Record, view: Record) -> None:
    if view.phase == USING_POWER:
        action, used, passed = best_use(turn, view, int64(view.top))
        _offer(turn, PASS, passed)
        if action != PASS:
            _offer(turn, action, used)
    elif view.phase == CALLING:
        _try(turn, view, PASS)
    elif view.phase == DECIDING:
        _try(turn, view, PASS)
        _try(turn, view, view.pending - LOOK + SWAP)
    elif view.phase == SNAPS:
        _try(turn, view, PASS)
        for seat in range(view.rules.players):
            for slot in range(0 if is_locked(view, seat) else view.width):
                if like_the_top(view, view.faces[seat]) >> slot & 1:
                    snap = SNAP + theirs(seat, slot)
                    _offer(turn, snap, loss_of_a_snap(turn, view, snap))
    else:
        for slot in range(view.width):
            if holds(view, view.seat, slot):
                _try(turn, view, GIVE + slot)


@compiled
def best_action(turn: Record, view: Record) -> int:
    """Weigh the options of the player being asked, and return the best. They stay in `turn`."""
    read_the_table(turn.beliefs, view)
    turn.count = turn.best = 0
    if view.phase == CHOOSING or view.phase == HOLDING:
        _weigh_cards(turn, view)
    else:
        _weigh_the_rest(turn, view)
    if may_call(view):
        _try(turn, view, CALL)
    return turn.actions[turn.best]
