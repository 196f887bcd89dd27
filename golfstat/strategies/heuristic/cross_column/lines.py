"""Gains where rows and diagonals cancel as columns do.

A line gives each of its cards a *relief*: MATCHED if it cancels, and otherwise a discount for the hope of that. A card
counts its best line. A new card changes only the lines through its slot, and no other slot is in two of those.
"""

import itertools

import numpy as np

from golfstat.engine.jit.compiler import Record, callback, inlined
from golfstat.engine.jit.simd import Lanes, greater, lanes_of, ones_where_less, only, repeated, same
from golfstat.engine.rulebook import DOWN, KINDS, RULEBOOK
from golfstat.strategies.heuristic.gain_table import GAIN_TABLE, write_weighted
from golfstat.strategies.heuristic.layout_value import NEVER, UNIT

MATCHED = NEVER  # above any discount

_LINE = 3  # cards
_NEIGHBOURS_IN_A_LINE = _LINE - 1


def prepare(gain_table: Record, rules: Record) -> None:
    tables, (card, second, third) = gain_table["lines"], np.indices((KINDS,) * _LINE)
    alike = 1 + (second == card) + (third == card)
    is_promising = (alike > 1) | ((second == DOWN) & (third == DOWN))
    for weighting, weights in enumerate(gain_table["weightings"]):
        hope = weights["discount"][_LINE - alike, card] * is_promising
        relief = np.where((alike == _LINE) & (rules["cancels"][card] == 1), MATCHED, hope)
        tables["own_relief"][weighting] = relief.transpose(1, 2, 0)
        tables["neighbours_relief"][weighting] = relief.transpose(0, 2, 1)
    ends = (rules[name][: rules["line_count"]].tolist() for name in ("first_of_line", "second_of_line", "last_of_line"))
    for line in zip(*ends, strict=True):
        for slot, *others in itertools.permutations(line):
            tables["neighbours"][slot, tables["neighbour_count"][slot]] = tuple(others)
            tables["neighbour_count"][slot] += 1


@inlined
def _read_the_reliefs(rules: Record, gain_table: Record) -> None:
    tables, cards = gain_table.lines, gain_table.trial.cards
    own_relief = tables.own_relief[gain_table.weighting]
    for slot in range(rules.slots):
        best = next_best = 0
        for index in range(0, tables.neighbour_count[slot], _NEIGHBOURS_IN_A_LINE):
            line = tables.neighbours[slot, index]
            relief = own_relief[cards[line.slot], cards[line.third], cards[slot]]
            best, next_best = max(best, relief), max(next_best, min(best, relief))
        tables.best[slot], tables.next_best[slot] = best, next_best


@inlined
def _cost(value: Lanes, relief: Lanes) -> Lanes:
    """What a card of this value adds to the layout's."""
    return only(value * UNIT - relief, ~same(relief, MATCHED))


@inlined
def _write_the_slot(rules: Record, gain_table: Record, slot: int) -> None:
    tables, cards, weighting = gain_table.lines, gain_table.trial.cards, gain_table.weighting
    old, own = cards[slot], repeated(0)
    gain = _cost(repeated(rules.value[old]), repeated(tables.best[slot])) + gain_table.trial.mean * (old == DOWN)
    fewer_matched = repeated(tables.best[slot] == MATCHED)
    for index in range(tables.neighbour_count[slot]):
        other, third = tables.neighbours[slot, index].slot, cards[tables.neighbours[slot, index].third]
        card, best = cards[other], tables.best[other]
        own = greater(own, lanes_of(tables.own_relief[weighting, card, third]))
        in_this_line = tables.neighbours_relief[weighting, card, third]
        elsewhere = tables.next_best[other] if in_this_line[old] == best else best
        relief, value = greater(lanes_of(in_this_line), elsewhere), rules.value[card] * UNIT
        is_matched = same(relief, MATCHED)
        gain += (0 if best == MATCHED else value - best) - only(value - relief, ~is_matched)
        fewer_matched += (best == MATCHED) - only(repeated(1), is_matched)
    fewer_matched -= only(repeated(1), same(own, MATCHED))
    write_weighted(rules, gain_table, slot, gain - _cost(lanes_of(rules.value), own), ones_where_less(fewer_matched, 0))


@callback(RULEBOOK, GAIN_TABLE)
def write_gains(rules: Record, gain_table: Record) -> int:
    _read_the_reliefs(rules, gain_table)
    for slot in range(gain_table.first_slot, gain_table.stop_slot):
        _write_the_slot(rules, gain_table, slot)
    return 0
