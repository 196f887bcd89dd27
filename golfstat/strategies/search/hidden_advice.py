"""Playing out the moves of a typed position with hidden cards.

Nobody types what the opponents kept and refused. So each guess first plays a hole up to the same turn, and gives the
opponents the unseen cards that they held there, with their trails.
"""

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import CALL, CALLING, DRAW, HOLDING, NOBODY, OVER, PASS, PLACE, REFUSE
from golfstat.engine.hidden.evidence import TRAIL_WORDS
from golfstat.engine.hidden.hands import show
from golfstat.engine.hidden.table import apply, deal
from golfstat.engine.hidden.view import USING_POWER, VERB_MASK, holds, may_call
from golfstat.engine.jit.compiler import Record, compiled, inlined, kernel
from golfstat.engine.rng import random_below
from golfstat.engine.rulebook import DOWN
from golfstat.strategies.counting.expectation import count_unseen
from golfstat.strategies.search.rollouts import ask_policy, final_margin, guess, start_from_the_guess

_MOST_TRIES = 60  # at a hole in which the players knock as in the position. After that they are made to


@compiled
def _apply(table: Record, action: int) -> bool:
    return apply(table, action)


@inlined
def _replay_the_past(view: Record, state: Record, rng: Record, is_forced: bool) -> bool:
    """Play a fresh hole until each has had as many turns as in the view. Returns whether the knocks agree with it."""
    table, past, turns = state.table, state.table.shown, view.turns[view.seat]
    start_from_the_guess(state)
    random_below(rng, 1)
    deal(table, rng.state)
    while past.phase != OVER and past.turn < view.turn:
        action = ask_policy(past, state)
        if may_call(past):
            must_call = past.seat == view.closer and past.turns[past.seat] == turns - 1
            if must_call != (action == CALL) and past.seat != view.seat and not is_forced:
                return False
            action = CALL if must_call else action if action != CALL else PASS if past.phase == CALLING else DRAW
        if not _apply(table, action):
            return False
    return past.closer == view.closer or past.closer == NOBODY


@inlined
def _swap_from_the_stock(table: Record, seat: int, slot: int, card: int) -> bool:
    for index in range(table.shown.stock_size):
        if table.stock[index] == card:
            table.stock[index], table.cards[seat, slot] = table.cards[seat, slot], card
            return True
    return table.cards[seat, slot] == card


@inlined
def _deal_as_in_the_past(table: Record, past: Record, view: Record, seat: int) -> None:
    """Give a seat's unseen slots the cards that it held in the past, as far as the stock has them."""
    then = 0
    for slot in range(view.width):
        if holds(view, seat, slot) and view.faces[seat, slot] == DOWN:
            while then < past.shown.width and not holds(past.shown, seat, then):
                then += 1
            if then < past.shown.width and _swap_from_the_stock(table, seat, slot, past.cards[seat, then]):
                for word in range(TRAIL_WORDS):
                    table.shown.trails[seat, slot, word] = past.shown.trails[seat, then, word]
                if past.shown.owner_knows[seat] >> then & 1:
                    show(table, seat, seat, slot)
            then += 1


@inlined
def _play_out(state: Record, action: int) -> None:
    """With a card in hand, the use of its power stands for refusing it and doing that. A bare refusal uses none."""
    table = state.table
    if table.shown.phase == HOLDING and action & VERB_MASK != PLACE:
        _apply(table, REFUSE)
        if action == REFUSE and table.shown.phase != OVER:
            action = PASS if table.shown.phase == USING_POWER else ask_policy(table.shown, state)
    while table.shown.phase != OVER and _apply(table, action):
        action = action if table.shown.phase == OVER else ask_policy(table.shown, state)


@kernel
def sample(view: Record, state: Record, rng: Record, actions: Record, losses: Record, wins: Record) -> None:
    """For each guess and each action, write the margin and the share of the hole's win."""
    count_unseen(state.counts, view)
    for row in range(len(losses)):
        guess(view, state, rng)
        for attempt in range(_MOST_TRIES + 1):
            if _replay_the_past(view, state, rng, attempt == _MOST_TRIES):
                break
        for seat in range(1, view.rules.players):
            _deal_as_in_the_past(state.guess, state.table, view, seat)
        for index in range(len(actions)):
            start_from_the_guess(state)
            _play_out(state, actions[index])
            losses[row, index] = final_margin(view, state)
            wins[row, index] = state.rows.hole_share[view.seat] / WHOLE_WIN
