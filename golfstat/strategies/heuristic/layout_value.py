"""What the heuristic players expect a layout to score, under any rules.

A layout's value is the real score of the face-up cards, plus the deck's mean for each face-down one, less hope for
the matches that could still come. It is counted in whole UNITs, so that equal moves tie exactly.
"""

import math
from typing import NamedTuple

import numpy as np

from golfstat.engine.jit.compiler import Record, bits_in, callback, compiled, inlined, record_type
from golfstat.engine.jit.simd import repeated, store
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, RULEBOOK
from golfstat.engine.scoring import Cards, cancelled_slots, columns_for_sets, score_without, set_bonus, slots_of
from golfstat.rules.games import MAX_ROWS

UNIT = 4096
NEVER = 1 << 26  # a cost that no gain makes up for
OUT_OF_THE_QUESTION = 2000 * UNIT  # acts like NEVER, but is small enough to sum over a pack

# The sets of weights: the plain value; with hope for pairs and with bonuses; with bonuses alone; and the next
# player's gain, counted as a cost.
WEIGHTINGS = PLAIN, HOPEFUL, HURRIED, THREAT = range(4)

# `Weights` as the kernels read it, in UNITs.
WEIGHTS = record_type(
    hope=np.float64,
    discount=(np.int32, (MAX_ROWS + 1, KINDS)),  # on a card, by how many more of its rank it needs
    cover_bonus=np.int64,
    pair_bonus=np.int64,
    cover_limit=np.int64,  # in strokes
    weight=np.float64,
)

TRIAL = record_type(
    cards=(np.uint8, LAYOUT_SIZE),
    mean=np.int64,  # the value of a face-down card
    slot=np.int64,
    matched=np.int64,  # cancelled cards, when last evaluated
    gains=(np.int32, KINDS),
)
NO_SLOT = -1


@inlined
def _layout_value(rules: Record, trial: Record, weights: Record) -> int:
    cards = trial.cards
    down, zeroed = slots_of(rules, cards, DOWN), cancelled_slots(rules, cards)
    plain = score_without(rules, cards, zeroed) * UNIT + bits_in(down) * trial.mean
    trial.matched = bits_in(zeroed)
    if weights.hope == 0:
        return plain
    unmatched = (1 << rules.slots) - 1 & ~zeroed & ~down
    if rules.pairs_anywhere:
        return plain - _hope_anywhere(rules, cards, weights, unmatched, down)
    if rules.has_set_bonus and columns_for_sets(rules, cards):
        plain -= _hope_of_bonus(rules, cards, weights.hope)
    return plain - _hope_in_lines(rules, cards, weights, unmatched, down)


@inlined
def _hope_in_lines(rules: Record, cards: Cards, weights: Record, unmatched: int, down: int) -> int:
    """The discount for hoped-for matches. Each unmatched card counts its best line that could still match it."""
    discount = 0
    for slot in range(rules.slots):
        alike, best = slots_of(rules, cards, cards[slot]), 0
        for line in range(rules.line_count if unmatched >> slot & 1 else 0):
            slots = rules.slots_of_lines[1 << line]
            showing = bits_in(slots & alike)
            promising = (slots >> slot & 1) & ((showing > 1) | (slots & ~alike & ~down == 0))
            best = max(best, weights.discount[rules.rows - showing, cards[slot]] * promising)
        discount += best
    return discount


@inlined
def _hope_anywhere(rules: Record, cards: Cards, weights: Record, unmatched: int, down: int) -> int:
    """The discount where any cards may match. The unmatched ones all compete for the face-down slots."""
    discount = wanted = 0
    for slot in range(rules.slots):
        alike = slots_of(rules, cards, cards[slot]) & unmatched
        missing = max(rules.rows - bits_in(alike), 0)
        hoped = weights.discount[missing, cards[slot]] * (unmatched >> slot & 1)
        discount += hoped
        wanted += missing * ((hoped > 0) & (alike >> slot == 1))  # once for each rank
    return discount * bits_in(down) // wanted if wanted > bits_in(down) else discount


@compiled
def _hope_of_bonus(rules: Record, cards: Cards, hope: float) -> int:
    """The discount for a bonus that is one card away."""
    discount = 0
    for slot in range(rules.slots):
        card = cards[(slot + rules.columns) % rules.slots]
        if cards[slot] == DOWN and card != DOWN:
            bonus = set_bonus(rules, cards, card)
            cards[slot] = card
            bonus -= set_bonus(rules, cards, card)
            cards[slot] = DOWN
            discount += hope_of_a_column(rules, card, bonus, hope)
    return discount


@inlined
def hope_of_a_column(rules: Record, card: int, saving: int, hope: float) -> int:
    """The discount for one column that would save so many strokes. Fewer cards of its rank are left than for a pair."""
    copies = rules.pack[card] * rules.packs
    return round(UNIT * hope * saving * max(copies - 3, 0) / max(copies - 1, 1))


@callback(RULEBOOK, TRIAL, WEIGHTS)
def evaluate(rules: Record, trial: Record, weights: Record) -> int:
    """The value of the trial's cards. Also fills in what each kind of card would gain in its slot."""
    slot = trial.slot
    before = _layout_value(rules, trial, weights)
    if slot == NO_SLOT:
        return before
    if rules.removes_columns and cancelled_slots(rules, trial.cards) >> slot & 1:
        store(trial.gains, repeated(-NEVER))  # the slot has left the layout
        return before
    old, matched = trial.cards[slot], trial.matched
    for card in range(rules.kinds):
        trial.cards[slot] = card
        gain = before - _layout_value(rules, trial, weights)
        if trial.matched > matched:
            gain += weights.pair_bonus
        elif old == DOWN and rules.value[card] > weights.cover_limit:
            gain = -OUT_OF_THE_QUESTION
        trial.gains[card] = round((gain + weights.cover_bonus * (old == DOWN)) * weights.weight)
    trial.cards[slot] = old
    return before


class Weights(NamedTuple):
    """The terms by which a move is valued, in strokes. The defaults give its plain value."""

    hope: float = 0
    cover_bonus: float = 0
    pair_bonus: float = 0
    cover_limit: float = NEVER
    weight: float = 1

    def write(self, weights: Record, rules: Record) -> None:
        weights["hope"], weights["weight"], weights["cover_limit"] = (
            self.hope,
            self.weight,
            math.floor(self.cover_limit),
        )
        weights["cover_bonus"], weights["pair_bonus"] = round(self.cover_bonus * UNIT), round(self.pair_bonus * UNIT)
        at_stake = UNIT * rules["value"].clip(min=0) * rules["cancels"]
        weights["discount"][1:3] = np.outer([self.hope, self.hope * self.hope], at_stake).round()
