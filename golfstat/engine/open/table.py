"""One hole of an open form, as a step machine: `deal`, then `apply` actions until the view's phase is OVER."""

import numpy as np

from golfstat.engine.actions import (
    CALL,
    CALLING,
    CHOOSING,
    DRAW,
    HOLDING,
    NOBODY,
    OPENING,
    OVER,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    rotate,
    seat_after,
)
from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.jit.simd import matches, repeated, store, store_cards
from golfstat.engine.open.view import VIEW, is_closing, is_legal
from golfstat.engine.rng import RNG
from golfstat.engine.rows import score_the_closer, share_the_win, write_layout
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE
from golfstat.engine.scoring import face_value, layout_score
from golfstat.engine.stock import END_LIMIT, END_OUT, deal_into, draw, fill_stock, from_stock
from golfstat.rules.games import MAX_CARDS, MAX_PLAYERS

TABLE = record_type(
    shown=VIEW,
    cards=(np.uint8, (MAX_PLAYERS, LAYOUT_SIZE)),
    stock=(np.uint8, MAX_CARDS),  # in no order: each draw picks a card at random
    rng=RNG,
    end=np.uint8,
    reshuffles=np.uint32,  # so far at this table, in all its holes
    closer_was_ahead=np.bool_,  # whether the closer's cards were lowest before the move that went out
    turns=(np.int16, MAX_PLAYERS),
    placed=(np.int16, MAX_PLAYERS),
    covered=(np.int16, MAX_PLAYERS),  # placed cards that replaced a face-down one
    idle_turns=(np.int16, MAX_PLAYERS),
    is_idle=np.bool_,  # whether the turn in play has changed nothing
)


@inlined
def deal(table: Record, address: np.uint64) -> None:
    view, rules = table.shown, table.shown.rules
    fill_stock(table, address)
    for seat in range(rules.players):
        deal_into(table, table.cards[seat], rules.slots)
        store_cards(view.faces[seat], repeated(DOWN))
        view.face_down[seat], view.filled[seat] = rules.slots, (1 << rules.slots) - 1
        table.turns[seat] = table.placed[seat] = table.covered[seat] = table.idle_turns[seat] = 0
    store(view.known_stock, repeated(0))
    view.top, view.held, view.seat, view.closer = from_stock(table), DOWN, 0, NOBODY
    view.clock, view.turn = view.clock + 1, 0
    view.phase = OPENING if rules.opening_flips else CHOOSING


@inlined
def apply(table: Record, action: int) -> bool:
    """Play an action for the seat to move. An illegal one returns False and changes nothing."""
    view = table.shown
    if not is_legal(view, action):
        return False
    slot = action & SLOT_MASK
    verb = action - slot
    if verb == DRAW:
        draw(table)
        if view.reshuffled:
            _show_the_stock(table)
    elif view.phase == OPENING:
        _open(table, slot)
    elif verb >= CALL:
        _knock_or_pass(table, verb)
    else:
        _finish_turn(table, verb, slot)
    return True


@inlined
def refresh_view(table: Record) -> None:
    """Nothing needs rewriting when another player is asked, since all have seen the same cards."""


@compiled
def _show_the_stock(table: Record) -> None:
    """Count a reshuffled stock into the view. Everyone saw the pile that it was made of."""
    view = table.shown
    store(view.known_stock, repeated(0))
    for index in range(view.stock_size):
        view.known_stock[table.stock[index]] += 1


@inlined
def _turn_up(table: Record, seat: int, slot: int) -> None:
    view = table.shown
    view.face_down[seat] -= view.faces[seat, slot] == DOWN
    view.faces[seat, slot] = table.cards[seat, slot]


@inlined
def _discard(view: Record, card: int) -> None:
    view.buried[view.buried_size] = view.top
    view.buried_size += 1
    view.top = card


@compiled
def _remove_if_matched(view: Record, slot: int) -> None:
    """Move this slot's column onto the pile if it shows one kind. Its cards stay written, and score 0 as a match."""
    rules, faces = view.rules, view.faces[view.seat]
    column = rules.slots_of_lines[1 << slot % rules.columns]
    if matches(faces, faces[slot]) & column == column:
        view.filled[view.seat] &= ~column
        for _ in range(rules.rows):
            _discard(view, faces[slot])


