"""What a card gains in each slot by the tips' count, in either family. A set of slots has a bit for each."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.jit.compiler import Record, bits_in, compiled, inlined, int64, new_record, record_type
from golfstat.engine.jit.simd import cards_of, matches, store_cards
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE
from golfstat.engine.scoring import Cards, cancelled_slots, face_value, layout_score
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.tips.definitions import TIP_KEYS
from golfstat.strategies.tips.tip import face_down_value

NOWHERE = -1

# A tip that is off has NaN for its number, so that every comparison with it is false.
_WORDS = {"off": math.nan, "yes": 1, "spread": 1, "stacked": -1, "low": 1, "high": -1}

STATE = record_type(
    tips=record_type(**dict.fromkeys(TIP_KEYS, np.float64)),
    face_down_value=np.int64,
    # The player's layout and one new card, as `evaluate_slots` found them.
    saving=(np.int64, LAYOUT_SIZE),  # by slot, from putting the card there
    gain=(np.float64, LAYOUT_SIZE),  # the same as the tips count it. It is NaN where no tip would put the card
    face_down=np.int64,
    lone=np.int64,  # known cards that are not matched, and have no twin in their column
    trial=(np.uint8, LAYOUT_SIZE),
)


def new_state(rules: Rules, parameters: Mapping[str, Value]) -> Record:
    state = new_record(STATE)
    state["face_down_value"] = face_down_value(rules)
    for name in TIP_KEYS:
        state["tips"][name] = _WORDS.get(str(parameters[name]), parameters[name])
    return state


@inlined
def likely_score(state: Record, rules: Record, cards: Cards, filled: int) -> int:
    return layout_score(rules, cards) + state.face_down_value * bits_in(matches(cards, DOWN) & filled)


@inlined
def column_of(rules: Record, slot: int) -> int:
    return int64(rules.slots_of_lines[1 << slot % rules.columns])


@inlined
def makes_a_match(state: Record, rules: Record, cards: Cards, slot: int, card: int) -> bool:
    """Leaves the layout with the card in that slot as the state's `trial`."""
    store_cards(state.trial, cards_of(cards))
    state.trial[slot] = card
    return bits_in(cancelled_slots(rules, state.trial)) > bits_in(cancelled_slots(rules, cards))


@compiled
def evaluate_slots(state: Record, rules: Record, cards: Cards, filled: int, card: int, is_hurried: bool) -> None:
    """Write a new card's saving and gain in each slot. In a hurry, the gain is the plain saving."""
    state.face_down, state.lone = matches(cards, DOWN) & filled, lone_cards(rules, cards) & filled
    plain = 0 if matches(cards, card) else state.face_down | state.lone  # where no match is made or broken
    before, matched = likely_score(state, rules, cards, filled), 0
    for slot in range(rules.slots):
        if plain >> slot & 1:
            state.saving[slot] = _plain_saving(state, rules, cards[slot], card)
        else:
            matched |= makes_a_match(state, rules, cards, slot, card) << slot
            state.saving[slot] = before - likely_score(state, rules, state.trial, filled)
    building = _slots_to_build_on(state, rules, cards, card) if 0 <= rules.value[card] <= state.tips.build else 0
    for slot in range(rules.slots):
        if matched >> slot & 1 and not (state.tips.match > 0 or is_hurried):
            state.saving[slot] = _plain_saving(state, rules, cards[slot], card)
        extra = _extra(state, rules, cards, slot)
        if matched >> slot & 1 and state.tips.match > 0:
            extra = 0.0 if math.isnan(extra) else extra
        elif building >> slot & 1:
            bonus = state.face_down_value if math.isnan(state.tips.build_bonus) else state.tips.build_bonus
            extra = bonus + (0.0 if math.isnan(extra) else extra)
        state.gain[slot] = state.saving[slot] + (0.0 if is_hurried else extra) if filled >> slot & 1 else math.nan


