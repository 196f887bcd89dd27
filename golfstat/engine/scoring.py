"""The one scorer. `cards` is a layout in reading order; a DOWN card in it scores 0 and matches nothing."""

from golfstat.engine.jit import Record, bits_in, compiled, inlined
from golfstat.engine.lanes import matches
from golfstat.engine.rulebook import DOWN, FACES, OFF

Cards = Record

_FOUR_OF_A_KIND = 4


@inlined
def layout_score(rules: Record, cards: Cards) -> int:
    return score_without(rules, cards, cancelled_slots(rules, cards))


@inlined
def score_without(rules: Record, cards: Cards, zeroed: int) -> int:
    """The score, given the layout's `cancelled_slots`."""
    score = 0
    for slot in range(rules.slots):
        score += rules.value[cards[slot]] * (1 - (zeroed >> slot & 1))
    if (rules.square or rules.four_of_a_kind) and bits_in(zeroed) >= _FOUR_OF_A_KIND:
        for card in range(FACES):
            score += set_bonus(rules, cards, card)
    return score


@inlined
def closer_score(rules: Record, layout: int, beaten: bool, highest: int) -> int:
    """The closer's score after the penalty or the bonus. `highest` is the table's highest layout."""
    if not beaten:
        return (layout if rules.closer_score == OFF else rules.closer_score) - rules.closer_bonus
    return layout + rules.closer_penalty + rules.closer_doubles * max(layout, 0) + rules.closer_adds_highest * highest


@inlined
def cancelled_slots(rules: Record, cards: Cards) -> int:
    """A bit for each slot whose card scores 0 because it is matched."""
    if rules.pairs_anywhere:
        return _cancelled_anywhere(rules, cards)
    zeroed = 0
    for line in range(rules.line_count):
        zeroed |= rules.line_slots[line] * line_cancels(rules, cards, line)
    return zeroed


@inlined
def line_cancels(rules: Record, cards: Cards, line: int) -> bool:
    # A line has two or three slots, so its first, second and last are all of them.
    slots = rules.lines[line]
    card = cards[slots[0]]
    return (card == cards[slots[1]]) & (card == cards[slots[rules.rows - 1]]) & rules.cancels[card]


@inlined
def cancelled_columns(rules: Record, cards: Cards) -> int:
    count = 0
    for column in range(rules.columns):
        count += line_cancels(rules, cards, column)
    return count


@compiled
def _cancelled_anywhere(rules: Record, cards: Cards) -> int:
    """Equal ranks cancel in sets as tall as a column, in reading order."""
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
    free_neighbour = False
    for column in range(rules.columns):
        cancelled = card != DOWN and cards[column] == card and line_cancels(rules, cards, column)
        columns += cancelled
        squares += cancelled and free_neighbour
        free_neighbour = cancelled and not free_neighbour
    return squares * min(rules.square, rules.four_of_a_kind) + (columns // 2 - squares) * rules.four_of_a_kind
