"""`Rules` for one table size, as the record that kernels read."""

import functools
from collections.abc import Callable

import numpy as np

from golfstat.engine.jit.compiler import Record, copy_of, new_record, record_type
from golfstat.rules.effects import unused_rules
from golfstat.rules.games import MAX_CARDS, MAX_COLUMNS, Form
from golfstat.rules.keys import COLUMNS_IN_A_SET, POWERS
from golfstat.rules.model import Rules

# Tables by kind of card have room for 16 entries, to fit vector registers. A deck uses the first `rules.kinds`
# of them, and the last stands for a face-down card.
KINDS = 16
DOWN = KINDS - 1

LAYOUT_SIZE = 16  # the slots stored for each layout, which fill a vector register
MAX_LINES = 8

FLIP_NONE, FLIP_MAY, FLIP_MUST, FLIP_MUST_UNLESS_LAST = range(4)
_FLIPS = {"none": FLIP_NONE, "may": FLIP_MAY, "must": FLIP_MUST, "must-unless-last": FLIP_MUST_UNLESS_LAST}
NO_POWER, PEEKS, SPIES, SWAPS, LOOKS_AND_SWAPS = range(len(POWERS))
_SHEDDING = ("none", "match", "snap")
NO_SHEDDING, MATCHING, SNAPPING = range(len(_SHEDDING))
_STARTERS = ("next-player", "winner", "closer", "winner-lowest-total")
NEXT_STARTS, WINNER_STARTS, CLOSER_STARTS, LOWEST_WINNER_STARTS = range(len(_STARTERS))
OFF = np.iinfo(np.int32).max  # for a number that the rules leave out

# The rules that kernels read as one number or one flag. Each becomes a field of the rulebook.
_NUMBERS: dict[str, Callable[[Rules], int]] = {
    "kinds": lambda rules: len(rules.deck.names),
    "rows": lambda rules: rules.form.rows,
    "columns": lambda rules: rules.form.columns,
    "hand": lambda rules: rules.form.slots,  # cards dealt
    "slots": lambda rules: rules.most_cards,  # the most that a layout can come to hold
    "opening_flips": lambda rules: rules.opening_flips,
    "flip_on_refuse": lambda rules: _FLIPS[rules.flip_on_refuse],
    "turn_limit": lambda rules: rules.turn_limit,
    "holes": lambda rules: rules.most_holes,
    "play_to": lambda rules: _number_or(rules.play_to, OFF),
    "closer_penalty": lambda rules: rules.fixed_penalty,
    "closer_bonus": lambda rules: rules.closer_bonus,
    "square": lambda rules: _number_or(rules.square, 0),
    "shedding": lambda rules: _SHEDDING.index(rules.shedding),
    "closer_score": lambda rules: _number_or(rules.closer_score, OFF),
    "lowest_score": lambda rules: _number_or(rules.lowest_score, OFF),
    "kamikaze": lambda rules: _number_or(rules.kamikaze, OFF),
    "falls": lambda rules: rules.most_falls,  # how often a total of exactly `play_to` is halved
    "starter": lambda rules: _STARTERS.index(rules.starter),
    "pack_size": lambda rules: sum(rules.pack),
}
_FLAGS: dict[str, Callable[[Rules], bool]] = {
    "final_round": lambda rules: rules.ending == "final-round",
    "closer_doubles": lambda rules: rules.closer_penalty in ("double", "double-plus-5"),
    "closer_adds_highest": lambda rules: rules.closer_penalty == "highest",
    "closer_takes_highest": lambda rules: rules.closer_penalty == "takes-highest",
    "tie_beats_the_closer": lambda rules: rules.closer_tie == "beaten" and "closer_tie" not in unused_rules(rules),
    "closer_has_a_stake": lambda rules: rules.closer_has_a_stake,
    "pairs_anywhere": lambda rules: rules.pairs == "anywhere",
    "has_set_bonus": lambda rules: any(rules.set_bonuses.values()),
    "kept_pair_bonus": lambda rules: rules.kept_pair_bonus == "yes",
    "removes_columns": lambda rules: rules.removes_columns,
    "highest_starts": lambda rules: rules.highest_starts,
    "failed_match_keeps": lambda rules: rules.failed_match == "keep-card",
    "pile_face_up": lambda rules: rules.pile_cards == "face-up",
    "reshuffles": lambda rules: rules.empty_stock != "ends",
    "reshuffles_again": lambda rules: rules.empty_stock == "always",
    "flip_instead": lambda rules: rules.flip_instead == "yes",
    "call_instead_of_drawing": lambda rules: rules.call == "instead-of-drawing",
    "call_after_turn": lambda rules: rules.call == "after-turn",
    "closer_locked": lambda rules: rules.closer_locked == "yes",
    "closer_wins_ties": lambda rules: rules.closer_wins_ties == "yes",
}