@inlined
def _plain_saving(state: Record, rules: Record, old: int, card: int) -> int:
    return (state.face_down_value if old == DOWN else rules.value[old]) - rules.value[card]


@inlined
def _extra(state: Record, rules: Record, cards: Cards, slot: int) -> float:
    """What the tips on covering and swapping add to a slot's saving. It is NaN if they leave that slot alone."""
    tips, left = state.tips, bits_in(state.face_down)
    if state.face_down >> slot & 1:
        counts_as = tips.cover_late if left <= tips.late_from and not math.isnan(tips.cover_late) else tips.cover_early
        return (tips.cover_last if left == 1 and not math.isnan(tips.cover_last) else counts_as) - state.face_down_value
    if not (state.lone >> slot & 1 and state.saving[slot] >= tips.replace):
        return math.nan
    is_high_twin = (
        bits_in(matches(cards, cards[slot]) & state.lone) > 1 and rules.value[cards[slot]] > state.face_down_value
    )
    return tips.twins if is_high_twin and tips.twins > 0 else 0.0


@inlined
def lone_cards(rules: Record, cards: Cards) -> int:
    twins = 0
    for slot in range(rules.hand - rules.columns):
        for below in range(slot + rules.columns, rules.hand, rules.columns):
            can_match = rules.earns_a_bonus[cards[slot]] & (cards[slot] == cards[below])
            twins |= (1 << slot | 1 << below) * can_match
    return ~(twins | cancelled_slots(rules, cards) | matches(cards, DOWN))


@inlined
def _slots_to_build_on(state: Record, rules: Record, cards: Cards, card: int) -> int:
    found = 0
    for slot in range(rules.slots):
        is_worse = state.face_down >> slot & 1 or (state.lone >> slot & 1 and state.saving[slot] > 0)
        has_one_twin = bits_in(matches(cards, card) & column_of(rules, slot)) == 1
        found |= (1 << slot) if is_worse and has_one_twin and rules.cancels[card] else 0
    return found


@inlined
def highest_of(rules: Record, cards: Cards, slots: int) -> int:
    best = NOWHERE
    for slot in range(rules.slots):
        if slots >> slot & 1 and (best == NOWHERE or rules.value[cards[slot]] > rules.value[cards[best]]):
            best = slot
    return best


@compiled
def next_face_down(state: Record, rules: Record, cards: Cards, slots: int) -> int:
    """Of these slots, one in the column with the most face-down cards, and then with the lowest or highest total."""
    best, best_rank, side = NOWHERE, (0, 0), -1 if state.tips.beside < 0 else 1
    for slot in range(rules.slots):
        column = column_of(rules, slot)
        rank = (int64(bits_in(matches(cards, DOWN) & column)), -side * int64(face_value(rules, cards, column)))
        if slots >> slot & 1 and (best == NOWHERE or rank > best_rank):
            best, best_rank = slot, rank
    return best


@compiled
def best_slot(state: Record, rules: Record, cards: Cards, to_beat: float) -> int:
    """The slot in which an evaluated card gains most, or NOWHERE if none beats `to_beat`. A tie goes to covering."""
    best, most, covers = NOWHERE, to_beat, 0
    for slot in range(rules.slots):
        if state.gain[slot] > most:
            best, most = slot, state.gain[slot]
    for slot in range(rules.slots):
        covers |= (state.gain[slot] == most) << slot
    return next_face_down(state, rules, cards, covers & state.face_down) if covers & state.face_down else best


@inlined
def is_worth_taking(state: Record, rules: Record, card: int, slot: int) -> bool:
    """Whether the pile's card, whose best slot this is, is better than a draw."""
    tips, gain = state.tips, state.gain[slot]
    if bits_in(state.face_down) == 1 and not math.isnan(tips.take_last):
        return gain >= tips.take_last
    return rules.value[card] <= tips.take or gain >= tips.take_gain
