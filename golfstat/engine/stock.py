"""The stock, which both families' tables keep alike. It is in no order: each draw picks a card at random."""

import numpy as np

from golfstat.engine import ENDS
from golfstat.engine.dice import CARDS, roll, start
from golfstat.engine.jit import Record, compiled, inlined
from golfstat.engine.view import HOLDING, OVER

END_OUT, END_STOCK, END_LIMIT = map(ENDS.index, ("out", "stock", "limit"))


@inlined
def fill_stock(table: Record, address: np.uint64) -> None:
    view, rules = table.shown, table.shown.rules
    start(table.dice, address, CARDS)
    for index in range(rules.deck_size):
        table.stock[index] = rules.deck[index]
    view.stock_size, view.buried_size, view.reshuffled = rules.deck_size, 0, False


@inlined
def from_stock(table: Record) -> int:
    view = table.shown
    index = roll(table.dice, view.stock_size)
    card = table.stock[index]
    view.stock_size -= 1
    table.stock[index] = table.stock[view.stock_size]
    return card


@inlined
def has_stock(table: Record) -> bool:
    """Reshuffle if need be. If there is still no card to draw, the hole is over."""
    view = table.shown
    if view.stock_size == 0 and view.rules.reshuffles and not view.reshuffled:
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
    for index in range(view.buried_size):
        table.stock[index] = view.buried[index]
    view.stock_size, view.buried_size, view.reshuffled = view.buried_size, 0, True
