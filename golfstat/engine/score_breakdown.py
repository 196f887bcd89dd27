"""The scorer's answer for one layout, with its working."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from golfstat.engine.jit.compiler import Record, bits_in, compiled, kernel, new_record, overwrite, record_type
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, rulebook
from golfstat.engine.scoring import cancelled_slots, layout_score, set_bonus, slots_of
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules

MOST_SLOTS_TRIED = 6

_IMPOSSIBLE = 1 << 20
_WORKING = record_type(cards=(np.uint8, LAYOUT_SIZE), score=np.int64, zeroed=np.int64, bonus=(np.int64, KINDS))


@dataclass(frozen=True)
class Scorecard:
    rules: Rules
    cards: Sequence[int]
    score: int
    cancelled: Sequence[bool]  # by slot
    bonuses: dict[int, int]  # by kind of card


def scorecard(rules: Rules, players: int, cards: Sequence[int]) -> Scorecard:
    working = new_record(_WORKING)
    working["cards"] = [*(DOWN if card == REMOVED else card for card in cards), *[DOWN] * (LAYOUT_SIZE - len(cards))]
    _score(rulebook(rules, players), working)
    return Scorecard(
        rules,
        cards,
        score=int(working["score"]),
        cancelled=[bool(working["zeroed"] >> slot & 1) for slot in range(len(cards))],
        bonuses={card: int(bonus) for card, bonus in enumerate(working["bonus"]) if bonus},
    )


def lowest_layout(rules: Rules, players: int) -> Scorecard:
    """The layout that scores lowest. Past MOST_SLOTS_TRIED there are too many to try, and it is the lowest found."""
    trial, best = new_record(_WORKING), new_record(_WORKING)
    trial["cards"], best["score"] = DOWN, _IMPOSSIBLE
    (_try_all if rules.form.slots <= MOST_SLOTS_TRIED else _search)(rulebook(rules, players), trial, best)
    return scorecard(rules, players, best["cards"][: rules.form.slots].tolist())


@kernel
def _try_all(rules: Record, trial: Record, best: Record) -> None:
    for layout in range(rules.kinds**rules.slots):
        digits = layout
        for slot in range(rules.slots):
            digits, trial.cards[slot] = divmod(digits, rules.kinds)
        trial.score = _score_if_possible(rules, trial)
        if trial.score < best.score:
            overwrite(best, trial)


@kernel
def _search(rules: Record, trial: Record, best: Record) -> None:
    """Start from each layout of two kinds of card, and change two cards at a time for as long as that helps."""
    for start in range(rules.kinds**2):
        for slot in range(rules.slots):
            trial.cards[slot] = start // rules.kinds if slot % rules.columns < 2 else start % rules.kinds
        trial.score, before = _score_if_possible(rules, trial), np.iinfo(np.int64).max
        while trial.score < before:
            before = trial.score
            for first in range(rules.slots):
                for second in range(first):
                    _improve(rules, trial, first, second)
        if trial.score < best.score:
            overwrite(best, trial)


@compiled
def _improve(rules: Record, trial: Record, first: int, second: int) -> None:
    kept = trial.cards[first] * rules.kinds + trial.cards[second]
    for pair in range(rules.kinds**2):
        trial.cards[first], trial.cards[second] = divmod(pair, rules.kinds)
        score = _score_if_possible(rules, trial)
        if score < trial.score:
            trial.score, kept = score, pair
    trial.cards[first], trial.cards[second] = divmod(kept, rules.kinds)


@compiled
def _score_if_possible(rules: Record, trial: Record) -> int:
    """Each card that the packs could not supply adds far more than any layout scores."""
    excess = 0
    for slot in range(rules.slots):
        card = trial.cards[slot]
        excess += bits_in(slots_of(rules, trial.cards, card)) > rules.pack[card] * rules.packs
    return layout_score(rules, trial.cards) + excess * _IMPOSSIBLE


@kernel
def _score(rules: Record, working: Record) -> None:
    working.score = layout_score(rules, working.cards)
    working.zeroed = cancelled_slots(rules, working.cards)
    for card in range(rules.kinds):
        working.bonus[card] = set_bonus(rules, working.cards, card)
