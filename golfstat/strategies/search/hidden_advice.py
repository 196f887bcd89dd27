"""Playing out the moves of a typed position with hidden cards.

Nobody types what the opponents kept and refused. So each guess first plays a hole up to the same turn, and gives the
opponents the unseen cards that they held there, with their trails.
"""

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import CALL, CALLING, DRAW, HOLDING, NOBODY, OVER, PASS, PLACE, REFUSE
from golfstat.engine.hidden.evidence import TRAIL_WORDS
from golfstat.engine.hidden.hands import show
from golfstat.engine.hidden.table import apply_out_of_line, deal
from golfstat.engine.hidden.view import USING_POWER, VERB_MASK, holds, may_call
from golfstat.engine.jit.compiler import Record, inlined, kernel
from golfstat.engine.rng import FIRST_SEAT, random_below, start
from golfstat.engine.rulebook import DOWN
from golfstat.strategies.counting.expectation import count_unseen
from golfstat.strategies.search.rollouts import ask_policy, final_margin, guess, start_from_the_guess, write_scores

_MOST_TRIES = 40  # at dealing a past in which the players knock as they did in the position


@inlined
def _replay_the_past(view: Record, state: Record, rng: Record, is_forced: bool) -> bool:
    """Play a fresh hole until each has had as many turns as in the view. Returns whether the knocks agree with it.

    If it is forced, nobody may knock but the view's closer, whose knock is waited for.
    """
    table, past, turns = state.table, state.table.shown, view.turns[view.seat]
    start_from_the_guess(state)
    random_below(rng, 1)
    deal(table, rng.state)
    while past.phase != OVER and (past.turn < view.turn or (past.closer == NOBODY and view.closer != NOBODY)):
        action = ask_policy(past, state)
        if may_call(past):
            is_due = past.seat == view.closer and past.turns[past.seat] >= turns - 1
            if is_due != (action == CALL) and past.seat != view.seat and not is_forced:
                return False
            action = action if is_due or action != CALL else PASS if past.phase == CALLING else DRAW
        if not apply_out_of_line(table, action):
            return False
    return past.closer == view.closer


@inlined
def _swap_from_the_stock(table: Record, seat: int, slot: int, card: int) -> None:
    """Put a card in a slot or, if the stock has none left, the nearest in value."""
    value, cards = table.shown.rules.value, table.cards[seat]
    for index in range(table.shown.stock_size):
        other = table.stock[index]
        is_nearer = abs(value[other] - value[card]) < abs(value[cards[slot]] - value[card])
        if cards[slot] != card and (other == card or is_nearer):
            table.stock[index], cards[slot] = cards[slot], other


@inlined
def _deal_as_in_the_past(table: Record, past: Record, view: Record, seat: int, rng: Record) -> None:
    """Give an opponent's unseen slots the cards that they held in the past, and the player's known ones their trails.

    It starts from any slot of the past, so that all the unseen slots of a hand are alike.
    """
    then = random_below(rng, past.shown.width)
    for slot in range(view.width if past.shown.filled[seat] else 0):
        then = (then + 1) % past.shown.width
        while not holds(past.shown, seat, then):
            then = (then + 1) % past.shown.width
        is_seen = view.faces[seat, slot] != DOWN
        if holds(view, seat, slot) and is_seen == (seat == view.seat):
            for word in range(TRAIL_WORDS):
                table.shown.trails[seat, slot, word] = past.shown.trails[seat, then, word]
            if not is_seen:
                _swap_from_the_stock(table, seat, slot, past.cards[seat, then])
                if past.shown.owner_knows[seat] >> then & 1:
                    show(table, seat, seat, slot)


@inlined
def _play_out(state: Record, action: int) -> None:
    """With a card in hand, the use of its power stands for refusing it and doing that. A bare refusal uses none."""
    table = state.table
    if table.shown.phase == HOLDING and action & VERB_MASK != PLACE:
        apply_out_of_line(table, REFUSE)
        if action == REFUSE and table.shown.phase != OVER:
            action = PASS if table.shown.phase == USING_POWER else ask_policy(table.shown, state)
    while table.shown.phase != OVER and apply_out_of_line(table, action):
        action = action if table.shown.phase == OVER else ask_policy(table.shown, state)


@kernel
def sample(
    view: Record, state: Record, rng: Record, actions: Record, losses: Record, wins: Record, scores: Record
) -> None:
    """For each guess and each action, write the margin, the share of the hole's win, and every seat's score."""
    count_unseen(state.counts, view)
    for row in range(len(losses)):
        guess(view, state, rng)
        start(state.rng, rng.state, FIRST_SEAT)
        for attempt in range(_MOST_TRIES + 1):
            if _replay_the_past(view, state, rng, attempt == _MOST_TRIES):
                break
        for seat in range(view.rules.players):
            _deal_as_in_the_past(state.guess, state.table, view, seat, rng)
        for index in range(len(actions)):
            start_from_the_guess(state)
            _play_out(state, actions[index])
            losses[row, index] = final_margin(view, state)
            wins[row, index] = state.rows.hole_share[view.seat] / WHOLE_WIN
            write_scores(view, state, scores[row, index])
