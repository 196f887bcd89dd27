"""One hole of a hidden-card game, as a step machine: `deal`, then `apply` actions until the phase is OVER."""

import numpy as np

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import (
    CALL,
    CALLING,
    CHOOSING,
    DRAW,
    NOBODY,
    OVER,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    seat_after,
)
from golfstat.engine.hidden import evidence
from golfstat.engine.hidden.evidence import note, note_on_known_cards, note_the_call
from golfstat.engine.hidden.hands import (
    NO_ROOM,
    discard,
    exchange,
    free_slot,
    put,
    refresh_view,
    show,
    show_to_all,
    take_top,
)
from golfstat.engine.hidden.view import (
    ALSO_AT,
    DECIDING,
    FACE_UP,
    GIVE,
    GIVING,
    LOOK,
    NEVER_SEEN,
    PEEK,
    SNAP,
    SNAPS,
    SPY,
    SWAP,
    USING_POWER,
    VERB_MASK,
    is_legal,
    is_locked,
    may_call,
    their_seat,
    their_slot,
)
from golfstat.engine.jit.compiler import Record, bits_in, compiled, inlined, int64
from golfstat.engine.jit.simd import greater, store, store_cards
from golfstat.engine.rng import RACES, random_below, start
from golfstat.engine.rows import score_the_closer, share_the_win, write_layout
from golfstat.engine.rulebook import DOWN, NO_POWER, OFF, SNAPPING
from golfstat.engine.scoring import layout_score, slots_of
from golfstat.engine.stock import END_LIMIT, END_OUT, draw, fill_stock, from_stock, has_stock
from golfstat.rules.cards import CABO

# What an action leads to: a phase that it has set itself, the snaps, the chance to call, or the next turn.
_WAIT, _SNAPS, _CALL, _NEXT_TURN = range(4)

_TWELVE, _THIRTEEN = map(CABO.names.index, ("12", "13"))


@inlined
def deal(table: Record, address: np.uint64) -> None:
    view, rules = table.shown, table.shown.rules
    fill_stock(table, address)
    start(table.race_rng, address, RACES)
    view.turn, view.width, view.clock = 0, 0, view.clock + 1
    for seat in range(rules.players):
        _clear(table, seat)
        for slot in range(rules.hand):
            put(table, seat, slot, from_stock(table))
        for slot in range(rules.hand - rules.opening_flips, rules.hand):
            show(table, seat, seat, slot)
    view.top, view.held, view.closer = from_stock(table), DOWN, NOBODY
    view.seat, view.mover, view.phase = 0, 0, CHOOSING
    refresh_view(table)


@inlined
def _clear(table: Record, seat: int) -> None:
    view = table.shown
    view.filled[seat] = view.owner_knows[seat] = view.turns[seat] = 0
    table.turns[seat] = table.placed[seat] = table.idle_turns[seat] = 0
    store_cards(table.cards[seat], greater(DOWN, DOWN))
    for viewer in range(view.rules.players):
        store(table.sighting[viewer, seat], greater(NEVER_SEEN, NEVER_SEEN))


@inlined
def apply(table: Record, action: int) -> bool:
    """Play an action for the player being asked. An illegal one returns False and changes nothing."""
    view = table.shown
    if not is_legal(view, action):
        return False
    if may_call(view):
        note_the_call(view, evidence.KNOCKED if action == CALL else evidence.WAITED)
    if action == DRAW:
        note_on_known_cards(view, evidence.PASSED + int64(view.top))
        draw(table)
        return True
    table.is_idle = (action == REFUSE) | (table.is_idle & (action == PASS))
    then = _act(table, action)
    if then == _SNAPS:
        then = _start_the_race(table)
    if then == _CALL and view.rules.call_after_turn and view.closer == NOBODY:
        view.seat, view.phase = view.mover, CALLING
    elif then != _WAIT:
        _pass_the_turn(table)
    refresh_view(table)
    return True


@compiled
def apply_out_of_line(table: Record, action: int) -> bool:
    """`apply`, for a kernel that plays in several places and should compile it only once."""
    return apply(table, action)


@inlined
def _act(table: Record, action: int) -> int:
    view, verb = table.shown, action & VERB_MASK
    if verb == TAKE or verb == PLACE:  # noqa: SIM109 (a tuple compiles to a loop)
        return _replace(table, action)
    if verb == REFUSE:
        table.turns[view.seat] += 1
        note_on_known_cards(view, evidence.REFUSED + int64(view.held))
        discard(view, view.held)
        view.held = DOWN
        if view.rules.power[view.top] == NO_POWER:
            return _SNAPS
        view.phase = USING_POWER
        return _WAIT
    if verb == CALL:
        table.turns[view.seat] += view.phase == CHOOSING
        _call(table, view.seat)
        return _NEXT_TURN
    if view.phase == CALLING:
        return _NEXT_TURN
    if view.phase == SNAPS or verb == GIVE:
        return _ask_a_racer(table) if action == PASS else _snap(table, action)
    return _use_power(table, action)


