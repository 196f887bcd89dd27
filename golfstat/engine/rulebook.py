"""`Rules` for one table size, as the record that kernels read."""

import numpy as np

from golfstat.engine.jit import Record, new_record, record_type
from golfstat.rules.cards import NAMES
from golfstat.rules.games import FORMS, MAX_HOLES, MAX_PACKS, Form
from golfstat.rules.model import Rules

# Tables by kind of card have 16 entries, to fit vector registers. The last kind is a face-down card.
KINDS = 16
FACES = len(NAMES)
DOWN = KINDS - 1

MAX_SLOTS = max(form.slots for form in FORMS.values())
LAYOUT_SIZE = 16  # the room for one, which fills a vector register
MAX_ROWS = max(form.rows for form in FORMS.values())
MAX_LINES = 8
MAX_CARDS = MAX_PACKS * sum(Rules(jokers=4).pack)

FLIP_NONE, FLIP_MAY, FLIP_MUST, FLIP_MUST_UNLESS_LAST = range(4)
_FLIPS = {"none": FLIP_NONE, "may": FLIP_MAY, "must": FLIP_MUST, "must-unless-last": FLIP_MUST_UNLESS_LAST}
NO_TARGET = np.iinfo(np.int32).max

RULEBOOK = record_type(
    players=np.int64,
    rows=np.int64,
    columns=np.int64,
    slots=np.int64,
    opening_flips=np.int64,
    final_round=np.bool_,
    flip_on_refuse=np.uint8,
    turn_limit=np.int64,
    holes=np.int64,  # the most that a game can last
    play_to=np.int64,
    closer_penalty=np.int64,
    closer_doubles=np.bool_,
    closer_bonus=np.int64,
    value=(np.int32, KINDS),  # 0 for DOWN
    cancels=(np.uint8, KINDS),  # whether matched cards of a kind score 0; never for DOWN
    pairs_anywhere=np.bool_,
    line_count=np.int64,
    lines=(np.uint8, (MAX_LINES, MAX_ROWS)),  # slots that cancel together, columns first
    line_slots=(np.uint16, MAX_LINES),  # the same, as bits
    four_of_a_kind=np.int64,
    square=np.int64,
    packs=np.int64,
    pack=(np.int32, KINDS),  # cards of each kind in one pack
    pack_size=np.int64,
    deck_size=np.int64,
    deck=(np.uint8, MAX_CARDS),
)


def rulebook(rules: Rules, players: int) -> Record:
    book, form, packs = new_record(RULEBOOK), rules.form, rules.packs_for(players)
    lines = cancelling_lines(form, rules.pairs == "lines")
    # In rank order, so that one roll draws a like card in arms whose decks differ a little.
    deck = np.repeat(np.arange(FACES), np.array(rules.pack) * packs)
    scalars = {
        "players": players,
        "rows": form.rows,
        "columns": form.columns,
        "slots": form.slots,
        "opening_flips": rules.opening_flips,
        "final_round": rules.ending == "final-round",
        "flip_on_refuse": _FLIPS[rules.flip_on_refuse],
        "turn_limit": rules.turn_limit,
        "holes": _number_or(rules.holes, MAX_HOLES),
        "play_to": _number_or(rules.play_to, NO_TARGET),
        "closer_penalty": _number_or(rules.closer_penalty, 0),
        "closer_doubles": rules.closer_penalty == "double",
        "closer_bonus": rules.closer_bonus,
        "pairs_anywhere": rules.pairs == "anywhere",
        "line_count": len(lines),
        "four_of_a_kind": _number_or(rules.four_of_a_kind, 0),
        "square": _number_or(rules.square, 0),
        "packs": packs,
        "pack_size": sum(rules.pack),
        "deck_size": len(deck),
    }
    for name, value in scalars.items():
        book[name] = value
    book["value"][:FACES] = rules.card_values
    book["cancels"][:FACES] = [rules.cancels(card) for card in range(FACES)]
    book["pack"][:FACES] = rules.pack
    book["lines"][: len(lines), : form.rows] = lines
    book["line_slots"][: len(lines)] = [sum(1 << slot for slot in line) for line in lines]
    book["deck"][: len(deck)] = deck
    return book


def cancelling_lines(form: Form, every_line: bool) -> list[list[int]]:
    """The slots of each column, then those of each row and diagonal if they cancel too."""
    grid = np.arange(form.slots).reshape(form.rows, form.columns)
    others = [*grid, grid.diagonal(), np.fliplr(grid).diagonal()] if every_line else []
    return [line.tolist() for line in (*grid.T, *others)]


def _number_or(setting: int | str, otherwise: int) -> int:
    return setting if isinstance(setting, int) else otherwise
