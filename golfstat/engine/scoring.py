"""The one scorer. `cards` is a layout in reading order; a DOWN card in it scores 0 and matches nothing."""

from golfstat.engine.jit.compiler import Record, bits_in, compiled, inlined
from golfstat.engine.jit.simd import cards_of, matches, only, picked, same, total
from golfstat.engine.rulebook import OFF

Cards = Record

_SIDE_BY_SIDE = 0b11  # the bits of two neighbouring columns


@inlined
def layout_score(rules: Record, cards: Cards) -> int:
    return score_without(rules, cards, cancelled_slots(rules, cards))


@inlined
def score_without(rules: Record, cards: Cards, zeroed: int) -> int:
    """The score, given the layout's `cancelled_slots`."""
    score = face_value(rules, cards, ~zeroed)
    if rules.has_set_bonus and bits_in(columns_for_sets(rules, cards)) > 1:
        score += _all_set_bonuses(rules, cards)
    return score


@compiled
def _all_set_bonuses(rules: Record, cards: Cards) -> int:
    bonus, columns = 0, columns_for_sets(rules, cards)
    for column in range(rules.columns):
        if columns >> column & 1:
            bonus += set_bonus(rules, cards, cards[column])
            columns &= ~matches(cards, cards[column])
    return bonus


@inlined
def face_value(rules: Record, cards: Cards, slots: int) -> int:
    """The sum of the values of the cards in `slots`, which has a bit for each slot."""
    return total(only(picked(rules.strokes, cards_of(cards)), slots & (1 << rules.slots) - 1))


@inlined
def closer_score(rules: Record, layout: int, beaten: bool, highest: int) -> int:
    """The closer's score after the penalty or the bonus. `highest` is the table's highest layout."""
    if not beaten:
        return (layout if rules.closer_score == OFF else rules.closer_score) - rules.closer_bonus
    if rules.closer_takes_highest:
        return highest
    return layout + rules.closer_penalty + rules.closer_doubles * max(layout, 0) + rules.closer_adds_highest * highest


@inlined
def cancelled_slots(rules: Record, cards: Cards) -> int:
    """A bit for each slot whose card scores 0 because it is matched."""
    if rules.pairs_anywhere:
        return _cancelled_anywhere(rules, cards)
    return rules.slots_of_lines[_lines_alike(rules, cards)] & _may_cancel(rules, cards)


@inlined
def cancelled_columns(rules: Record, cards: Cards) -> int:
    return bits_in(_columns_alike(rules, cards) & _may_cancel(rules, cards))


@inlined
def columns_for_sets(rules: Record, cards: Cards) -> int:
    """A bit for each matched column that counts toward a bonus."""
    return _columns_alike(rules, cards) & same(picked(rules.earns_a_bonus, cards_of(cards)), 1)


@inlined
def _columns_alike(rules: Record, cards: Cards) -> int:
    """A bit for each column whose cards are all of a kind. A column has the number of its top slot."""
    return _lines_alike(rules, cards) & (1 << rules.columns) - 1


@inlined
def _lines_alike(rules: Record, cards: Cards) -> int:
    """A bit for each line whose cards are all of a kind."""
    first = picked(cards, cards_of(rules.first_of_line))
    second, last = picked(cards, cards_of(rules.second_of_line)), picked(cards, cards_of(rules.last_of_line))
    return same(first, second) & same(first, last) & (1 << rules.line_count) - 1


@inlined
def _may_cancel(rules: Record, cards: Cards) -> int:
    """A bit for each slot whose card is of a kind that can cancel."""
    return same(picked(rules.cancels, cards_of(cards)), 1)


@compiled
def _cancelled_anywhere(rules: Record, cards: Cards) -> int:
    """A bit for each slot that cancels when matches may lie anywhere.

    Equal ranks cancel in sets as tall as a column, in reading order.
    """
    zeroed = open_slots = 0
    for slot in range(rules.slots):
        alike = 1 << slot | (slots_of(rules, cards, cards[slot]) & open_slots)
        is_set = (bits_in(alike) == rules.rows) & rules.cancels[cards[slot]]
        zeroed |= alike * is_set
        open_slots = (open_slots | alike) & ~zeroed
    return zeroed


@inlined
def slots_of(rules: Record, cards: Cards, card: int) -> int:
    """A bit for each slot that holds this kind of card."""
    return matches(cards, card) & (1 << rules.slots) - 1


@compiled
def set_bonus(rules: Record, cards: Cards, card: int) -> int:
    """The lowest that the matched columns of one rank can score, each serving one bonus."""
    columns = columns_for_sets(rules, cards) & matches(cards, card)
    left = bits_in(columns)
    lowest, squares = rules.bonus_for[left], 0
    for column in range(rules.columns):
        if columns >> column & _SIDE_BY_SIDE == _SIDE_BY_SIDE:
            columns &= ~(_SIDE_BY_SIDE << column)
            left, squares = left - 2, squares + 1
            lowest = min(lowest, squares * rules.square + rules.bonus_for[left])
    return lowest
