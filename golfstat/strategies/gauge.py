"""Worth at speed: the gain of every possible card in a slot, as one vector.

When columns score apart, a slot's gains depend on its column alone, so they are worked out once and looked
up. Rules that reach across columns work them out each time, with the same function.
"""

from collections.abc import Sequence

import numpy as np

from golfstat.engine.jit import Record, call_at, inlined, kernel, record_type
from golfstat.engine.lanes import Lanes, greater, lanes_of, store, total
from golfstat.engine.rulebook import KINDS, LAYOUT_SIZE, MAX_SLOTS
from golfstat.engine.scoring import Cards
from golfstat.strategies.worth import NO_SLOT, OUTLOOK, TRIAL, UNIT, Outlook, appraise

# Outlooks: worth as it is; with hope and bonuses; with bonuses but no hope; the next player's, as a cost.
OUTLOOKS = PLAIN, HOPEFUL, HURRIED, THREAT = range(4)

_STATES = KINDS**3  # of a column: a slot's card, then the one or two others

GAUGE = record_type(
    gains=(np.int32, (len(OUTLOOKS), _STATES, KINDS)),
    column_worth=(np.int32, _STATES),
    outlooks=(OUTLOOK, len(OUTLOOKS)),
    by_column=np.bool_,
    second=(np.uint8, MAX_SLOTS),  # the other slots in each slot's column
    third=(np.uint8, MAX_SLOTS),
    third_place=np.uint16,  # what the third card counts for in a state: nothing, with two rows
    trial=TRIAL,
    appraise=np.uint64,  # its address
)


def calibrate(gauge: Record, rules: Record, outlooks: Sequence[Outlook]) -> None:
    """Set a gauge up for a rulebook, with an outlook for each of OUTLOOKS."""
    for record, outlook in zip(gauge["outlooks"], outlooks, strict=True):
        outlook.write(record, rules)
    gauge["appraise"] = appraise.address
    gauge["trial"]["mean"] = round(UNIT * int(rules["value"] @ rules["pack"]) / rules["pack_size"])
    slots = np.arange(rules["slots"])
    gauge["second"][slots] = (slots + rules["columns"]) % rules["slots"]
    gauge["third"][slots] = (slots + 2 * rules["columns"]) % rules["slots"]
    gauge["third_place"] = KINDS**2 * (rules["rows"] > 2)
    across = rules["pairs_anywhere"] or rules["square"] or rules["four_of_a_kind"]
    gauge["by_column"] = not across and rules["line_count"] == rules["columns"]
    if gauge["by_column"]:
        _tabulate(gauge, _one_column_of(rules))


def _one_column_of(rules: Record) -> Record:
    column = np.array([rules])[0]
    column["columns"], column["line_count"], column["slots"] = 1, 1, rules["rows"]
    column["line_slots"][0] = (1 << rules["rows"]) - 1
    column["lines"][0, : rules["rows"]] = range(rules["rows"])
    return column


@kernel
def _tabulate(gauge: Record, column: Record) -> None:
    cards = gauge.trial.cards
    for state in range(KINDS**column.rows):
        for row in range(column.rows):
            cards[row] = state // KINDS**row % KINDS
        gauge.column_worth[state] = _work_out(gauge, column, cards, NO_SLOT, PLAIN)
        for outlook in range(len(gauge.outlooks)):
            _work_out(gauge, column, cards, 0, outlook)
            store(gauge.gains[outlook, state], lanes_of(gauge.trial.gains))


@inlined
def gains(gauge: Record, rules: Record, cards: Cards, slot: int, outlook: int) -> Lanes:
    """What each kind of card would gain in this slot."""
    if gauge.by_column:
        return _looked_up(gauge, cards, slot, outlook)
    _work_out(gauge, rules, cards, slot, outlook)
    return lanes_of(gauge.trial.gains)


@inlined
def write_gains(gauge: Record, rules: Record, cards: Cards, outlook: int, by_slot: Record) -> None:
    """`gains` for every slot. The first loop is the hottest in the program, so it has no branch."""
    if gauge.by_column:
        for slot in range(rules.slots):
            store(by_slot[slot], _looked_up(gauge, cards, slot, outlook))
    else:
        for slot in range(rules.slots):
            store(by_slot[slot], gains(gauge, rules, cards, slot, outlook))


@inlined
def best_gains(gauge: Record, rules: Record, cards: Cards, outlook: int) -> Lanes:
    """What each kind of card would gain in its best slot, or 0 if it is better refused."""
    best = greater(0, 0)
    for slot in range(rules.slots):
        best = greater(best, gains(gauge, rules, cards, slot, outlook))
    return best


@inlined
def plain_worth(gauge: Record, rules: Record, cards: Cards) -> int:
    if not gauge.by_column:
        return _work_out(gauge, rules, cards, NO_SLOT, PLAIN)
    plain = 0
    for column in range(rules.columns):
        plain += gauge.column_worth[_state(gauge, cards, column)]
    return plain


@inlined
def deck_mean(rules: Record, by_kind: Lanes) -> int:
    return round(total(by_kind * lanes_of(rules.pack)) / rules.pack_size)


@inlined
def _looked_up(gauge: Record, cards: Cards, slot: int, outlook: int) -> Lanes:
    return lanes_of(gauge.gains[outlook, _state(gauge, cards, slot)])


@inlined
def _state(gauge: Record, cards: Cards, slot: int) -> int:
    return cards[slot] + KINDS * cards[gauge.second[slot]] + gauge.third_place * cards[gauge.third[slot]]


@inlined
def _work_out(gauge: Record, rules: Record, cards: Cards, slot: int, outlook: int) -> int:
    trial = gauge.trial
    for other in range(LAYOUT_SIZE):
        trial.cards[other] = cards[other]
    trial.slot = slot
    return call_at(gauge.appraise, (rules, trial, gauge.outlooks[outlook]))
