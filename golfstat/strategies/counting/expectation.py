"""A layout's exact expected score, under any rules, given the cards that are still unseen.

A score is a sum over ranks, and a rank's part depends only on which slots hold it. Seen from one rank, a
slot holds it, holds another, or is face down; those three digits make the layout's *pattern*. For each
pattern, a table adds up what the scorer gives over every way that k of the face-down cards could be that rank.
"""

import numpy as np

from golfstat.engine.jit import Record, bits_in, compiled, inlined, kernel, new_record, record_type
from golfstat.engine.phases import HOLDING
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, MAX_SLOTS
from golfstat.engine.scoring import Cards, cancelled_slots, set_bonus, slots_of

TIE = 1e-9  # gains this close are equal but for rounding

_OTHER, _MINE, _HIDDEN = _DIGITS = range(3)
_OUTCOME = record_type(cancelled=np.int32, bonus=np.int32)
_PROBE = record_type(cards=(np.uint8, LAYOUT_SIZE), outcomes=(_OUTCOME, 2**MAX_SLOTS))

ODDS = record_type(
    outcomes=(_OUTCOME, (len(_DIGITS) ** MAX_SLOTS, MAX_SLOTS + 1)),  # by pattern and k
    place=(np.int64, MAX_SLOTS),  # the place value of each slot's digit
    unseen=(np.int64, KINDS),
    unseen_total=np.int64,
    unseen_mean=np.float64,
    pairs=np.bool_,  # whether the tables are written
    pattern=(np.int64, KINDS),
    # The chance that exactly k given face-down cards are of a kind. Indexed by whether one is covered, the kind, and k.
    chance=(np.float64, (2, KINDS, MAX_SLOTS + 1)),
    gains=(np.float64, (MAX_SLOTS, KINDS)),
)


def write_odds(odds: Record, rules: Record) -> None:
    slots, probe, always_cancels = int(rules["slots"]), new_record(_PROBE), np.array([rules])[0]
    always_cancels["cancels"][0] = True
    _probe(always_cancels, probe)
    odds["pairs"] = True
    odds["place"][:slots] = len(_DIGITS) ** np.arange(slots)
    for field in ("cancelled", "bonus"):
        table = np.zeros((2**slots, slots + 1), np.int32)
        table[:, 0] = probe["outcomes"][field][: 2**slots]
        table = table.reshape(*[2] * slots, -1)
        for axis in range(slots):  # a face-down card is another rank, or this one and then k is one more
            hidden = table.take([_OTHER], axis) + np.roll(table.take([_MINE], axis), 1, axis=-1)
            table = np.concatenate([table, hidden], axis)
        odds["outcomes"][field][: len(_DIGITS) ** slots, : slots + 1] = table.reshape(-1, slots + 1)


@kernel
def _probe(rules: Record, probe: Record) -> None:
    """Ask the scorer about aces in every set of slots."""
    for held in range(1 << rules.slots):
        for slot in range(rules.slots):
            probe.cards[slot] = 0 if held >> slot & 1 else DOWN
        probe.outcomes[held].cancelled = bits_in(cancelled_slots(rules, probe.cards))
        probe.outcomes[held].bonus = set_bonus(rules, probe.cards, 0)


@compiled
def count_unseen(odds: Record, view: Record) -> None:
    """The cards that the view does not show, in either family."""
    rules, unseen = view.rules, odds.unseen
    for card in range(KINDS):
        unseen[card] = rules.pack[card] * rules.packs
    for seat in range(rules.players):
        for slot in range(rules.slots):
            unseen[view.faces[seat, slot]] -= 1
    for index in range(view.buried_size):
        unseen[view.buried[index]] -= 1
    unseen[view.top] -= 1
    unseen[view.held] -= view.phase == HOLDING
    odds.unseen_total = strokes = 0
    for card in range(DOWN):
        odds.unseen_total += unseen[card]
        strokes += unseen[card] * rules.value[card]
    odds.unseen_mean = strokes / max(odds.unseen_total, 1)


@compiled
def expected_saving(odds: Record, rules: Record, cards: Cards) -> float:
    """What matches and bonuses are expected to take off the plain sum of a layout."""
    face_down, saving = _write_patterns(odds, rules, cards), 0.0
    for card in range(rules.kinds):
        _write_chances(odds, card, face_down)
        saving += _saving(odds, rules, card, odds.pattern[card], face_down, False)
    return saving


@compiled
def expected_score(odds: Record, rules: Record, cards: Cards) -> float:
    score = bits_in(slots_of(rules, cards, DOWN)) * odds.unseen_mean - expected_saving(odds, rules, cards)
    for slot in range(rules.slots):
        score += rules.value[cards[slot]]
    return score


@compiled
def write_expected_gains(odds: Record, rules: Record, cards: Cards) -> None:
    """Fill `odds.gains` with how far each card in each slot would lower the expected score."""
    before, face_down = expected_saving(odds, rules, cards), bits_in(slots_of(rules, cards, DOWN))
    for slot in range(rules.slots):
        covers = cards[slot] == DOWN
        emptied = (odds.unseen_mean if covers else rules.value[cards[slot]]) - before
        for card in range(rules.kinds):
            digit = _HIDDEN if covers else _MINE if cards[slot] == card else _OTHER
            without = odds.pattern[card] - digit * odds.place[slot]
            elsewhere = _saving(odds, rules, card, without, face_down, covers)
            here = _saving(odds, rules, card, without + _MINE * odds.place[slot], face_down, covers)
            emptied += elsewhere
            odds.gains[slot, card] = here - elsewhere - rules.value[card]
        for card in range(rules.kinds):
            odds.gains[slot, card] += emptied


@inlined
def _write_patterns(odds: Record, rules: Record, cards: Cards) -> int:
    """Returns how many cards are face down."""
    hidden = face_down = 0
    for slot in range(rules.slots):
        hidden += _HIDDEN * odds.place[slot] * (cards[slot] == DOWN)
        face_down += cards[slot] == DOWN
    for card in range(KINDS):
        odds.pattern[card] = hidden
    for slot in range(rules.slots):
        odds.pattern[cards[slot]] += _MINE * odds.place[slot]
    return face_down


@inlined
def _write_chances(odds: Record, card: int, face_down: int) -> None:
    """Turn the face-down cards one at a time, keeping the chances after the last and the last but one."""
    mine, total = odds.unseen[card], odds.unseen_total
    now, earlier = odds.chance[0, card], odds.chance[1, card]
    now[0] = 1.0
    for turned in range(face_down):
        share = 1 / (total - turned)
        now[turned + 1] = now[turned] * (mine - turned) * share
        for k in range(turned + 1):
            earlier[k] = now[k]
            now[k] *= (total - mine - (turned - k)) * share


@inlined
def _saving(odds: Record, rules: Record, card: int, pattern: int, face_down: int, covered: bool) -> float:
    """What one rank's matches and bonuses are expected to take off the plain sum."""
    saving = 0.0
    for k in range((face_down - covered + 1) * rules.cancels[card]):
        outcome = odds.outcomes[pattern, k]
        saving += odds.chance[int(covered), card, k] * (rules.value[card] * outcome.cancelled - outcome.bonus)
    return saving
