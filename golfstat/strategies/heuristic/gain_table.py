"""A lookup table of what every possible card would gain in a slot, as one vector.

When columns score apart, a slot's gains depend on its column alone, so they are worked out once and looked
up. Each rule that reaches across columns has a module in `cross_column`, which is called by its address.
"""

import importlib
from collections.abc import Sequence

import numpy as np

from golfstat.engine.actions import SLOT_MASK
from golfstat.engine.jit.compiler import Record, bits_in, call_at, compiled, inlined, kernel, record_type
from golfstat.engine.jit.simd import (
    Lanes,
    cards_of,
    dot,
    greater,
    lanes_of,
    ones_where_less,
    only,
    picked,
    repeated,
    same,
    store,
    store_cards,
)
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, write_lines
from golfstat.engine.scoring import Cards, slots_of
from golfstat.rules.games import MAX_SLOTS
from golfstat.strategies.heuristic.cross_column.tables import ANYWHERE_TABLES, BONUS_TABLES, LINE_TABLES
from golfstat.strategies.heuristic.layout_value import (
    NO_SLOT,
    OUT_OF_THE_QUESTION,
    PLAIN,
    TRIAL,
    UNIT,
    WEIGHTINGS,
    WEIGHTS,
    Weights,
    evaluate,
)

_STATES = KINDS**3  # a column's state is a slot's card, then the one or two others
_SLOT_BITS = SLOT_MASK.bit_length()

GAIN_TABLE = record_type(
    gains=(np.int32, (len(WEIGHTINGS), _STATES, KINDS)),
    column_best=(np.int32, (len(WEIGHTINGS), _STATES, KINDS)),  # `ranked`, as if it were the first column
    column_value=(np.int32, _STATES),
    states=(np.int32, LAYOUT_SIZE),  # by slot, of the layout last read
    best_across=(np.int32, KINDS),
    by_slot=(np.int32, (MAX_SLOTS, KINDS)),  # as the callback from `cross_column` leaves it
    weightings=(WEIGHTS, len(WEIGHTINGS)),
    by_column=np.bool_,  # whether the table is the whole answer
    second=(np.uint8, LAYOUT_SIZE),  # the other slots in each slot's column
    third=(np.uint8, LAYOUT_SIZE),
    last_state=np.int32,  # as a mask, it drops the third card where there are two rows
    trial=TRIAL,
    evaluate=np.uint64,  # its address
    write_across=np.uint64,  # the address of the callback from `cross_column`, and then its arguments
    weighting=np.int64,
    first_slot=np.int64,
    stop_slot=np.int64,
    anywhere=ANYWHERE_TABLES,
    bonuses=BONUS_TABLES,
    lines=LINE_TABLES,
)


def fill_gain_table(gain_table: Record, rules: Record, weightings: Sequence[Weights], reach: str) -> None:
    """Fill the table for these rules. `weightings` has a `Weights` for each of WEIGHTINGS. See `Rules.reach`."""
    for record, weighting in zip(gain_table["weightings"], weightings, strict=True):
        weighting.write(record, rules)
    gain_table["evaluate"] = evaluate.address
    gain_table["trial"]["mean"] = round(UNIT * int(rules["value"] @ rules["pack"]) / rules["pack_size"])
    slots = np.arange(rules["slots"])
    gain_table["second"][slots] = (slots + rules["columns"]) % rules["slots"]
    gain_table["third"][slots] = (slots + 2 * rules["columns"]) % rules["slots"]
    gain_table["last_state"] = KINDS ** rules["rows"] - 1
    gain_table["by_column"] = not reach
    if reach in ("", "bonuses"):
        _tabulate(gain_table, _one_column_of(rules), rules["columns"])
    if reach:
        module = importlib.import_module(f"{__package__}.cross_column.{reach}")  # importing it compiles it
        module.prepare(gain_table, rules)
        gain_table["write_across"] = module.write_gains.address


def _one_column_of(rules: Record) -> Record:
    column = np.array([rules])[0]
    column["columns"], column["slots"] = 1, rules["rows"]
    write_lines(column, [list(range(rules["rows"]))])
    return column


@kernel
def _tabulate(gain_table: Record, column: Record, columns: int) -> None:
    cards = gain_table.trial.cards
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
        read_states(gain_table, cards)
        return looked_up(gain_table, slot, weighting)
    _reach_across(gain_table, rules, cards, weighting, slot, slot + 1)
    return lanes_of(gain_table.by_slot[slot])


@inlined
def write_gains(gain_table: Record, rules: Record, cards: Cards, weighting: int, by_slot: Record) -> None:
    """Write what each kind of card would gain in each slot into `by_slot`."""
    is_tabulated = _columns_suffice(gain_table, rules, cards)
    if is_tabulated:
        read_states(gain_table, cards)
    else:
        _reach_across(gain_table, rules, cards, weighting, 0, rules.slots)
    for slot in range(rules.slots):
        store(
            by_slot[slot],
            looked_up(gain_table, slot, weighting) if is_tabulated else lanes_of(gain_table.by_slot[slot]),
        )


