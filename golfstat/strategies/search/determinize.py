"""Guess at a whole table from a view, by dealing the unseen cards at random."""

from golfstat.engine.hidden import hands
from golfstat.engine.hidden.view import NEVER_SEEN, holds
from golfstat.engine.jit.compiler import Record, by_record_type, compiled, inlined, overwrite
from golfstat.engine.jit.simd import lanes_of, repeated, store
from golfstat.engine.open import table as open_cards
from golfstat.engine.rng import RACES, random_below, start
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stock import from_stock

_HORIZON = 30  # turns each, after which a hole that is played out is scored as it lies
_TURNS_FOR_A_SECOND_CHOICE = 4


@inlined
def _stock_up(table: Record, counts: Record, less: Record, sign: int) -> None:
    table.shown.stock_size = 0
    for card in range(DOWN):
        for _ in range(counts[card] + sign * less[card]):
            table.stock[table.shown.stock_size] = card
            table.shown.stock_size += 1


@compiled
def _determinize_open(table: Record, view: Record, unseen: Record) -> None:
    """Deal the unseen cards to the face-down slots. After a reshuffle the stock is known, so it is left out."""
    rules = view.rules
    overwrite(table.shown, view)
    _stock_up(table, unseen, view.known_stock, -1)
    for seat in range(rules.players):
        table.turns[seat] = (view.turn + rules.players - 1 - seat) // rules.players
        for slot in range(rules.slots):
            table.cards[seat, slot] = from_stock(table) if view.faces[seat, slot] == DOWN else view.faces[seat, slot]
    if view.reshuffled:
        _stock_up(table, view.known_stock, view.known_stock, 0)
    table.shown.rules.turn_limit = min(rules.turn_limit, table.turns[view.seat] + _HORIZON)


@inlined
def _a_kept_card(table: Record, turns: int) -> int:
    """Guess at a card that an opponent has kept.

    A card that its owner has seen and kept is the lowest of several, and of more as the hole goes on.
    """
    view, stock, value = table.shown, table.stock, table.shown.rules.value
    best = random_below(table.rng, view.stock_size)
    for _ in range((2 * turns + random_below(table.rng, _TURNS_FOR_A_SECOND_CHOICE)) // _TURNS_FOR_A_SECOND_CHOICE):
        other = random_below(table.rng, view.stock_size)
        best = other if value[stock[other]] < value[stock[best]] else best
    view.stock_size -= 1
    card, stock[best] = stock[best], stock[view.stock_size]
    return card


@compiled
def _determinize_hidden(table: Record, view: Record, unseen: Record) -> None:
    """Deal the unseen cards into a hidden-card table.

    Opponents are taken to know the cards of their own that they have seen, and no others.
    """
    rules = view.rules
    overwrite(table.shown, view)
    _stock_up(table, unseen, unseen, 0)
    for seat in range(rules.players):
        for viewer in range(rules.players):
            store(table.sighting[viewer, seat], repeated(NEVER_SEEN))
        store(table.sighting[view.seat, seat], lanes_of(view.sighting[seat]))
        table.turns[seat] = view.turns[seat]
        _deal_hand(table, view, seat)
    start(table.race_rng, table.rng.state, RACES)
    table.shown.rules.turn_limit = min(rules.turn_limit, view.turns[view.seat] + _HORIZON)


@inlined
def _deal_hand(table: Record, view: Record, seat: int) -> None:
    for slot in range(len(table.cards[seat])):
        card, owner_knows = view.faces[seat, slot], view.owner_knows[seat] >> slot & 1
        if card == DOWN and holds(view, seat, slot):
            card = _a_kept_card(table, view.turns[seat] * owner_knows)
        table.cards[seat, slot] = card
        if owner_knows and seat != view.seat:
            hands.show(table, seat, seat, slot)


# determinize(table, view, unseen) draws from the table's own generator.
determinize = by_record_type({open_cards.TABLE: _determinize_open, hands.TABLE: _determinize_hidden})