@inlined
def _replace(table: Record, action: int) -> int:
    view, seat, slot = table.shown, table.shown.seat, action & SLOT_MASK
    from_pile = action & VERB_MASK == TAKE
    card, view.held = take_top(view) if from_pile else view.held, DOWN
    table.turns[seat] += 1
    if action >> ALSO_AT and not _shed_matches(table, action):
        slot = free_slot(table, seat) if view.rules.failed_match_keeps else NO_ROOM
        if slot == NO_ROOM:
            discard(view, card)
            return _CALL
    else:
        discard(view, table.cards[seat, slot])
    table.placed[seat] += 1
    displaced = int64(table.cards[seat, slot] if view.owner_knows[seat] >> slot & 1 else DOWN)
    put(table, seat, slot, card)
    note_on_known_cards(view, evidence.REPLACED + displaced)
    note(view, seat, slot, evidence.PLACED + displaced, 1)
    show(table, seat, seat, slot)
    if from_pile:
        _show_pile_card(table, seat, slot)
    return _SNAPS


@inlined
def _show_pile_card(table: Record, seat: int, slot: int) -> None:
    show_to_all(table, seat, slot)
    for viewer in range(table.shown.rules.players if table.shown.rules.pile_face_up else 0):
        table.sighting[viewer, seat, slot] = FACE_UP


@compiled
def _shed_matches(table: Record, action: int) -> bool:
    """Show the cards claimed to match. If they do, all but the one to be replaced go onto the pile."""
    view, seat, first, others = table.shown, table.shown.seat, action & SLOT_MASK, action >> ALSO_AT
    rank, alike = view.rules.rank, True
    for slot in range(view.width):
        if (others | 1 << first) >> slot & 1:
            show_to_all(table, seat, slot)
            alike &= rank[table.cards[seat, slot]] == rank[table.cards[seat, first]]
    for slot in range(view.width):
        if alike and others >> slot & 1:
            discard(view, table.cards[seat, slot])
            put(table, seat, slot, DOWN)
    return alike


@compiled
def _use_power(table: Record, action: int) -> int:
    view, verb, slot = table.shown, action & VERB_MASK, action & SLOT_MASK
    if verb == PEEK or verb == LOOK:  # noqa: SIM109
        show(table, view.seat, view.seat, slot)
    if verb == SPY or verb == LOOK:  # noqa: SIM109
        show(table, view.seat, their_seat(action), their_slot(action))
    if verb == SWAP:
        _hand_over(table, slot, action)
    if verb == LOOK:
        view.pending, view.phase = action, DECIDING
        return _WAIT
    return _SNAPS


@compiled
def _hand_over(table: Record, slot: int, target: int) -> None:
    """Exchange a card of the player being asked with whatever is in the slot that `target` aims at."""
    view, seat, other, other_slot = table.shown, table.shown.seat, their_seat(target), their_slot(target)
    for own in range(view.width):
        note(view, seat, own, evidence.GIVEN if own == slot else evidence.SPARED, view.owner_knows[seat] >> own & 1)
    note(view, other, other_slot, evidence.TAKEN, view.seen_by[other, other_slot] >> seat & 1)
    exchange(table, seat, slot, other, other_slot)


@inlined
def _start_the_race(table: Record) -> int:
    view = table.shown
    if view.rules.shedding != SNAPPING:
        return _CALL
    table.racers_left = 0
    for seat in range(view.rules.players):
        table.racers[table.racers_left] = seat
        table.racers_left += view.filled[seat] != 0 and not is_locked(view, seat)
    return _ask_a_racer(table)


@inlined
def _ask_a_racer(table: Record) -> int:
    """Ask a random player, of those not yet asked, whether they snap. The first who does has won a fair race."""
    if table.racers_left == 0:
        return _CALL
    index = random_below(table.race_rng, table.racers_left)
    table.racers_left -= 1
    table.shown.seat, table.shown.phase = table.racers[index], SNAPS
    table.racers[index] = table.racers[table.racers_left]
    return _WAIT


@compiled
def _snap(table: Record, action: int) -> int:
    view, seat = table.shown, table.shown.seat
    owner, slot = their_seat(action), their_slot(action)
    if action & VERB_MASK != SNAP:
        _hand_over(table, action & SLOT_MASK, view.pending)
    elif view.rules.rank[table.cards[owner, slot]] != view.rules.rank[view.top]:
        show_to_all(table, owner, slot)
        return _deal_a_penalty_card(table, seat)
    else:
        discard(view, table.cards[owner, slot])
        put(table, owner, slot, DOWN)
        if owner != seat:
            view.pending, view.phase = action, GIVING
            return _WAIT
    if view.filled[seat] == 0 and view.closer == NOBODY:
        _call(table, seat)
    return _CALL


@inlined
def _deal_a_penalty_card(table: Record, seat: int) -> int:
    slot = free_slot(table, seat)
    if slot != NO_ROOM:
        if not has_stock(table):
            return _WAIT
        put(table, seat, slot, from_stock(table))
    return _CALL


@inlined
def _call(table: Record, seat: int) -> None:
    view = table.shown
    view.closer, view.last_turns = seat, view.rules.players - 1
    table.closing_hand = layout_score(view.rules, table.cards[seat])


@inlined
def _pass_the_turn(table: Record) -> None:
    view = table.shown
    view.turn, view.clock = view.turn + 1, view.clock + 1
    view.turns[view.mover] = table.turns[view.mover]
    table.idle_turns[view.mover] += table.is_idle
    view.mover = seat_after(view, view.mover)
    if view.mover == view.closer:  # the mover ran out of cards during another player's turn
        view.mover = seat_after(view, view.mover)
    view.seat, view.phase = view.mover, CHOOSING
    if view.closer != NOBODY and view.last_turns == 0:
        view.phase, table.end = OVER, END_OUT
    elif table.turns[view.mover] == view.rules.turn_limit:
        view.phase, table.end = OVER, END_LIMIT
    view.last_turns -= 1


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
