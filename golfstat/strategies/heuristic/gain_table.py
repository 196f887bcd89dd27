"""Worth at speed: the gain of every possible card in a slot, as one vector.

When columns score apart, a slot's gains depend on its column alone, so they are worked out once and looked
up. Rules that reach across columns work them out each time, with the same function.
"""

from collections.abc import Sequence

import numpy as np

from golfstat.engine.actions import SLOT_MASK
from golfstat.engine.jit import Record, call_at, compiled, inlined, kernel, record_type
from golfstat.engine.jit.simd import Lanes, cards_of, greater, lanes_of, picked, store, store_cards, total
from golfstat.engine.rulebook import KINDS, LAYOUT_SIZE, write_lines
from golfstat.engine.scoring import Cards
from golfstat.strategies.heuristic.layout_value import NEVER, NO_SLOT, OUTLOOK, TRIAL, UNIT, Outlook, appraise

# Outlooks: worth as it is; with hope and bonuses; with bonuses but no hope; the next player's, as a cost.
OUTLOOKS = PLAIN, HOPEFUL, HURRIED, THREAT = range(4)

_STATES = KINDS**3  # of a column: a slot's card, then the one or two others
_SLOT_BITS = SLOT_MASK.bit_length()

GAUGE = record_type(
    gains=(np.int32, (len(OUTLOOKS), _STATES, KINDS)),
    column_best=(np.int32, (len(OUTLOOKS), _STATES, KINDS)),  # `ranked`, as if it were the first column
    column_worth=(np.int32, _STATES),
    states=(np.int32, LAYOUT_SIZE),  # by slot, of the layout last read
    best_across=(np.int32, KINDS),
    outlooks=(OUTLOOK, len(OUTLOOKS)),
    by_column=np.bool_,
    second=(np.uint8, LAYOUT_SIZE),  # the other slots in each slot's column
    third=(np.uint8, LAYOUT_SIZE),
    last_state=np.int32,  # as a mask, it drops the third card where there are two rows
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
    gauge["last_state"] = KINDS ** rules["rows"] - 1
    across = rules["pairs_anywhere"] or rules["square"] or rules["four_of_a_kind"]
    gauge["by_column"] = not across and rules["line_count"] == rules["columns"]
    if gauge["by_column"]:
        _tabulate(gauge, _one_column_of(rules), rules["columns"])


def _one_column_of(rules: Record) -> Record:
    column = np.array([rules])[0]
    column["columns"], column["slots"] = 1, rules["rows"]
    write_lines(column, [list(range(rules["rows"]))])
    return column


@kernel
def _tabulate(gauge: Record, column: Record, columns: int) -> None:
    cards = gauge.trial.cards
    for state in range(KINDS**column.rows):
        for row in range(column.rows):
            cards[row] = state // KINDS**row % KINDS
        gauge.column_worth[state] = _work_out(gauge, column, cards, NO_SLOT, PLAIN)
        for outlook in range(len(gauge.outlooks)):
            _work_out(gauge, column, cards, 0, outlook)
            store(gauge.gains[outlook, state], lanes_of(gauge.trial.gains))
            best = ranked(lanes_of(gauge.trial.gains), 0)
            for row in range(1, column.rows):
                _work_out(gauge, column, cards, row, outlook)
                best = greater(best, ranked(lanes_of(gauge.trial.gains), row * columns))
            store(gauge.column_best[outlook, state], best)


@inlined
def ranked(gain: Lanes, slot: int) -> Lanes:
    """With the slot in the low bits, counted down, so that `greater` finds the best slot and the first of equals."""
    return gain * (SLOT_MASK + 1) + (SLOT_MASK - slot)


@inlined
def gain_of(rank: Lanes) -> Lanes:
    return rank >> _SLOT_BITS


@inlined
def slot_of(rank: int) -> int:
    return ~rank & SLOT_MASK


@inlined
def gains(gauge: Record, rules: Record, cards: Cards, slot: int, outlook: int) -> Lanes:
    """What each kind of card would gain in this slot."""
    if gauge.by_column:
        _read_states(gauge, cards)
        return _looked_up(gauge, slot, outlook)
    _work_out(gauge, rules, cards, slot, outlook)
    return lanes_of(gauge.trial.gains)


@inlined
def write_gains(gauge: Record, rules: Record, cards: Cards, outlook: int, by_slot: Record) -> None:
    """`gains` for every slot."""
    _read_states(gauge, cards)
    for slot in range(rules.slots):
        gain = _looked_up(gauge, slot, outlook) if gauge.by_column else gains(gauge, rules, cards, slot, outlook)
        store(by_slot[slot], gain)


@inlined
def best_ranks(gauge: Record, rules: Record, cards: Cards, outlook: int) -> Lanes:
    """Each kind of card in its best slot, `ranked`."""
    if not gauge.by_column:
        _rank_across_columns(gauge, rules, cards, outlook)
        return lanes_of(gauge.best_across)
    _read_states(gauge, cards)
    best = lanes_of(gauge.column_best[outlook, _state(gauge, 0)])
    for column in range(1, rules.columns):
        best = greater(best, lanes_of(gauge.column_best[outlook, _state(gauge, column)]) - column)
    return best


@compiled
def _rank_across_columns(gauge: Record, rules: Record, cards: Cards, outlook: int) -> None:
    best = ranked(greater(-NEVER, -NEVER), 0)
    for slot in range(rules.slots):
        best = greater(best, ranked(gains(gauge, rules, cards, slot, outlook), slot))
    store(gauge.best_across, best)


@inlined
def best_gains(gauge: Record, rules: Record, cards: Cards, outlook: int) -> Lanes:
    """What each kind of card would gain in its best slot, or 0 if it is better refused."""
    return greater(gain_of(best_ranks(gauge, rules, cards, outlook)), 0)


@inlined
def plain_worth(gauge: Record, rules: Record, cards: Cards) -> int:
    if not gauge.by_column:
        return _work_out(gauge, rules, cards, NO_SLOT, PLAIN)
    plain = 0
    _read_states(gauge, cards)
    for column in range(rules.columns):
        plain += gauge.column_worth[_state(gauge, column)]
    return plain


@inlined
def deck_mean(rules: Record, by_kind: Lanes) -> int:
    return round(total(by_kind * lanes_of(rules.pack)) / rules.pack_size)


@inlined
def _read_states(gauge: Record, cards: Cards) -> None:
    others = picked(cards, cards_of(gauge.second)) * KINDS + picked(cards, cards_of(gauge.third)) * (KINDS * KINDS)
    store(gauge.states, (cards_of(cards) + others) & gauge.last_state)


@inlined
def _looked_up(gauge: Record, slot: int, outlook: int) -> Lanes:
    return lanes_of(gauge.gains[outlook, _state(gauge, slot)])


@inlined
def _state(gauge: Record, slot: int) -> np.uint32:
    return np.uint32(gauge.states[slot])  # an unsigned index needs no test for counting from the end


@inlined
def _work_out(gauge: Record, rules: Record, cards: Cards, slot: int, outlook: int) -> int:
    trial = gauge.trial
    store_cards(trial.cards, cards_of(cards))
    trial.slot = slot
    return call_at(gauge.appraise, (rules, trial, gauge.outlooks[outlook]))
