"""The one scorer. `cards` is a layout in reading order; a DOWN card in it scores 0 and matches nothing."""

from golfstat.engine.jit import Record, bits_in, compiled, inlined
from golfstat.engine.jit.simd import cards_of, matches, only, picked, same, total
from golfstat.engine.rulebook import OFF

Cards = Record

_FOUR_OF_A_KIND = 4


@inlined
def layout_score(rules: Record, cards: Cards) -> int:
    return score_without(rules, cards, cancelled_slots(rules, cards))


@inlined
def score_without(rules: Record, cards: Cards, zeroed: int) -> int:
    """The score, given the layout's `cancelled_slots`."""
    score = face_value(rules, cards, ~zeroed)
    if (rules.square or rules.four_of_a_kind) and bits_in(zeroed) >= _FOUR_OF_A_KIND:
        for card in range(rules.kinds):
            score += set_bonus(rules, cards, card)
    return score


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
    return bits_in(_columns_that_cancel(rules, cards))


@inlined
def _columns_that_cancel(rules: Record, cards: Cards) -> int:
    """A bit for each column that cancels. A column has the number of its top slot."""
    return _lines_alike(rules, cards) & _may_cancel(rules, cards) & (1 << rules.columns) - 1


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
    """The lowest that the cancelled columns of one rank can score, each serving one bonus."""
    columns = squares = 0
    free_neighbour, cancelling = False, _columns_that_cancel(rules, cards)
    for column in range(rules.columns):
        cancelled = cards[column] == card and cancelling >> column & 1 == 1
        columns += cancelled
        squares += cancelled and free_neighbour
        free_neighbour = cancelled and not free_neighbour
    return squares * min(rules.square, rules.four_of_a_kind) + (columns // 2 - squares) * rules.four_of_a_kind
