"""A layout's exact expected score, under any rules, given the cards that are still unseen.

A score is a sum over ranks, and a rank's part depends only on which slots hold it. Seen from one rank, a slot holds it,
holds another, or is face down. The order within a column does not matter, unless rows cancel too. So the layout's
*pattern* is a number with a digit for each group of interchangeable slots, which says how many hold the rank and how
many are face down. For each pattern, a table adds up what the scorer gives over every way that k of the face-down
cards could be that rank.
"""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from golfstat.engine.actions import HOLDING
from golfstat.engine.jit.compiler import Record, bits_in, compiled, inlined, kernel, new_record, record_type
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE
from golfstat.engine.scoring import Cards, cancelled_slots, face_value, set_bonus, slots_of
from golfstat.rules.games import MAX_COLUMNS, MAX_SLOTS

TIE = 1e-9  # gains this close are equal but for rounding
_IMPOSSIBLE = -1e9
NO_CARD = KINDS


def _base(group_size: int) -> int:
    """How many values a digit has. It counts 1 for a card of the rank, and `group_size + 1` for a face-down one."""
    return group_size * (group_size + 1) + 1


_OUTCOME = record_type(cancelled=np.int32, bonus=np.int32)
_PROBE = record_type(cards=(np.uint8, LAYOUT_SIZE), outcomes=(_OUTCOME, 2**MAX_SLOTS))

ODDS = record_type(
    # What a slot adds to a pattern if it holds the rank, and if it is face down.
    if_held=(np.int64, MAX_SLOTS),
    if_hidden=(np.int64, MAX_SLOTS),
    unseen=(np.int64, KINDS),
    unseen_total=np.int64,
    unseen_mean=np.float64,
    pairs=np.bool_,  # whether the tables are written
    pattern=(np.int64, KINDS),
    # The chance that exactly k given face-down cards are of a kind. Indexed by whether one is covered, the kind, and k.
    chance=(np.float64, (2, KINDS, MAX_SLOTS + 1)),
    gains=(np.float64, (MAX_SLOTS, KINDS)),
    outcomes=(_OUTCOME, (_base(2) ** MAX_COLUMNS, MAX_SLOTS + 1)),  # by pattern and k; six columns have the most
)


