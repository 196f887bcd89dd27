"""Gains under a bonus for several matched columns of one rank, in a layout of two rows.

A layout's value is that of its columns, which the gain table holds, and each rank's *bonus value*: its bonus, less the
hope of adding a column that it has begun. A new card changes the bonus values of its own column's ranks alone.
"""

from golfstat.engine.jit.compiler import Record, callback, inlined, kernel
from golfstat.engine.jit.simd import lanes_of, ones_where_less, only, repeated, same, store, store_cards
from golfstat.engine.rulebook import DOWN, RULEBOOK
from golfstat.engine.scoring import set_bonus
from golfstat.strategies.heuristic.gain_table import GAIN_TABLE, looked_up, read_states, scale
from golfstat.strategies.heuristic.layout_value import OUT_OF_THE_QUESTION, PLAIN, UNIT, hope_of_a_column


def prepare(gain_table: Record, rules: Record) -> None:
    _tabulate(rules, gain_table)


@kernel
def _tabulate(rules: Record, gain_table: Record) -> None:
    tables, cards = gain_table.bonuses, gain_table.trial.cards
    for card in range(rules.kinds):
        for matched in range((1 << rules.columns) - 1, -1, -1):  # so that each larger set is known first
            for slot in range(rules.slots):
                cards[slot] = card if matched >> slot % rules.columns & 1 else DOWN
            tables.bonus[card, matched] = set_bonus(rules, cards, card)
            for column in range(rules.columns):
                saving = tables.bonus[card, matched] - tables.bonus[card, matched | 1 << column]
                for weighting in range(len(gain_table.weightings)):
                    hope = hope_of_a_column(rules, card, saving, gain_table.weightings[weighting].hope)
                    tables.hope[weighting, card, matched, column] = hope


@inlined
def _bonus_value(rules: Record, gain_table: Record, card: int, matched: int, begun: int) -> int:
    value = gain_table.bonuses.bonus[card, matched] * UNIT
    for column in range(rules.columns if matched and begun else 0):
        value -= gain_table.bonuses.hope[gain_table.weighting, card, matched, column] * (begun >> column & 1)
    return value


@inlined
def _read_the_columns(rules: Record, gain_table: Record) -> None:
    tables, cards = gain_table.bonuses, gain_table.trial.cards
    store_cards(tables.matched, repeated(0))
    store_cards(tables.begun, repeated(0))
    for column in range(rules.columns):
        top, bottom = cards[column], cards[column + rules.columns]
        shown = min(top, bottom)  # DOWN is above every kind, so this is a face-up card if there is one
        tables.matched[shown] |= (top == bottom) << column
        tables.begun[shown] |= (max(top, bottom) == DOWN) << column
    tables.matched[DOWN] = tables.begun[DOWN] = 0


@inlined
def _write_the_change(rules: Record, gain_table: Record, slot: int) -> None:
    """What the bonus values add to the gain of each card in this slot."""
    tables, cards, partner_slot = gain_table.bonuses, gain_table.trial.cards, gain_table.second[slot]
    own, partner = 1 << min(slot, partner_slot), cards[partner_slot]
    shown = min(cards[slot], partner)
    matched, begun = tables.matched[shown], tables.begun[shown]
    now = _bonus_value(rules, gain_table, shown, matched, begun)
    store(tables.change, repeated(now - _bonus_value(rules, gain_table, shown, matched & ~own, begun & ~own)))
    if partner != DOWN:
        matched, begun = tables.matched[partner] & ~own, tables.begun[partner] & ~own
        without = _bonus_value(rules, gain_table, partner, matched, begun)
        tables.change[partner] += without - _bonus_value(rules, gain_table, partner, matched | own, begun)
        return
    for column in range(rules.columns):  # any card would begin this column, which matters to the ranks that are matched
        card = cards[column]
        if tables.matched[card] & -tables.matched[card] == 1 << column:  # once for each rank
            tables.change[card] += tables.hope[
                gain_table.weighting, card, tables.matched[card], min(slot, partner_slot)
            ]


@callback(RULEBOOK, GAIN_TABLE)
def write_gains(rules: Record, gain_table: Record) -> int:
    """A weighting that scales its gains differs from the plain one in nothing else, so it starts from that."""
    weights = gain_table.weightings[gain_table.weighting]
    read_states(gain_table, gain_table.trial.cards)
    _read_the_columns(rules, gain_table)
    for slot in range(gain_table.first_slot, gain_table.stop_slot):
        _write_the_change(rules, gain_table, slot)
        gain = looked_up(gain_table, slot, gain_table.weighting if weights.weight == 1 else PLAIN)
        is_allowed = same(ones_where_less(gain, -OUT_OF_THE_QUESTION * 3 // 4), 0)
        store(gain_table.by_slot[slot], gain + only(lanes_of(gain_table.bonuses.change), is_allowed))
        scale(rules, gain_table.by_slot[slot], weights)
    return 0