@inlined
def _open(table: Record, slot: int) -> None:
    view, seat = table.shown, table.shown.seat
    _turn_up(table, seat, slot)
    if view.rules.removes_columns:
        _remove_if_matched(view, slot)
    if view.face_down[seat] + view.rules.opening_flips == view.rules.slots:
        view.seat = seat_after(view, seat)
        if view.seat == 0:
            view.phase = CHOOSING


@inlined
def _finish_turn(table: Record, verb: int, slot: int) -> None:
    view, seat = table.shown, table.shown.seat
    covers = view.faces[seat, slot] == DOWN
    if view.phase == HOLDING:
        _discard(view, view.held)
        view.held = DOWN
    if is_closing(view) and covers and verb != REFUSE:
        view.closer, table.closer_was_ahead = seat, _is_ahead(table, seat)
    # The turn's card now lies on the pile, where it stays if refused.
    if verb == TAKE or verb == PLACE:  # noqa: SIM109 (a tuple compiles to a loop)
        table.placed[seat] += 1
        table.covered[seat] += covers
        table.cards[seat, slot], view.top = view.top, table.cards[seat, slot]
    if verb != REFUSE:
        _turn_up(table, seat, slot)
        if view.rules.removes_columns:
            _remove_if_matched(view, slot)
    table.is_idle = verb == REFUSE
    _count_the_turn(table)
    if view.rules.call_after_turn and view.closer == NOBODY:
        view.phase = CALLING
    else:
        _pass_the_turn(table)


@compiled
def _knock_or_pass(table: Record, verb: int) -> None:
    """A knock in place of a draw counts as a turn."""
    view = table.shown
    if verb != PASS:
        table.is_idle = False
        view.closer, table.closer_was_ahead = view.seat, _is_ahead(table, view.seat)
    if view.phase == CHOOSING:
        _count_the_turn(table)
    _pass_the_turn(table)


@inlined
def _count_the_turn(table: Record) -> None:
    table.turns[table.shown.seat] += 1
    table.shown.turn += 1
    table.shown.clock += 1


@compiled
def _is_ahead(table: Record, seat: int) -> bool:
    rules, own, lowest = table.shown.rules, 0, np.iinfo(np.int64).max
    for other in range(rules.players):
        score = layout_score(rules, table.cards[other])
        own, lowest = score if other == seat else own, min(lowest, score)
    return own == lowest


@inlined
def _pass_the_turn(table: Record) -> None:
    view = table.shown
    table.idle_turns[view.seat] += table.is_idle
    view.seat, view.phase = seat_after(view, view.seat), CHOOSING
    if view.closer != NOBODY and (view.seat == view.closer or not view.rules.final_round):
        view.phase, table.end = OVER, END_OUT
    elif table.turns[view.seat] == view.rules.turn_limit:
        view.phase, table.end = OVER, END_LIMIT


@compiled
def seat_the_highest(table: Record) -> int:
    """Renumber the seats after the opening, so that the highest sum showing is first. Returns the seat that it had."""
    view, rules = table.shown, table.shown.rules
    starter, highest = 0, np.iinfo(np.int64).min
    for seat in range(rules.players):
        showing = face_value(rules, view.faces[seat], view.filled[seat])
        if showing > highest:
            starter, highest = seat, showing
    rotate(view.face_down, rules.players, starter)
    rotate(view.filled, rules.players, starter)
    for slot in range(rules.slots):
        rotate(table.cards[:, slot], rules.players, starter)
        rotate(view.faces[:, slot], rules.players, starter)
    return starter


@inlined
def settle(table: Record, rows: Record, first: int, player_at: Record) -> None:
    """Write the rows of a finished hole, from `first` on."""
    view, rules = table.shown, table.shown.rules
    for seat in range(rules.players):
        row = first + player_at[seat]
        write_layout(rows, row, table, seat)
        hidden = face_value(rules, table.cards[seat], matches(view.faces[seat], DOWN))
        rows.face_down[row], rows.face_down_value[row] = view.face_down[seat], hidden
        rows.covered[row] = table.covered[seat]
        rows.closed_ahead[row] = rows.closed[row] & table.closer_was_ahead
        rows.closing_hand[row] = rows.closed[row] * rows.layout_score[row]
    score_the_closer(rows, first, view, player_at)
    share_the_win(rows.score, first, rows.hole_share, first, rules.players)