def write_odds(odds: Record, rules: Record) -> None:
    slots, probe, always_cancels = int(rules["slots"]), new_record(_PROBE), np.array([rules])[0]
    always_cancels["cancels"][0] = always_cancels["earns_a_bonus"][0] = True
    _probe(always_cancels, probe)
    groups = int(rules["columns"]) if rules["line_count"] == rules["columns"] else slots
    size = slots // groups
    odds["pairs"] = True
    odds["if_held"][:slots] = _base(size) ** (np.arange(slots) % groups)
    odds["if_hidden"] = odds["if_held"] * (size + 1)
    # The axes are the groups, the last first, and each counts the slots of its group that hold the rank.
    counts = np.indices([size + 1] * groups)[::-1]
    held = sum((counts[slot % groups] > slot // groups) << slot for slot in range(slots))
    for field in ("cancelled", "bonus"):
        table = np.zeros((*counts.shape[1:], slots + 1), np.int32)
        table[..., 0] = probe["outcomes"][field][held]
        for _ in range(groups):
            table = np.moveaxis(_with_face_down_cards(table, size), 0, groups - 1)
        odds["outcomes"][field][: _base(size) ** groups, : slots + 1] = table.reshape(-1, slots + 1)


def _with_face_down_cards(table: NDArray[np.int32], size: int) -> NDArray[np.int32]:
    """Turn the first axis from a group's count of the rank into its digit. The last axis is k."""
    by_digit = np.zeros((_base(size), *table.shape[1:]), np.int32)
    for held, hidden, found in itertools.product(range(size + 1), repeat=3):
        if held + hidden <= size and found <= hidden:
            ways = math.comb(hidden, found) * np.roll(table[held + found], found, axis=-1)
            by_digit[held + hidden * (size + 1)] += ways
    return by_digit


@kernel
def _probe(rules: Record, probe: Record) -> None:
    """Ask the scorer about the first kind of card in every set of slots."""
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
            unseen[view.faces[seat, slot]] -= view.filled[seat] >> slot & 1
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
            without = _without(odds, card, slot, cards[slot])
            elsewhere = _saving(odds, rules, card, without, face_down, covers)
            here = _saving(odds, rules, card, without + odds.if_held[slot], face_down, covers)
            emptied += elsewhere
            odds.gains[slot, card] = here - elsewhere - rules.value[card]
        for card in range(rules.kinds):
            odds.gains[slot, card] += emptied


@compiled
def write_scores_after_a_draw(odds: Record, rules: Record, cards: Cards, scores: Record) -> None:
    """Fill `scores[slot, card]` with the expected score once that unseen card is drawn and placed.

    The last row of `scores` is for refusing it. The card is no longer unseen, which changes the odds of its own rank.
    """
    face_down, showing = _write_patterns(odds, rules, cards), face_value(rules, cards, -1)
    strokes = odds.unseen_mean * odds.unseen_total
    odds.unseen_total -= 1
    for card in range(rules.kinds):
        _write_chances(odds, card, face_down)
    for slot in range(rules.slots + 1):
        old, row = (cards[slot], slot) if slot < rules.slots else (NO_CARD, len(scores) - 1)
        saving = 0.0
        for card in range(rules.kinds):
            scores[row, card] = _saving(odds, rules, card, _without(odds, card, slot, old), face_down, old == DOWN)
            saving += scores[row, card]
        for card in range(rules.kinds):
            mean = (strokes - rules.value[card]) / max(odds.unseen_total, 1)
            scores[row, card] += showing + (face_down - (old == DOWN)) * mean - saving
    for card in range(rules.kinds):
        _subtract_own_saving(odds, rules, cards, card, face_down, scores)
    odds.unseen_total += 1


@inlined
def _subtract_own_saving(odds: Record, rules: Record, cards: Cards, card: int, face_down: int, scores: Record) -> None:
    odds.unseen[card] -= 1
    _write_chances(odds, card, face_down)
    odds.unseen[card] += 1
    scores[len(scores) - 1, card] -= _saving(odds, rules, card, odds.pattern[card], face_down, False)
    for slot in range(rules.slots):
        pattern = _without(odds, card, slot, cards[slot]) + odds.if_held[slot]
        saving = _saving(odds, rules, card, pattern, face_down, cards[slot] == DOWN)
        scores[slot, card] += rules.value[card] - rules.value[cards[slot]] - saving


@inlined
def _without(odds: Record, card: int, slot: int, old: int) -> int:
    """A rank's pattern once the card `old` has left this slot."""
    return odds.pattern[card] - (odds.if_hidden[slot] if old == DOWN else odds.if_held[slot] if old == card else 0)


@inlined
def write_layout_gains(odds: Record, view: Record, seat: int) -> None:
    """`write_expected_gains` for a seat of an open form. No card can go into a column that was removed."""
    write_expected_gains(odds, view.rules, view.faces[seat])
    for slot in range(view.rules.slots):
        if not view.filled[seat] >> slot & 1:
            for card in range(KINDS):
                odds.gains[slot, card] = _IMPOSSIBLE


@inlined
def _write_patterns(odds: Record, rules: Record, cards: Cards) -> int:
    """Returns how many cards are face down."""
    hidden = face_down = 0
    for slot in range(rules.slots):
        hidden += odds.if_hidden[slot] * (cards[slot] == DOWN)
        face_down += cards[slot] == DOWN
    for card in range(KINDS):
        odds.pattern[card] = hidden
    for slot in range(rules.slots):
        odds.pattern[cards[slot]] += odds.if_held[slot]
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
    saving, value = 0.0, rules.value[card] * rules.cancels[card]
    outcomes, chances = odds.outcomes[pattern], odds.chance[int(covered), card]
    for k in range(face_down - covered + 1 if rules.earns_a_bonus[card] else 0):
        saving += chances[k] * (value * outcomes[k].cancelled - outcomes[k].bonus)
    return saving
