"""The exact expected score of a layout, as it lies and after any move, from the cards that are still unseen.

Where columns score apart, that is a sum over the columns, which is quick. Other rules use `counting.expectation`.
"""

import numpy as np

from golfstat.engine.actions import HOLDING
from golfstat.engine.jit.compiler import Record, compiled, inlined, int64, record_type
from golfstat.engine.jit.floats import Reals, as_reals, reals_of, store_reals
from golfstat.engine.jit.simd import EVERY_LANE, Lanes, cards_of, lanes_of, only, repeated, store, total
from golfstat.engine.jit.vectors import summed
from golfstat.engine.rulebook import DOWN, KINDS, MAX_LINES
from golfstat.engine.scoring import Cards
from golfstat.rules.games import MAX_COLUMNS, MAX_ROWS, MAX_SLOTS
from golfstat.strategies.counting import expectation as general
from golfstat.strategies.neural.open.lines import LINES, digits_of, other_digits, state_of, state_with, write_lines

# A move puts an *offer* into a slot. An offer is a kind of card that was unseen, or TAKEN for the pile's top.
TAKEN = DOWN
KEPT = MAX_SLOTS  # in place of a slot: the layout stays as it is

# Arrays by kind of card come first, to keep them aligned.
EXPECTATION = record_type(
    stock=(np.int32, KINDS),  # the cards that a draw may bring
    pool=(np.int32, KINDS),  # those that may lie face down, as in `odds.unseen`
    # A column that wants k cards of a kind expects to save `ways[k, kind] * chance[k]`. Any one kind will do for DOWN.
    ways=(np.float64, (MAX_ROWS + 1, KINDS)),
    ways_after=(np.float64, (MAX_ROWS + 1, KINDS)),  # the same, once a card of that kind has been drawn
    column_scores=(np.float64, (MAX_COLUMNS, KINDS)),  # by offer
    after=(np.float64, (KEPT + 1, KINDS)),  # the expected score, by slot and offer
    lines=LINES,
    chance=(np.float64, MAX_ROWS + 1),
    chance_after=(np.float64, MAX_ROWS + 1),
    stock_size=np.int64,
    draw_chance=np.float64,  # of each card in it
    is_one_pool=np.bool_,  # whether the stock and the pool are the same cards, as they are until the stock runs out
    by_column=np.bool_,
    strokes=np.int64,  # the sum of the pool's cards
    digits=(np.int64, MAX_LINES),  # of the mover's lines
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
    for card in range(view.rules.kinds):
        expectation.pool[card] = odds.unseen[card] = odds.unseen[card] - view.known_stock[card]
    pool = lanes_of(expectation.pool)
    odds.unseen_total, expectation.strokes = total(pool), total(pool * lanes_of(view.rules.value))
    _write_ways(expectation.ways, view.rules, pool)
    for wanted in range(1, MAX_ROWS + 1):
        expectation.ways[wanted, DOWN] = summed(reals_of(expectation.ways[wanted]))
    _write_chances(expectation.chance, odds.unseen_total)
    odds.unseen_mean = expectation.strokes * expectation.chance[1]
    _count_the_stock(expectation, view)


@inlined
def _count_the_stock(expectation: Record, view: Record) -> None:
    rules, stock = view.rules, expectation.stock
    store(stock, lanes_of(view.known_stock) if view.reshuffled else repeated(0))
    if expectation.is_one_pool:
        store(stock, lanes_of(expectation.pool))
    elif view.phase == HOLDING:
        stock[view.held] += 1
    elif view.stock_size == 0 and rules.reshuffles and (rules.reshuffles_again or not view.reshuffled):
        for index in range(view.buried_size):
            stock[view.buried[index]] += 1
    expectation.stock_size = total(lanes_of(stock))
    expectation.draw_chance = 1 / max(expectation.stock_size, 1)


@inlined
def _write_ways(ways: Record, rules: Record, pool: Lanes) -> None:
    """Write the strokes that a match saves, times the orders in which the cards that it wants can be dealt."""
    product = as_reals(lanes_of(rules.value) * cards_of(rules.cancels) * rules.rows)
    for wanted in range(1, MAX_ROWS + 1):
        product *= as_reals(pool - (wanted - 1))
        store_reals(ways[wanted], product)


@inlined
def _write_chances(chance: Record, pool_size: int) -> None:
    orders = 1
    for wanted in range(1, MAX_ROWS + 1):
        orders *= max(pool_size - wanted + 1, 1)
        chance[wanted] = 1 / orders


@inlined
def _column_score(expectation: Record, state: Record) -> float:
    saving = expectation.ways[state.wanted, state.kind] * expectation.chance[state.wanted]
    return state.showing + state.face_down * expectation.odds.unseen_mean - saving


@inlined
def expected_score(expectation: Record, rules: Record, cards: Cards) -> float:
    if not expectation.by_column:
        return general.expected_score(expectation.odds, rules, cards)
    score = 0.0
    for column in range(rules.columns):
        score += _column_score(expectation, state_of(expectation.lines, digits_of(rules, cards, column)))
    return score


@compiled
def write_scores_after(expectation: Record, view: Record, slots: Record) -> None:
    """Fill `after` for the player to move, in the slots that are listed. A drawn card is no longer unseen."""
    for line in range(view.rules.line_count):
        expectation.digits[line] = digits_of(view.rules, view.faces[view.seat], line)
    if expectation.by_column:
        _write_after_a_draw(expectation, view, slots)
        _write_after_taking(expectation, view, slots)
    else:
        _write_across_columns(expectation, view)


@inlined
def _write_after_a_draw(expectation: Record, view: Record, slots: Record) -> None:
    """As `_column_score` works out, but for every card that a draw could bring at once."""
    rules, lines, drawn = view.rules, expectation.lines, int64(expectation.is_one_pool)
    _write_ways(expectation.ways_after, rules, lanes_of(expectation.pool) - drawn)
    _write_chances(expectation.chance_after, expectation.odds.unseen_total - drawn)
    mean = as_reals(expectation.strokes - lanes_of(rules.value) * drawn) * expectation.chance_after[1]
    score = as_reals(repeated(0))
    for column in range(rules.columns):
        state = state_of(lines, expectation.digits[column])
        column_score = state.showing + state.face_down * mean - _saving_after_a_draw(expectation, state)
        store_reals(expectation.column_scores[column], column_score)
        score += column_score
    store_reals(expectation.after[KEPT], score)
    for index in range(slots.count):
        slot = slots.slots[index]
        placed = _column_with_each_card(expectation, other_digits(lines, view.faces[view.seat], slot, 0), mean)
        store_reals(
            expectation.after[slot], score - reals_of(expectation.column_scores[lines.through[slot].lines[0]]) + placed
        )


@inlined
def _saving_after_a_draw(expectation: Record, state: Record) -> Reals:
    """What a column expects to save by matching, which changes if the drawn card is one that it wants."""
    ways, wanted_kinds = expectation.ways[state.wanted], EVERY_LANE if state.kind == DOWN else 1 << state.kind
    change = (reals_of(expectation.ways_after[state.wanted]) - reals_of(ways)) * as_reals(
        only(repeated(1), wanted_kinds)
    )
    return (ways[state.kind] + change) * expectation.chance_after[state.wanted]


@inlined
def _column_with_each_card(expectation: Record, others: int, mean: Reals) -> Reals:
    reached, face_down = expectation.lines.reached[others], state_with(expectation.lines, others, 0).face_down
    ways = reals_of(expectation.ways_after[face_down]) * as_reals(lanes_of(reached.may_match))
    return as_reals(lanes_of(reached.showing)) + face_down * mean - ways * expectation.chance_after[face_down]


@inlined
def _write_after_taking(expectation: Record, view: Record, slots: Record) -> None:
    lines, cards = expectation.lines, view.faces[view.seat]
    expectation.after[KEPT, TAKEN] = score = expected_score(expectation, view.rules, cards)
    for index in range(slots.count):
        slot = slots.slots[index]
        others = other_digits(lines, cards, slot, 0)
        before = _column_score(expectation, state_with(lines, others, cards[slot]))
        expectation.after[slot, TAKEN] = (
            score - before + _column_score(expectation, state_with(lines, others, view.top))
        )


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
