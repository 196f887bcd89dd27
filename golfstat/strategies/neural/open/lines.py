"""A table of every state that a line of cards can be in. A line is a column, or any other slots that cancel together.

A line's cards are written as a number with three digits. A line of two has its last card twice.
"""

import itertools

import numpy as np

from golfstat.engine.jit.compiler import Record, inlined, int64, kernel, record_type
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE
from golfstat.engine.scoring import Cards, layout_score
from golfstat.rules.games import MAX_SLOTS
from golfstat.strategies.neural.open.inputs import MOST_STATES

UNIT = 256  # gains are whole numbers of this part of a stroke

_DIGITS = (1, KINDS, KINDS * KINDS)
MOST_LINES_THROUGH_A_SLOT = 4

_STATE = record_type(
    number=np.uint16,  # the same for every order of the cards
    showing=np.int16,  # what its face-up cards score
    face_down=np.uint8,
    # It is matched if its `wanted` face-down cards are all of this `kind`, or of any one kind if that is DOWN.
    wanted=np.uint8,  # 0 if no face-down cards can match it
    kind=np.uint8,
    is_removed=np.bool_,
)

_CROSSING = record_type(
    count=np.int64,  # of the lines through this slot; its column is the first
    lines=(np.uint8, MOST_LINES_THROUGH_A_SLOT),
    others=(np.uint8, (MOST_LINES_THROUGH_A_SLOT, 2)),  # the other slots of each, the same twice in a line of two
    mask=np.int64,  # a bit for each of them
)

# The states that a line can reach from one slot, by the kind of card that is put there.
_REACHED = record_type(
    showing=(np.int32, KINDS),
    may_match=(np.int32, KINDS),  # 1 if its face-down cards can match it
    gains=(np.int32, (KINDS, KINDS)),  # what a later card of each kind would gain there
)

LINES = record_type(
    reached=(_REACHED, KINDS * KINDS),  # by the digits of the line's other cards
    # By a state's number, the most that each kind of card gains there: in any slot, and on a face-down card.
    gains=(np.int32, (MOST_STATES, KINDS)),
    cover_gains=(np.int32, (MOST_STATES, KINDS)),
    states=(_STATE, KINDS ** len(_DIGITS)),  # by digits
    through=(_CROSSING, MAX_SLOTS),
)


def write_lines(lines: Record, rules: Record) -> None:
    _write_crossings(lines["through"], rules)
    rows, states, kinds = int(rules["rows"]), lines["states"], [*range(rules["kinds"]), DOWN]
    hands = list(itertools.combinations_with_replacement(kinds, rows))
    for number, cards in enumerate(hands):
        shown, face_down = set(cards) - {DOWN}, cards.count(DOWN)
        is_removed = rules["removes_columns"] and len(shown) == 1 and not face_down
        # Removed columns are all alike, so they share the number of the first.
        state = (0 if is_removed else number, _score(rules, cards), face_down)
        match = (face_down if len(shown) < 2 else 0, min(cards), is_removed)
        states[[_digits(order) for order in itertools.permutations(cards)]] = (*state, *match)
    worth = states["showing"] + states["face_down"] * (int(rules["value"] @ rules["pack"]) / rules["pack_size"])
    for number, cards in enumerate(hands):
        for row, old in enumerate(() if states[_digits(cards)]["is_removed"] else cards):
            after = _digits((*cards[:row], np.arange(rules["kinds"]), *cards[row + 1 :]))
            gains = (UNIT * (worth[_digits(cards)] - worth[after])).round()
            for table in ("gains", "cover_gains") if old == DOWN else ("gains",):
                lines[table][number, : len(gains)] = np.maximum(lines[table][number, : len(gains)], gains)
    by_card = states.reshape(-1, KINDS)
    lines["reached"]["showing"], lines["reached"]["may_match"] = by_card["showing"], by_card["wanted"] > 0
    lines["reached"]["gains"] = lines["gains"][by_card["number"]].transpose(0, 2, 1)


def _digits(cards: tuple[Record, ...]) -> Record:
    return sum(card * digit for card, digit in zip((*cards[:2], cards[-1]), _DIGITS, strict=True))


def _write_crossings(through: Record, rules: Record) -> None:
    for line in range(rules["line_count"]):
        slots = [int(rules[place][line]) for place in ("first_of_line", "second_of_line", "last_of_line")]
        for slot in set(slots):
            crossing = through[slot]
            crossing["lines"][crossing["count"]] = line
            crossing["others"][crossing["count"]] = sorted(set(slots) - {slot})
            crossing["count"] += 1
            crossing["mask"] |= 1 << line


def _score(rules: Record, column: tuple[int, ...]) -> int:
    cards = np.full(LAYOUT_SIZE, DOWN, np.uint8)
    cards[: rules["slots"] : rules["columns"]] = column
    return _layout_score(rules, cards)


@kernel
def _layout_score(rules: Record, cards: Cards) -> int:
    return layout_score(rules, cards)


@inlined
def digits_of(rules: Record, cards: Cards, line: int) -> int:
    first, second, last = rules.first_of_line[line], rules.second_of_line[line], rules.last_of_line[line]
    return int64(cards[first]) + KINDS * (int64(cards[second]) + KINDS * int64(cards[last]))


@inlined
def other_digits(lines: Record, cards: Cards, slot: int, index: int) -> int:
    """The digits of the other cards, in one of the lines through a slot."""
    others = lines.through[slot].others[index]
    return int64(cards[others[0]]) + KINDS * int64(cards[others[1]])


@inlined
def state_with(lines: Record, others: int, card: int) -> Record:
    """The state of a line that has this card, and others with these digits."""
    return state_of(lines, int64(card) + KINDS * others)


@inlined
def state_of(lines: Record, digits: int) -> Record:
    return lines.states[digits]
