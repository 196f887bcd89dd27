"""Gains where equal ranks cancel anywhere. A layout's value then depends only on how many of each kind it holds."""

import numpy as np

from golfstat.engine.jit.compiler import Record, bits_in, callback, inlined
from golfstat.engine.jit.simd import (
    Lanes,
    cards_of,
    greater,
    lanes_of,
    ones_where_less,
    only,
    picked,
    quotient,
    repeated,
    same,
    store,
    total,
)
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE, RULEBOOK
from golfstat.engine.scoring import slots_of
from golfstat.strategies.heuristic.cross_column.tables import DISCOUNT, SCORE, UNMATCHED, WANTED
from golfstat.strategies.heuristic.gain_table import GAIN_TABLE, write_weighted
from golfstat.strategies.heuristic.layout_value import UNIT


def prepare(gain_table: Record, rules: Record) -> None:
    gain_table["anywhere"]["left_over"] = np.arange(LAYOUT_SIZE) % rules["rows"]


@inlined
def _terms(rules: Record, gain_table: Record, counts: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Each kind's part of the four terms, if the layout holds so many of it."""
    discount, cancelling = gain_table.weightings[gain_table.weighting].discount, same(cards_of(rules.cancels), 1)
    unmatched = only(picked(gain_table.anywhere.left_over, counts), cancelling) + only(counts, ~cancelling)
    alone = only(lanes_of(discount[rules.rows - 1]), same(unmatched, 1))
    hoped = alone + only(lanes_of(discount[rules.rows - 2]), same(unmatched, 2))
    wanted = only(rules.rows - unmatched, ~same(hoped, 0))
    return unmatched * lanes_of(rules.value) * UNIT, unmatched * hoped, wanted, unmatched


@inlined
def _value(gain_table: Record, score: Lanes, discount: Lanes, wanted: Lanes, face_down: int) -> Lanes:
    """The hoped-for matches compete for the face-down cards."""
    hope = quotient(discount * face_down, greater(wanted, max(face_down, 1)))
    return score + face_down * gain_table.trial.mean - hope


@callback(RULEBOOK, GAIN_TABLE)
def write_gains(rules: Record, gain_table: Record) -> int:
    cards, counts, without_one = gain_table.trial.cards, repeated(0), gain_table.anywhere.without_one
    for slot in range(rules.slots):
        counts += only(repeated(1), 1 << cards[slot])
    score, discount, wanted, unmatched = _terms(rules, gain_table, counts)
    fewer, more = _terms(rules, gain_table, greater(counts - 1, 0)), _terms(rules, gain_table, counts + 1)
    store(without_one[SCORE], fewer[SCORE] - score + total(score))
    store(without_one[DISCOUNT], fewer[DISCOUNT] - discount + total(discount))
    store(without_one[WANTED], fewer[WANTED] - wanted + total(wanted))
    store(without_one[UNMATCHED], fewer[UNMATCHED] - unmatched)
    face_down = bits_in(slots_of(rules, cards, DOWN))
    before = _value(gain_table, repeated(total(score)), repeated(total(discount)), repeated(total(wanted)), face_down)
    for slot in range(gain_table.first_slot, gain_table.stop_slot):
        old = cards[slot]
        after = _value(
            gain_table,
            more[SCORE] - score + without_one[SCORE, old],
            more[DISCOUNT] - discount + without_one[DISCOUNT, old],
            more[WANTED] - wanted + without_one[WANTED, old],
            face_down - (old == DOWN),
        )
        matches_more = ones_where_less(more[UNMATCHED] - unmatched + without_one[UNMATCHED, old], 0)
        is_another_kind = ~(1 << old)
        write_weighted(
            rules, gain_table, slot, only(before - after, is_another_kind), only(matches_more, is_another_kind)
        )
    return 0
