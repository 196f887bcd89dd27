"""Reading a layout as people type it: `K 5 7 / K 3 9`, `k,5,7/k,3,9`, with suits, or on two lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from golfstat.common.errors import InputError, option
from golfstat.common.text import counted, listed, plain, quoted
from golfstat.rules.cards import REMOVED, Deck
from golfstat.rules.games import FORMS
from golfstat.rules.model import Rules

FACE_DOWN, GAP = "?", "x"

Cards = str | int | Sequence[Any] | None

_LONGEST = 2_000
_ROW_BREAK = re.compile(r"\\n|[/|;\\\r\n]")
_SHORT_CARD = r"(?:10|[2-9atjqk*?])[♠♥♦♣shdc]?"
_GAPS = (GAP, "X", "-", "_", ".", "·")  # the ways to type a removed card


def as_text(cards: Cards) -> str:
    """Cards as they would be typed. A program may give a number, a list of cards, or a list of rows."""
    if not isinstance(cards, list | tuple):
        return FACE_DOWN if cards is None else str(cards)
    return (" / " if any(isinstance(each, list | tuple) for each in cards) else " ").join(map(as_text, cards))


def read_cards(typed: str, deck: Deck, with_gaps: bool = False) -> list[int | None]:
    """The cards that a text names. None stands for a face-down card, and `with_gaps` allows REMOVED ones."""
    if len(typed) > _LONGEST:
        raise InputError(f"{quoted(typed)} is too long to be a list of cards.")
    typed = re.sub(r"(?i)\b(red|black)\s+", r"\1_", typed)
    typed = re.sub(r"\[\d\d?\]", FACE_DOWN, typed)  # as `golfstat play` draws a face-down card
    has_signs = min(deck.values) < 0 and deck.is_numbered
    words = re.findall(r"[^\s,\[\]()'\"]+", re.sub(r"\s+(?=[♠♥♦♣](?:\s|$))", "", plain(typed)))
    if not has_signs:  # so a hyphen parts two cards
        if signed := next((word for word in words if re.match(r"-\d", word)), None):
            raise InputError(f"{quoted(signed)} is not a card. Type the card itself, not what it scores.")
        words = [part for word in words for part in ([word] if with_gaps and word == "-" else word.split("-")) if part]
    if len(words) == 1 and "A" in deck.names and re.fullmatch(f"({_SHORT_CARD}){{3,}}", words[0], re.IGNORECASE):
        words = re.findall(_SHORT_CARD, words[0], re.IGNORECASE)  # K57
    special = {FACE_DOWN: None} | dict.fromkeys(_GAPS if with_gaps else (), REMOVED)
    return [special[word] if word in special else deck.read(word) for word in words]


class Position(NamedTuple):
    """A position as somebody typed it. A card that they have not seen is None."""

    layouts: list[list[int | None]]  # from the player who is to move
    pile: list[int]  # top card last
    drawn: int | None
    turn: int = 0  # with hidden cards: the turns that each has had
    knocked: int = 0  # and which opponent has knocked, counting from 1


def read_layout(typed: str, rules: Rules) -> list[int | None]:
    """The cards in reading order. Rows need not be marked, but if they are they must fit the game."""
    if len(typed) > _LONGEST:
        raise InputError(f"{quoted(typed)} is too long to be a layout.")
    lines = _ROW_BREAK.split(plain(typed))
    rows = [cards for line in lines if (cards := read_cards(line, rules.deck, rules.removes_columns))]
    cards, form = [card for row in rows for card in row], rules.form
    if rules.shedding != "none":  # a hand can be any size
        if not 0 < len(cards) <= rules.most_cards:
            raise InputError(
                f"{quoted(typed)} has {counted(len(cards), 'card')}, and a hand holds 1 to {rules.most_cards}."
            )
        return cards
    if len(cards) != form.slots:
        hint = "".join(
            f" For {other.title}, add {option('game', name)}."
            for name, other in FORMS.items()
            if other.slots == len(cards) and other.is_named_for_its_size and not rules.deck.is_numbered
        )
        hint += (
            " Type x for each card of a removed column." if rules.removes_columns and len(cards) < form.slots else ""
        )
        raise InputError(
            f"{quoted(typed)} has {counted(len(cards), 'card')}, and {form.title} needs {form.slots}.{hint}"
        )
    if len(rows) > 1 and any(len(row) != form.columns for row in rows):
        raise InputError(
            f"{quoted(typed)} has rows of {listed(map(len, rows))} cards, "
            f"and {form.title} has {form.rows} rows of {form.columns}."
        )
    for number in range(form.columns):
        if 0 < cards[number :: form.columns].count(REMOVED) < form.rows:
            raise InputError(f"Only a part of column {number + 1} is removed in {quoted(typed)}. A column goes whole.")
    return cards


def refuse_impossible(cards: Iterable[int | None], rules: Rules, players: int) -> None:
    """Refuse cards in which a rank shows more often than the deck holds it."""
    packs = rules.packs_for(players)
    for card, count in Counter(card for card in cards if card is not None and card != REMOVED).items():
        if rules.deck.names[card] == "*" and not rules.jokers:
            raise InputError(f"These rules have no jokers. Add {option('rule', 'jokers=2')} to play with them.")
        if count > packs * rules.pack[card]:
            raise InputError(
                f"That is {count} {rules.deck.spoken(card, plural=True)}, and there are only "
                f"{packs * rules.pack[card]} "
                f"in {counted(packs, 'pack')}. Set {option('rule', 'packs')} if you play with more."
            )
