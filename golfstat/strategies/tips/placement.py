"""Where the tips put a card, in either family. A set of slots has a bit for each."""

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
    allowed=np.int64,  # the slots that no tip forbids
    face_down=np.int64,
    lone=np.int64,  # known cards that are not matched, and have no twin in their column
    matching=np.int64,  # where the card makes a match and lowers the score
    building=np.int64,  # where it makes two of a kind that are worth building on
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
def evaluate_slots(state: Record, rules: Record, cards: Cards, filled: int, card: int) -> None:
    """Write what the tips need to know of a layout and a new card."""
    state.face_down, state.lone = matches(cards, DOWN) & filled, _lone_cards(rules, cards) & filled
    plain = 0 if matches(cards, card) else state.face_down | state.lone  # where no match is made or broken
    before, matched, saves = likely_score(state, rules, cards, filled), 0, 0
    for slot in range(rules.slots):
        if plain >> slot & 1:
            old = state.face_down_value if cards[slot] == DOWN else rules.value[cards[slot]]
            state.saving[slot] = old - rules.value[card]
        else:
            matched |= makes_a_match(state, rules, cards, slot, card) << slot
            state.saving[slot] = before - likely_score(state, rules, state.trial, filled)
        saves |= (state.saving[slot] > 0) << slot
    seeks_matches = state.tips.match > 0
    state.matching = matched & saves if seeks_matches else 0
    state.allowed = filled & ~matched if seeks_matches and rules.value[card] < 0 else filled
    state.building = _slots_to_build_on(state, rules, cards, card) if 0 <= rules.value[card] <= state.tips.build else 0


@inlined
def _lone_cards(rules: Record, cards: Cards) -> int:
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
def best_saving(state: Record, rules: Record, slots: int) -> int:
    """The first of these slots in which the card saves most, of those that are allowed."""
    best = NOWHERE
    for slot in range(rules.slots):
        if (slots & state.allowed) >> slot & 1 and (best == NOWHERE or state.saving[slot] > state.saving[best]):
            best = slot
    return best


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
def place(state: Record, rules: Record, cards: Cards, card: int, is_hurried: bool) -> int:
    """The slot of the first tip that fits a card that has been evaluated, or NOWHERE."""
    tips = state.tips
    if is_hurried:
        slot = best_saving(state, rules, state.allowed)
        return slot if slot != NOWHERE and state.saving[slot] > 0 else NOWHERE
    if state.matching & state.allowed:
        return best_saving(state, rules, state.matching)
    if state.building & state.allowed:
        return best_saving(state, rules, state.building)
    highest = highest_of(rules, cards, state.lone & state.allowed)
    gap = math.nan if highest == NOWHERE else rules.value[cards[highest]] - rules.value[card]
    if gap >= tips.replace:
        return highest
    is_late = bits_in(state.face_down) <= tips.late_from and not math.isnan(tips.cover_late)
    if state.face_down & state.allowed and rules.value[card] <= (tips.cover_late if is_late else tips.cover_early):
        return next_face_down(state, rules, cards, state.face_down & state.allowed)
    return highest if gap >= tips.trim else NOWHERE


@inlined
def is_worth_taking(state: Record, rules: Record, card: int) -> bool:
    """Whether the pile's card, once evaluated, is better than a draw."""
    is_of_a_kind = (state.matching | state.building) & state.allowed != 0
    return rules.value[card] <= state.tips.take or (is_of_a_kind and not math.isnan(state.tips.take))
