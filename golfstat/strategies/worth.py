"""What a habit player thinks a layout will score, under any rules.

Worth is the real score of the face-up cards, plus the deck's mean for each face-down one, less hope for
the matches that could still come. It is counted in whole UNITs, so that equal moves tie exactly.
"""

import numpy as np

from golfstat.engine.jit import Record, callback, compiled, inlined, record_type
from golfstat.engine.rulebook import DOWN, FACES, KINDS, MAX_SLOTS, RULEBOOK
from golfstat.engine.scoring import Cards, cancelled_slots, layout_score, set_bonus

UNIT = 4096

# One way of looking at a move. The bonuses are in UNITs.
OUTLOOK = record_type(hope=np.float64, cover_bonus=np.int64, pair_bonus=np.int64, weight=np.float64)

# A layout to appraise. `mean` is the worth of a face-down card.
TRIAL = record_type(cards=(np.uint8, MAX_SLOTS), mean=np.int64, slot=np.int64, gains=(np.int32, KINDS))
NO_SLOT = -1


@compiled
def _worth(rules: Record, cards: Cards, mean: int, hope: float) -> int:
    face_down = _count(rules, cards, DOWN)
    plain = layout_score(rules, cards) * UNIT + face_down * mean
    if hope == 0:
        return plain
    if rules.pairs_anywhere:
        return plain - _hope_anywhere(rules, cards, hope, face_down)
    return plain - _hope_in_lines(rules, cards, hope) - _hope_of_bonus(rules, cards, hope)


@inlined
def _count(rules: Record, cards: Cards, card: int) -> int:
    count = 0
    for slot in range(rules.slots):
        count += cards[slot] == card
    return count


@compiled
def _matched(rules: Record, cards: Cards) -> int:
    zeroed = cancelled_slots(rules, cards)
    count = 0
    for slot in range(rules.slots):
        count += zeroed >> slot & 1
    return count


@inlined
def _hope_for(rules: Record, card: int, hope: float, missing: int) -> int:
    """The discount on a card that needs one or two more of its rank."""
    chance = hope if missing == 1 else hope * hope
    return round(UNIT * chance * max(rules.value[card], 0) * rules.cancels[card])


@compiled
def _hope_in_lines(rules: Record, cards: Cards, hope: float) -> int:
    """Each unmatched card is discounted for the most promising line that it lies in."""
    zeroed = cancelled_slots(rules, cards)
    discount = 0
    for slot in range(rules.slots):
        best = 0
        for line in range(0 if zeroed >> slot & 1 else rules.line_count):
            missing = _missing_from(rules, cards, line, slot)
            if missing:
                best = max(best, _hope_for(rules, cards[slot], hope, missing))
        discount += best
    return discount


@inlined
def _missing_from(rules: Record, cards: Cards, line: int, slot: int) -> int:
    """Cards that would cancel `slot` in this line; 0 if it is not in it, or is alone among other ranks."""
    inside, alike, face_down = False, 0, 0
    for place in range(rules.rows):
        other = rules.lines[line, place]
        inside |= other == slot
        alike += cards[other] == cards[slot]
        face_down += cards[other] == DOWN
    promising = alike > 1 or alike + face_down == rules.rows
    return rules.rows - alike if inside and promising else 0


@compiled
def _hope_anywhere(rules: Record, cards: Cards, hope: float, face_down: int) -> int:
    """Any unmatched card may be matched, but they all compete for the face-down slots."""
    discount = wanted = 0
    for card in range(FACES):
        unmatched = _count(rules, cards, card) % rules.rows
        if unmatched and rules.value[card] > 0:
            discount += unmatched * _hope_for(rules, card, hope, rules.rows - unmatched)
            wanted += rules.rows - unmatched
    return discount * face_down // wanted if wanted > face_down else discount


@compiled
def _hope_of_bonus(rules: Record, cards: Cards, hope: float) -> int:
    """A face-down card that one more card would turn into a bonus. Fewer of that rank are left than for a pair."""
    if not (rules.square or rules.four_of_a_kind):
        return 0
    discount = 0
    for slot in range(rules.slots):
        card = cards[(slot + rules.columns) % rules.slots]
        if cards[slot] == DOWN and card != DOWN:
            bonus = set_bonus(rules, cards, card)
            cards[slot] = card
            bonus -= set_bonus(rules, cards, card)
            cards[slot] = DOWN
            copies = rules.pack[card] * rules.packs
            discount += round(UNIT * hope * bonus * max(copies - 3, 0) / max(copies - 1, 1))
    return discount


@callback(RULEBOOK, TRIAL, OUTLOOK)
def appraise(rules: Record, trial: Record, outlook: Record) -> int:
    """The worth of the trial's cards. Also fills in what each kind of card would gain in its slot."""
    cards, slot = trial.cards, trial.slot
    before = _worth(rules, cards, trial.mean, outlook.hope)
    if slot == NO_SLOT:
        return before
    old, matched = cards[slot], _matched(rules, cards)
    for card in range(FACES):
        cards[slot] = card
        gain = before - _worth(rules, cards, trial.mean, outlook.hope) + outlook.cover_bonus * (old == DOWN)
        if outlook.pair_bonus and _matched(rules, cards) > matched:
            gain += outlook.pair_bonus
        trial.gains[card] = round(gain * outlook.weight)
    cards[slot] = old
    return before
