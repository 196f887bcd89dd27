"""A lookup table of what every possible card would gain in a slot, as one vector.

When columns score apart, a slot's gains depend on its column alone, so they are worked out once and looked
up. Under a bonus for several columns, the few cards that could touch one are worked out again. Other rules that reach
across columns work out every gain each time, with the same function.
"""

from collections.abc import Sequence

import numpy as np

from golfstat.engine.actions import SLOT_MASK
from golfstat.engine.jit import Record, call_at, compiled, inlined, kernel, record_type
from golfstat.engine.jit.simd import Lanes, cards_of, dot, greater, lanes_of, picked, repeated, store, store_cards
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, write_lines
from golfstat.engine.scoring import Cards
from golfstat.strategies.heuristic.layout_value import (
    EVERY_KIND,
    NEVER,
    NO_SLOT,
    TRIAL,
    UNIT,
    WEIGHTS,
    Weights,
    evaluate,
)

# The sets of weights: the plain value; with hope for pairs and with bonuses; with bonuses alone; and the next
# player's gain, counted as a cost.
WEIGHTINGS = PLAIN, HOPEFUL, HURRIED, THREAT = range(4)

_STATES = KINDS**3  # a column's state is a slot's card, then the one or two others
_SLOT_BITS = SLOT_MASK.bit_length()

GAIN_TABLE = record_type(
    gains=(np.int32, (len(WEIGHTINGS), _STATES, KINDS)),
    column_best=(np.int32, (len(WEIGHTINGS), _STATES, KINDS)),  # `ranked`, as if it were the first column
    column_value=(np.int32, _STATES),
    states=(np.int32, LAYOUT_SIZE),  # by slot, of the layout last read
    best_across=(np.int32, KINDS),
    weightings=(WEIGHTS, len(WEIGHTINGS)),
    is_tabulated=np.bool_,
    by_column=np.bool_,  # whether the table is the whole answer
    second=(np.uint8, LAYOUT_SIZE),  # the other slots in each slot's column
    third=(np.uint8, LAYOUT_SIZE),
    last_state=np.int32,  # as a mask, it drops the third card where there are two rows
    trial=TRIAL,
    evaluate=np.uint64,  # its address
)


def fill_gain_table(gain_table: Record, rules: Record, weightings: Sequence[Weights]) -> None:
    """Fill the table for these rules. `weightings` has a `Weights` for each of WEIGHTINGS."""
    for record, weighting in zip(gain_table["weightings"], weightings, strict=True):
        weighting.write(record, rules)
    gain_table["evaluate"] = evaluate.address
    gain_table["trial"]["mean"] = round(UNIT * int(rules["value"] @ rules["pack"]) / rules["pack_size"])
    slots = np.arange(rules["slots"])
    gain_table["second"][slots] = (slots + rules["columns"]) % rules["slots"]
    gain_table["third"][slots] = (slots + 2 * rules["columns"]) % rules["slots"]
    gain_table["last_state"] = KINDS ** rules["rows"] - 1
    gain_table["is_tabulated"] = not rules["pairs_anywhere"] and rules["line_count"] == rules["columns"]
    gain_table["by_column"] = gain_table["is_tabulated"] and not rules["has_set_bonus"]
    if gain_table["is_tabulated"]:
        _tabulate(gain_table, _one_column_of(rules), rules["columns"])


def _one_column_of(rules: Record) -> Record:
    column = np.array([rules])[0]
    column["columns"], column["slots"] = 1, rules["rows"]
    write_lines(column, [list(range(rules["rows"]))])
    return column


@kernel
def _tabulate(gain_table: Record, column: Record, columns: int) -> None:
    cards, gain_table.trial.kinds = gain_table.trial.cards, EVERY_KIND
    for state in range(KINDS**column.rows):
        for row in range(column.rows):
            cards[row] = state // KINDS**row % KINDS
        gain_table.column_value[state] = _compute(gain_table, column, cards, NO_SLOT, PLAIN)
        for weighting in range(len(gain_table.weightings)):
            _compute(gain_table, column, cards, 0, weighting)
            store(gain_table.gains[weighting, state], lanes_of(gain_table.trial.gains))
            best = ranked(lanes_of(gain_table.trial.gains), 0)
            for row in range(1, column.rows):
                _compute(gain_table, column, cards, row, weighting)
                best = greater(best, ranked(lanes_of(gain_table.trial.gains), row * columns))
            store(gain_table.column_best[weighting, state], best)


@inlined
def ranked(gain: Lanes, slot: int) -> Lanes:
    """A gain with its slot in the low bits, so that `greater` finds the best slot, and the first of equal ones."""
    return gain * (SLOT_MASK + 1) + (SLOT_MASK - slot)


@inlined
def gain_of(rank: Lanes) -> Lanes:
    return rank >> _SLOT_BITS


@inlined
def slot_of(rank: int) -> int:
    return ~rank & SLOT_MASK