RULEBOOK = record_type(
    players=np.int64,
    **dict.fromkeys(_NUMBERS, np.int64),
    **dict.fromkeys(_FLAGS, np.bool_),
    # By kind of card.
    value=(np.int32, KINDS),  # 0 for DOWN
    strokes=(np.int8, KINDS),  # the same values, as bytes
    cancels=(np.uint8, KINDS),  # whether matched cards of a kind score 0; never for DOWN
    earns_a_bonus=(np.uint8, KINDS),  # whether its matched columns count toward a set; true of all that cancel
    rank=(np.uint8, KINDS),
    power=(np.uint8, KINDS),
    pack=(np.int32, KINDS),  # how many are in one pack
    # A line is two or three slots that cancel together, so its first, second and last cover it. Columns come first.
    line_count=np.int64,
    first_of_line=(np.uint8, LAYOUT_SIZE),
    second_of_line=(np.uint8, LAYOUT_SIZE),
    last_of_line=(np.uint8, LAYOUT_SIZE),
    slots_of_lines=(np.uint16, 1 << MAX_LINES),  # maps a bit mask of lines to a bit mask of their slots
    bonus_for=(np.int64, MAX_COLUMNS + 1),  # the lowest that so many matched columns of one rank score, squares aside
    # The deck.
    packs=np.int64,
    deck_size=np.int64,
    deck=(np.uint8, MAX_CARDS),
)


def rulebook(rules: Rules, players: int) -> Record:
    return copy_of(_rulebook(rules, players))


@functools.lru_cache(maxsize=64)
def _rulebook(rules: Rules, players: int) -> Record:
    book, form, packs = new_record(RULEBOOK), rules.form, rules.packs_for(players)
    kinds = len(rules.deck.names)
    # The deck is in rank order, so that one random number draws a similar card in arms whose decks differ a little.
    deck = np.repeat(np.arange(kinds), np.array(rules.pack) * packs)
    book["players"], book["packs"], book["deck_size"] = players, packs, len(deck)
    for name, read in {**_NUMBERS, **_FLAGS}.items():
        book[name] = read(rules)
    by_kind = {
        "value": rules.card_values,
        "strokes": rules.card_values,
        "cancels": [rules.cancels(card) for card in range(kinds)],
        "earns_a_bonus": [rules.earns_a_bonus(card) for card in range(kinds)],
        "pack": rules.pack,
        "rank": rules.deck.ranks,
        "power": [POWERS.index(power) for power in rules.card_powers],
    }
    for name, entries in by_kind.items():
        book[name][:kinds] = entries
    book["rank"][DOWN] = DOWN
    book["deck"][: len(deck)] = deck
    book["bonus_for"] = _bonuses_by_columns(rules)
    write_lines(book, cancelling_lines(form, rules.pairs == "lines"))
    return book


def _bonuses_by_columns(rules: Rules) -> list[int]:
    sets = {COLUMNS_IN_A_SET[key]: bonus for key, bonus in rules.set_bonuses.items() if key != "square"}
    lowest = [0]
    for columns in range(1, MAX_COLUMNS + 1):
        lowest.append(min([lowest[-1], *(lowest[-size] + bonus for size, bonus in sets.items() if size <= columns)]))
    return lowest


def write_lines(book: Record, lines: list[list[int]]) -> None:
    book["line_count"] = len(lines)
    book["slots_of_lines"] = 0
    for number, slots in enumerate(lines):
        book["first_of_line"][number], book["second_of_line"][number] = slots[:2]
        book["last_of_line"][number] = slots[-1]
        book["slots_of_lines"][np.arange(1 << MAX_LINES) >> number & 1 == 1] |= sum(1 << slot for slot in slots)


def closer_has_a_stake(book: Record) -> bool:
    """Whether going out in an open form can bring a penalty or a bonus."""
    return bool(book["closer_has_a_stake"])


def cancelling_lines(form: Form, every_line: bool) -> list[list[int]]:
    """The slots of each column, then those of each row and diagonal if they cancel too."""
    grid = np.arange(form.slots).reshape(form.rows, form.columns)
    others = [*grid, grid.diagonal(), np.fliplr(grid).diagonal()] if every_line else []
    return [line.tolist() for line in (*grid.T, *others)]


def _number_or(setting: int | str, otherwise: int) -> int:
    return setting if isinstance(setting, int) else otherwise
