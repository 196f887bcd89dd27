"""`Rules` for one table size, as the record that kernels read."""

import numpy as np

from golfstat.engine.jit import Record, new_record, record_type
from golfstat.rules.cards import NAMES
from golfstat.rules.games import FORMS, MAX_HOLES, MAX_PACKS, Form
from golfstat.rules.keys import POWERS
from golfstat.rules.model import Rules

# Tables by kind of card have 16 entries, to fit vector registers. The last kind is a face-down card.
KINDS = 16
FACES = len(NAMES)  # in every deck whose cards can cancel
DOWN = KINDS - 1

MAX_SLOTS = max(form.slots for form in FORMS.values())
LAYOUT_SIZE = 16  # the room for one, which fills a vector register
MAX_ROWS = max(form.rows for form in FORMS.values())
MAX_LINES = 8
MAX_CARDS = MAX_PACKS * sum(Rules(jokers=4).pack)

FLIP_NONE, FLIP_MAY, FLIP_MUST, FLIP_MUST_UNLESS_LAST = range(4)
_FLIPS = {"none": FLIP_NONE, "may": FLIP_MAY, "must": FLIP_MUST, "must-unless-last": FLIP_MUST_UNLESS_LAST}
NO_POWER, PEEKS, SPIES, SWAPS, LOOKS_AND_SWAPS = range(len(POWERS))
_SHEDDING = ("none", "match", "snap")
NO_SHEDDING, MATCHING, SNAPPING = range(len(_SHEDDING))
OFF = np.iinfo(np.int32).max  # for a number that the rules leave out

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
    strokes=(np.int8, KINDS),  # the same, as bytes
    cancels=(np.uint8, KINDS),  # whether matched cards of a kind score 0; never for DOWN
    pairs_anywhere=np.bool_,
    line_count=np.int64,
    # Lines are slots that cancel together, columns first. One has two or three, so these are all of them.
    first_of_line=(np.uint8, LAYOUT_SIZE),
    second_of_line=(np.uint8, LAYOUT_SIZE),
    last_of_line=(np.uint8, LAYOUT_SIZE),
    slots_of_lines=(np.uint16, 1 << MAX_LINES),  # a bit for each slot, by a bit for each line
    four_of_a_kind=np.int64,
    square=np.int64,
    # The hidden-card games' own.
    hand=np.int64,  # cards dealt; `slots` is the most that a layout can come to hold
    rank=(np.uint8, KINDS),
    power=(np.uint8, KINDS),
    shedding=np.uint8,
    failed_match_keeps=np.bool_,
    pile_face_up=np.bool_,
    reshuffles=np.bool_,
    call_after_turn=np.bool_,
    closer_locked=np.bool_,
    closer_wins_ties=np.bool_,
    closer_adds_highest=np.bool_,
    closer_score=np.int64,
    lowest_score=np.int64,
    kamikaze=np.int64,
    falls=np.int64,  # how often a total of exactly `play_to` is halved
    winner_starts=np.bool_,
    # The deck.
    packs=np.int64,
    pack=(np.int32, KINDS),  # cards of each kind in one pack
    pack_size=np.int64,
    deck_size=np.int64,
    deck=(np.uint8, MAX_CARDS),
)


def rulebook(rules: Rules, players: int) -> Record:
    book, form, packs = new_record(RULEBOOK), rules.form, rules.packs_for(players)
    kinds = len(rules.deck.names)
    # In rank order, so that one random number draws a like card in arms whose decks differ a little.
    deck = np.repeat(np.arange(kinds), np.array(rules.pack) * packs)
    scalars = {
        "players": players,
        "rows": form.rows,
        "columns": form.columns,
        "slots": rules.most_cards,
        "opening_flips": rules.opening_flips,
        "final_round": rules.ending == "final-round",
        "flip_on_refuse": _FLIPS[rules.flip_on_refuse],
        "turn_limit": rules.turn_limit,
        "holes": _number_or(rules.holes, MAX_HOLES),
        "play_to": _number_or(rules.play_to, OFF),
        "closer_penalty": _number_or(rules.closer_penalty, 0),
        "closer_doubles": rules.closer_penalty == "double",
        "closer_bonus": rules.closer_bonus,
        "pairs_anywhere": rules.pairs == "anywhere",
        "four_of_a_kind": _number_or(rules.four_of_a_kind, 0),
        "square": _number_or(rules.square, 0),
        "hand": form.slots,
        "shedding": _SHEDDING.index(rules.shedding),
        "failed_match_keeps": rules.failed_match == "keep-card",
        "pile_face_up": rules.pile_cards == "face-up",
        "reshuffles": rules.empty_stock == "reshuffle",
        "call_after_turn": rules.call == "after-turn",
        "closer_locked": rules.closer_locked == "yes",
        "closer_wins_ties": rules.closer_wins_ties == "yes",
        "closer_adds_highest": rules.closer_penalty == "highest",
        "closer_score": _number_or(rules.closer_score, OFF),
        "lowest_score": _number_or(rules.lowest_score, OFF),
        "kamikaze": _number_or(rules.kamikaze, OFF),
        "falls": rules.most_falls,
        "winner_starts": rules.starter == "winner",
        "packs": packs,
        "pack_size": sum(rules.pack),
        "deck_size": len(deck),
    }
    for name, value in scalars.items():
        book[name] = value
    by_kind = {
        "value": rules.card_values,
        "strokes": rules.card_values,
        "cancels": [rules.cancels(card) for card in range(kinds)],
        "pack": rules.pack,
        "rank": rules.deck.ranks,
        "power": [POWERS.index(power) for power in rules.card_powers],
    }
    for name, entries in by_kind.items():
        book[name][:kinds] = entries
    book["rank"][DOWN] = DOWN
    book["deck"][: len(deck)] = deck
    write_lines(book, cancelling_lines(form, rules.pairs == "lines"))
    return book


def write_lines(book: Record, lines: list[list[int]]) -> None:
    book["line_count"] = len(lines)
    book["slots_of_lines"] = 0
    for number, slots in enumerate(lines):
        book["first_of_line"][number], book["second_of_line"][number] = slots[:2]
        book["last_of_line"][number] = slots[-1]
        book["slots_of_lines"][np.arange(1 << MAX_LINES) >> number & 1 == 1] |= sum(1 << slot for slot in slots)


def closer_has_a_stake(book: Record) -> bool:
    """Whether going out in an open form can bring a penalty or a bonus."""
    return bool(book["closer_penalty"] or book["closer_doubles"] or book["closer_bonus"])


def cancelling_lines(form: Form, every_line: bool) -> list[list[int]]:
    """The slots of each column, then those of each row and diagonal if they cancel too."""
    grid = np.arange(form.slots).reshape(form.rows, form.columns)
    others = [*grid, grid.diagonal(), np.fliplr(grid).diagonal()] if every_line else []
    return [line.tolist() for line in (*grid.T, *others)]


def _number_or(setting: int | str, otherwise: int) -> int:
    return setting if isinstance(setting, int) else otherwise