@inlined
def gains(gain_table: Record, rules: Record, cards: Cards, slot: int, weighting: int) -> Lanes:
    """What each kind of card would gain in this slot."""
    if gain_table.by_column:
        _read_states(gain_table, cards)
        return _looked_up(gain_table, slot, weighting)
    _gains_across_columns(gain_table, rules, cards, slot, weighting)
    return lanes_of(gain_table.trial.gains)


@compiled
def _gains_across_columns(gain_table: Record, rules: Record, cards: Cards, slot: int, weighting: int) -> None:
    trial = gain_table.trial
    trial.kinds = EVERY_KIND
    if gain_table.is_tabulated:
        _read_states(gain_table, cards)
        store(trial.gains, _looked_up(gain_table, slot, weighting))
        trial.kinds = _kinds_near_a_bonus(rules, cards, slot)
    if trial.kinds:
        _compute(gain_table, rules, cards, slot, weighting)


@inlined
def _kinds_near_a_bonus(rules: Record, cards: Cards, slot: int) -> int:
    """A bit for each kind of card that, put in this slot, could change a bonus or the hope of one.

    That takes a matched column, and another of its rank that is matched or has its second card face down.
    """
    own, matched, begun = slot % rules.columns, 0, 0
    for column in range(rules.columns):
        top, bottom = cards[column], cards[column + rules.columns]
        shown = min(top, bottom)  # DOWN is above every kind, so this is a face-up card if there is one
        if column != own and shown != DOWN:
            matched |= (top == bottom) << shown
            begun |= (top == bottom or max(top, bottom) == DOWN) << shown
    card, partner = cards[slot], cards[own + rules.columns if slot == own else own]
    breaks_a_match = card == partner != DOWN and begun >> card & 1
    spoils_a_hope = (card == DOWN or partner == DOWN) and matched >> min(card, partner) & 1
    if breaks_a_match or spoils_a_hope:
        return EVERY_KIND
    return matched if partner == DOWN else begun & 1 << partner


@inlined
def write_gains(gain_table: Record, rules: Record, cards: Cards, weighting: int, by_slot: Record) -> None:
    """Write what each kind of card would gain in each slot into `by_slot`."""
    _read_states(gain_table, cards)
    for slot in range(rules.slots):
        gain = (
            _looked_up(gain_table, slot, weighting)
            if gain_table.by_column
            else gains(gain_table, rules, cards, slot, weighting)
        )
        store(by_slot[slot], gain)


@inlined
def best_ranks(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> Lanes:
    """Each kind of card in its best slot, `ranked`."""
    if not gain_table.by_column:
        _rank_across_columns(gain_table, rules, cards, weighting)
        return lanes_of(gain_table.best_across)
    _read_states(gain_table, cards)
    best = lanes_of(gain_table.column_best[weighting, _state(gain_table, 0)])
    for column in range(1, rules.columns):
        best = greater(best, lanes_of(gain_table.column_best[weighting, _state(gain_table, column)]) - column)
    return best


@compiled
def _rank_across_columns(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> None:
    best = ranked(repeated(-NEVER), 0)
    for slot in range(rules.slots):
        best = greater(best, ranked(gains(gain_table, rules, cards, slot, weighting), slot))
    store(gain_table.best_across, best)


@inlined
def best_gains(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> Lanes:
    """What each kind of card would gain in its best slot, or 0 if it is better refused."""
    return greater(gain_of(best_ranks(gain_table, rules, cards, weighting)), 0)


@inlined
def plain_value(gain_table: Record, rules: Record, cards: Cards) -> int:
    if not gain_table.by_column:
        return _compute(gain_table, rules, cards, NO_SLOT, PLAIN)
    plain = 0
    _read_states(gain_table, cards)
    for column in range(rules.columns):
        plain += gain_table.column_value[_state(gain_table, column)]
    return plain


@inlined
def deck_mean(rules: Record, by_kind: Lanes) -> int:
    return round(dot(by_kind, lanes_of(rules.pack)) / rules.pack_size)


@inlined
def _read_states(gain_table: Record, cards: Cards) -> None:
    others = picked(cards, cards_of(gain_table.second)) * KINDS + picked(cards, cards_of(gain_table.third)) * (
        KINDS * KINDS
    )
    store(gain_table.states, (cards_of(cards) + others) & gain_table.last_state)


@inlined
def _looked_up(gain_table: Record, slot: int, weighting: int) -> Lanes:
    return lanes_of(gain_table.gains[weighting, _state(gain_table, slot)])


@inlined
def _state(gain_table: Record, slot: int) -> np.uint32:
    return np.uint32(gain_table.states[slot])  # an unsigned index needs no test for counting from the end


@inlined
def _compute(gain_table: Record, rules: Record, cards: Cards, slot: int, weighting: int) -> int:
    trial = gain_table.trial
    store_cards(trial.cards, cards_of(cards))
    trial.slot = slot
    return call_at(gain_table.evaluate, (rules, trial, gain_table.weightings[weighting]))
