"""The exact expected score of a layout, as it lies and after any move, from the cards that are still unseen.

Where columns score apart, that is a sum over the columns, which is quick. Other rules use `counting.expectation`.
"""

import numpy as np

from golfstat.engine.jit import Record, compiled, inlined, int64, record_type
from golfstat.engine.jit.simd import lanes_of, repeated, store, total
from golfstat.engine.phases import HOLDING
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.engine.scoring import Cards
from golfstat.rules.games import MAX_COLUMNS, MAX_ROWS, MAX_SLOTS
from golfstat.strategies.counting import expectation as general
from golfstat.strategies.neural.lines import LINE_DIGITS, LINES, digits_of, state_of, write_lines

# A move puts an *offer* into a slot. An offer is a kind of card that was unseen, or TAKEN for the pile's top.
TAKEN = DOWN
KEPT = MAX_SLOTS  # in place of a slot: the layout stays as it is

EXPECTATION = record_type(
    lines=LINES,
    stock=(np.int32, KINDS),  # the cards that a draw may bring. `odds.unseen` has those that may lie face down
    stock_size=np.int64,
    draw_chance=np.float64,  # of each card in it
    is_one_pool=np.bool_,  # whether those are the same cards, as they are until the stock runs out
    by_column=np.bool_,
    strokes=np.int64,  # the sum of the cards that may lie face down
    # A column that wants k cards of a kind expects to save `ways[k, kind] * chance[k]`.
    ways=(np.float64, (MAX_ROWS + 1, KINDS)),
    chance=(np.float64, MAX_ROWS + 1),
    digits=LINE_DIGITS,
    column_scores=(np.float64, MAX_COLUMNS),
    after=(np.float64, (KEPT + 1, KINDS)),  # the expected score, by slot and offer
    odds=general.ODDS,
)


def write_expectation(expectation: Record, rules: Record) -> None:
    write_lines(expectation["lines"], rules)
    across = rules["pairs_anywhere"] or rules["has_set_bonus"] or rules["line_count"] > rules["columns"]
    expectation["by_column"] = not across
    if across:
        general.write_odds(expectation["odds"], rules)


@compiled
def count_cards(expectation: Record, view: Record, unshown: int) -> None:
    """Count the unseen cards. A card that is held counts as still in the stock, and one `unshown` as face down."""
    odds, is_holding = expectation.odds, view.phase == HOLDING
    general.count_unseen(odds, view)
    expectation.is_one_pool = not view.reshuffled and view.stock_size + is_holding > 0
    odds.unseen[unshown] += 1
    odds.unseen[view.held] += is_holding and expectation.is_one_pool
    odds.unseen_total = expectation.strokes = 0
    for wanted in range(MAX_ROWS + 1):
        expectation.ways[wanted, DOWN] = 0.0
    for card in range(view.rules.kinds):
        count, odds.unseen[card] = odds.unseen[card] - view.known_stock[card], 0
        for wanted in range(MAX_ROWS + 1):
            expectation.ways[wanted, card] = 0.0
        _add_cards(expectation, view.rules, card, count)
    _write_chances(expectation)
    _count_the_stock(expectation, view)


@inlined
def _count_the_stock(expectation: Record, view: Record) -> None:
    rules, stock = view.rules, expectation.stock
    store(stock, lanes_of(view.known_stock) if view.reshuffled else repeated(0))
    if expectation.is_one_pool:
        for card in range(rules.kinds):
            stock[card] = expectation.odds.unseen[card]
    elif view.phase == HOLDING:
        stock[view.held] += 1
    elif view.stock_size == 0 and rules.reshuffles and (rules.reshuffles_again or not view.reshuffled):
        for index in range(view.buried_size):
            stock[view.buried[index]] += 1
    expectation.stock_size = total(lanes_of(stock))
    expectation.draw_chance = 1 / max(expectation.stock_size, 1)


@inlined
def _add_cards(expectation: Record, rules: Record, card: int, count: int) -> None:
    odds = expectation.odds
    odds.unseen[card] += count
    odds.unseen_total += count
    expectation.strokes += count * rules.value[card]
    ways = rules.rows * rules.value[card] * rules.cancels[card]
    for wanted in range(1, MAX_ROWS + 1):
        ways *= odds.unseen[card] - wanted + 1
        expectation.ways[wanted, DOWN] += ways - expectation.ways[wanted, card]
        expectation.ways[wanted, card] = ways


@inlined
def _write_chances(expectation: Record) -> None:
    odds, orders = expectation.odds, 1
    for wanted in range(1, MAX_ROWS + 1):
        orders *= max(odds.unseen_total - wanted + 1, 1)
        expectation.chance[wanted] = 1 / orders
    odds.unseen_mean = expectation.strokes * expectation.chance[1]


@inlined
def _column_score(expectation: Record, digits: int) -> float:
    state = state_of(expectation.lines, digits)
    saving = expectation.ways[state.wanted, state.kind] * expectation.chance[state.wanted]
    return state.showing + state.face_down * expectation.odds.unseen_mean - saving


@inlined
def expected_score(expectation: Record, rules: Record, cards: Cards) -> float:
    if not expectation.by_column:
        return general.expected_score(expectation.odds, rules, cards)
    score = 0.0
    for column in range(rules.columns):
        score += _column_score(expectation, digits_of(rules, cards, column))
    return score


@compiled
def write_scores_after(expectation: Record, view: Record, slots: Record) -> None:
    """Fill `after` for the player to move, in the slots that are listed. A drawn card is no longer unseen."""
    rules, cards = view.rules, view.faces[view.seat]
    for line in range(rules.line_count):
        expectation.digits[line] = digits_of(rules, cards, line)
    if not expectation.by_column:
        _write_across_columns(expectation, view)
        return
    _write_offer(expectation, view, slots, TAKEN, view.top)
    for card in range(rules.kinds):
        taken_out = expectation.is_one_pool and expectation.odds.unseen[card] > 0
        _add_cards(expectation, rules, card, -int64(taken_out))
        _write_chances(expectation)
        _write_offer(expectation, view, slots, card, card)
        _add_cards(expectation, rules, card, int64(taken_out))
    _write_chances(expectation)


@inlined
def _write_offer(expectation: Record, view: Record, slots: Record, offer: int, card: int) -> None:
    score = 0.0
    for column in range(view.rules.columns):
        expectation.column_scores[column] = _column_score(expectation, expectation.digits[column])
        score += expectation.column_scores[column]
    expectation.after[KEPT, offer] = score
    for index in range(slots.count):
        slot = slots.slots[index]
        crossing, change = expectation.lines.through[slot], int64(card) - int64(view.faces[view.seat, slot])
        column = crossing.lines[0]
        placed = _column_score(expectation, expectation.digits[column] + change * crossing.digits[0])
        expectation.after[slot, offer] = score - expectation.column_scores[column] + placed


@inlined
def _write_across_columns(expectation: Record, view: Record) -> None:
    odds, rules, cards, after = expectation.odds, view.rules, view.faces[view.seat], expectation.after
    score = general.expected_score(odds, rules, cards)
    general.write_expected_gains(odds, rules, cards)
    for offer in range(KINDS):
        after[KEPT, offer] = score
        for slot in range(rules.slots):
            after[slot, offer] = score - odds.gains[slot, view.top if offer == TAKEN else offer]
    if expectation.is_one_pool:
        general.write_scores_after_a_draw(odds, rules, cards, after)
