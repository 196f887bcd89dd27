"""The table of a hidden-card game, and moving its cards so that what each player knows moves with them."""

import numpy as np

from golfstat.engine.hidden.evidence import TRAIL_WORDS
from golfstat.engine.hidden.view import NEVER_SEEN, SIGHTINGS_A_TURN, VIEW
from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.jit.simd import cards_of, greater, lanes_of, ones_where_less, store, store_cards
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE
from golfstat.rules.games import MAX_CARDS, MAX_HIDDEN_PLAYERS

_PLAYERS = MAX_HIDDEN_PLAYERS
NO_ROOM = -1

TABLE = record_type(
    shown=VIEW,
    cards=(np.uint8, (_PLAYERS, LAYOUT_SIZE)),  # DOWN where a slot is empty
    sighting=(np.int32, (_PLAYERS, _PLAYERS, LAYOUT_SIZE)),  # by viewer, owner and slot
    stock=(np.uint8, MAX_CARDS),
    rng=RNG,
    race_rng=RNG,
    racers=(np.uint8, _PLAYERS),  # the first `racers_left` have yet to be asked whether they snap
    racers_left=np.int64,
    closing_hand=np.int64,
    end=np.uint8,
    reshuffles=np.uint32,  # so far at this table, in all its holes
    turns=(np.int16, _PLAYERS),
    placed=(np.int16, _PLAYERS),
    idle_turns=(np.int16, _PLAYERS),
    is_idle=np.bool_,  # whether the turn in play has changed nothing
)


@inlined
def show(table: Record, viewer: int, seat: int, slot: int) -> None:
    view = table.shown
    now = view.turn * SIGHTINGS_A_TURN + seat * LAYOUT_SIZE + slot
    table.sighting[viewer, seat, slot] = max(table.sighting[viewer, seat, slot], now)
    view.owner_knows[seat] |= (viewer == seat) << slot
    view.seen_by[seat, slot] |= 1 << viewer


@inlined
def show_to_all(table: Record, seat: int, slot: int) -> None:
    for viewer in range(table.shown.rules.players):
        show(table, viewer, seat, slot)


@inlined
def put(table: Record, seat: int, slot: int, card: int) -> None:
    """Put a card that nobody has seen in a slot, or empty the slot if `card` is DOWN."""
    view = table.shown
    table.cards[seat, slot] = card
    for viewer in range(view.rules.players):
        table.sighting[viewer, seat, slot] = NEVER_SEEN
    view.filled[seat] = view.filled[seat] & ~(1 << slot) | (card != DOWN) << slot
    view.owner_knows[seat] &= ~(1 << slot)
    view.seen_by[seat, slot] = 0
    for word in range(TRAIL_WORDS):
        view.trails[seat, slot, word] = 0
    view.width = max(view.width, slot + 1)


@compiled
def exchange(table: Record, seat: int, slot: int, other: int, other_slot: int) -> None:
    """Swap the cards of two slots, with what each player knows of them. Either slot may be empty."""
    cards, seen, seen_by, trails = table.cards, table.sighting, table.shown.seen_by, table.shown.trails
    seen_by[seat, slot], seen_by[other, other_slot] = seen_by[other, other_slot], seen_by[seat, slot]
    for word in range(TRAIL_WORDS):
        trails[seat, slot, word], trails[other, other_slot, word] = (
            trails[other, other_slot, word],
            trails[seat, slot, word],
        )
    cards[seat, slot], cards[other, other_slot] = cards[other, other_slot], cards[seat, slot]
    for viewer in range(table.shown.rules.players):
        seen[viewer, seat, slot], seen[viewer, other, other_slot] = (
            seen[viewer, other, other_slot],
            seen[viewer, seat, slot],
        )
    _mark(table, seat, slot)
    _mark(table, other, other_slot)


@inlined
def _mark(table: Record, seat: int, slot: int) -> None:
    view, others = table.shown, ~(1 << slot)
    view.filled[seat] = view.filled[seat] & others | (table.cards[seat, slot] != DOWN) << slot
    view.owner_knows[seat] = view.owner_knows[seat] & others | (table.sighting[seat, seat, slot] != NEVER_SEEN) << slot


@inlined
def free_slot(table: Record, seat: int) -> int:
    for slot in range(table.shown.rules.slots):
        if table.cards[seat, slot] == DOWN:
            return slot
    return NO_ROOM


@inlined
def discard(view: Record, card: int) -> None:
    view.buried[view.buried_size] = view.top
    view.buried_size += view.top != DOWN
    view.top = card


@inlined
def take_top(view: Record) -> int:
    card, view.top = view.top, DOWN
    if view.buried_size:
        view.buried_size -= 1
        view.top = view.buried[view.buried_size]
    return card


@inlined
def refresh_view(table: Record) -> None:
    """Rewrite the view for whoever is asked next. DOWN is the highest kind, so `greater` hides a card."""
    view = table.shown
    for seat in range(view.rules.players):
        sightings = lanes_of(table.sighting[view.seat, seat])
        store(view.sighting[seat], sightings)
        store_cards(view.faces[seat], greater(cards_of(table.cards[seat]), ones_where_less(sightings, 0) * DOWN))
