"""The stock, which both families' tables keep alike. It is in no order: each draw picks a card at random."""

import numpy as np

from golfstat.engine import ENDS
from golfstat.engine.actions import HOLDING, OVER
from golfstat.engine.jit.compiler import Record, compiled, copy_bytes, inlined
from golfstat.engine.rng import CARDS, next_random_below, random_below, start

END_OUT, END_STOCK, END_LIMIT = map(ENDS.index, ("out", "stock", "limit"))


@inlined
def fill_stock(table: Record, address: np.uint64) -> None:
    view, rules = table.shown, table.shown.rules
    start(table.rng, address, CARDS)
    copy_bytes(table.stock, rules.deck, rules.deck_size)
    view.stock_size, view.buried_size, view.reshuffled = rules.deck_size, 0, False


@inlined
def from_stock(table: Record) -> int:
    view = table.shown
    size = view.stock_size
    view.stock_size = size - 1
    return _take(table.stock, random_below(table.rng, size), size)


@inlined
def deal_into(table: Record, cards: Record, count: int) -> None:
    """Deal `count` cards as `from_stock` would, but with the generator and the stock's size held in registers."""
    view = table.shown
    state, size = table.rng.state, int(view.stock_size)
    for slot in range(count):
        state, index = next_random_below(state, size - slot)
        cards[slot] = _take(table.stock, index, size - slot)
    table.rng.state, view.stock_size = state, size - count


@inlined
def _take(stock: Record, index: int, size: int) -> int:
    card, stock[index] = stock[index], stock[size - 1]
    return card


@inlined
def has_stock(table: Record) -> bool:
    """Whether a card can be drawn, after a reshuffle if need be. If none can, this ends the hole."""
    view = table.shown
    if view.stock_size == 0 and view.rules.reshuffles and (view.rules.reshuffles_again or not view.reshuffled):
        _reshuffle(table)
    if view.stock_size == 0:
        view.phase, table.end = OVER, END_STOCK
    return view.stock_size > 0


@inlined
def draw(table: Record) -> None:
    view = table.shown
    if has_stock(table):
        view.held, view.phase = from_stock(table), HOLDING


@compiled
def _reshuffle(table: Record) -> None:
    view = table.shown
    copy_bytes(table.stock, view.buried, view.buried_size)
    view.stock_size, view.buried_size, view.reshuffled = view.buried_size, 0, True
    table.reshuffles += 1
