"""The scorer's answer for one layout, with its working."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from golfstat.engine.jit.compiler import Record, bits_in, kernel, new_record, record_type
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, rulebook
from golfstat.engine.scoring import cancelled_slots, layout_score, set_bonus, slots_of
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules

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
    """The layout that scores lowest. It tries them all, which is quick for six cards."""
    trial, best = new_record(_WORKING), new_record(_WORKING)
    _find_lowest(rulebook(rules, players), trial, best)
    return scorecard(rules, players, best["cards"][: rules.form.slots].tolist())


@kernel
def _find_lowest(rules: Record, trial: Record, best: Record) -> None:
    best.score = np.iinfo(np.int64).max
    for layout in range(rules.kinds**rules.slots):
        digits, possible = layout, True
        for slot in range(rules.slots):
            digits, trial.cards[slot] = divmod(digits, rules.kinds)
        for slot in range(rules.slots):
            card = trial.cards[slot]
            possible &= bits_in(slots_of(rules, trial.cards, card)) <= rules.pack[card] * rules.packs
        if possible and layout_score(rules, trial.cards) < best.score:
            best.score = layout_score(rules, trial.cards)
            for slot in range(rules.slots):
                best.cards[slot] = trial.cards[slot]


@kernel
def _score(rules: Record, working: Record) -> None:
    working.score = layout_score(rules, working.cards)
    working.zeroed = cancelled_slots(rules, working.cards)
    for card in range(rules.kinds):
        working.bonus[card] = set_bonus(rules, working.cards, card)