@inlined
def best_ranks(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> Lanes:
    """Each kind of card in its best slot, `ranked`."""
    if not _columns_suffice(gain_table, rules, cards):
        _rank_across_columns(gain_table, rules, cards, weighting)
        return lanes_of(gain_table.best_across)
    read_states(gain_table, cards)
    best = lanes_of(gain_table.column_best[weighting, gain_table.states[0]])
    for column in range(1, rules.columns):
        best = greater(best, lanes_of(gain_table.column_best[weighting, gain_table.states[column]]) - column)
    return best


@inlined
def _columns_suffice(gain_table: Record, rules: Record, cards: Cards) -> bool:
    return gain_table.by_column or (rules.has_set_bonus and _is_far_from_a_bonus(rules, cards))


@compiled
def _is_far_from_a_bonus(rules: Record, cards: Cards) -> bool:
    """Whether no one card could bring a bonus or the hope of one: no rank shows twice, in one column or in two."""
    kinds = 0
    for slot in range(rules.slots):
        kinds |= 1 << cards[slot]
    return bits_in(kinds & ~(1 << DOWN)) + bits_in(slots_of(rules, cards, DOWN)) == rules.slots


@compiled
def _rank_across_columns(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> None:
    _reach_across(gain_table, rules, cards, weighting, 0, rules.slots)
    best = ranked(lanes_of(gain_table.by_slot[0]), 0)
    for slot in range(1, rules.slots):
        best = greater(best, ranked(lanes_of(gain_table.by_slot[slot]), slot))
    store(gain_table.best_across, best)


@inlined
def _reach_across(gain_table: Record, rules: Record, cards: Cards, weighting: int, first: int, stop: int) -> None:
    """Fill `by_slot` for a range of slots."""
    store_cards(gain_table.trial.cards, cards_of(cards))
    gain_table.weighting, gain_table.first_slot, gain_table.stop_slot = weighting, first, stop
    call_at(gain_table.write_across, (rules, gain_table))


@inlined
def write_weighted(rules: Record, gain_table: Record, slot: int, gain: Lanes, matches_more: Lanes) -> None:
    """Write a slot's gains into `by_slot` with the weighting's bonuses. `matches_more` is 1 for a card that does."""
    weights = gain_table.weightings[gain_table.weighting]
    gain += matches_more * weights.pair_bonus
    if gain_table.trial.cards[slot] == DOWN:
        is_too_high = same(ones_where_less(weights.cover_limit, lanes_of(rules.value)), 1) & same(matches_more, 0)
        gain = only(gain, ~is_too_high) - only(repeated(OUT_OF_THE_QUESTION), is_too_high) + weights.cover_bonus
    store(gain_table.by_slot[slot], gain)
    scale(rules, gain_table.by_slot[slot], weights)


@inlined
def scale(rules: Record, by_kind: Record, weights: Record) -> None:
    for card in range(0 if weights.weight == 1 else rules.kinds):
        by_kind[card] = round(by_kind[card] * weights.weight)


@inlined
def best_gains(gain_table: Record, rules: Record, cards: Cards, weighting: int) -> Lanes:
    """What each kind of card would gain in its best slot, or 0 if it is better refused."""
    return greater(gain_of(best_ranks(gain_table, rules, cards, weighting)), 0)


@inlined
def plain_value(gain_table: Record, rules: Record, cards: Cards) -> int:
    if not gain_table.by_column:
        return _compute(gain_table, rules, cards, NO_SLOT, PLAIN)
    plain = 0
    read_states(gain_table, cards)
    for column in range(rules.columns):
        plain += gain_table.column_value[gain_table.states[column]]
    return plain


@inlined
def deck_mean(rules: Record, by_kind: Lanes) -> int:
    return round(dot(by_kind, lanes_of(rules.pack)) / rules.pack_size)


@inlined
def read_states(gain_table: Record, cards: Cards) -> None:
    second, third = picked(cards, cards_of(gain_table.second)), picked(cards, cards_of(gain_table.third))
    store(gain_table.states, (cards_of(cards) + second * KINDS + third * (KINDS * KINDS)) & gain_table.last_state)


@inlined
def looked_up(gain_table: Record, slot: int, weighting: int) -> Lanes:
    return lanes_of(gain_table.gains[weighting, gain_table.states[slot]])


@inlined
def _compute(gain_table: Record, rules: Record, cards: Cards, slot: int, weighting: int) -> int:
    trial = gain_table.trial
    store_cards(trial.cards, cards_of(cards))
    trial.slot = slot
    return call_at(gain_table.evaluate, (rules, trial, gain_table.weightings[weighting]))
