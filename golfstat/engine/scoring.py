"""The one scorer. `cards` is a layout in reading order; a DOWN card in it scores 0 and matches nothing."""

from golfstat.engine.jit import Record, compiled, inlined
from golfstat.engine.rulebook import DOWN, FACES

Cards = Record


@inlined
def layout_score(rules: Record, cards: Cards) -> int:
    zeroed = cancelled_slots(rules, cards)
    score = 0
    for slot in range(rules.slots):
        score += rules.value[cards[slot]] * (1 - (zeroed >> slot & 1))
    if rules.square or rules.four_of_a_kind:
        for card in range(FACES):
            score += set_bonus(rules, cards, card)
    return score


@inlined
def closer_score(rules: Record, layout: int, beaten: bool) -> int:
    """The closer's score after the penalty or the bonus."""
    if not beaten:
        return layout - rules.closer_bonus
    return layout + (max(layout, 0) if rules.closer_doubles else rules.closer_penalty)


@inlined
def cancelled_slots(rules: Record, cards: Cards) -> int:
    """A bit for each slot whose card scores 0 because it is matched."""
    if rules.pairs_anywhere:
        return _cancelled_anywhere(rules, cards)
    zeroed = 0
    for line in range(rules.line_count):
        slots = 0
        for place in range(rules.rows):
            slots |= 1 << rules.lines[line, place]
        zeroed |= slots * line_cancels(rules, cards, line)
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
    zeroed = 0
    for first in range(rules.slots):
        if zeroed >> first & 1 or not rules.cancels[cards[first]]:
            continue
        found = count = 0
        for slot in range(first, rules.slots):
            if cards[slot] == cards[first] and count < rules.rows:
                found |= 1 << slot
                count += 1
        if count == rules.rows:
            zeroed |= found
    return zeroed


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
