"""The kinds of card. Suits never matter in the open forms, so a card is the index of its name."""

import re

from golfstat.errors import InputError
from golfstat.rules.text import plain, quoted, suggestion

NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "*")
USUAL_VALUES = (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2)
TWO = NAMES.index("2")
JOKER = NAMES.index("*")
SUITS = 4

_SPOKEN = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king", "joker",
)  # fmt: skip
_SPELLINGS = (
    {name.lower(): card for card, name in enumerate(NAMES)}
    | {name: card for card, name in enumerate(_SPOKEN)}
    | {"t": NAMES.index("10"), "jk": JOKER, "🃏": JOKER}
)
_SUIT = re.compile("^[♠♥♦♣♤♡♢♧]|[♠♥♦♣♤♡♢♧shdc]$")


def read_card(typed: str) -> int:
    """`K`, `k`, `king`, `K♠` and `KD` are all a king."""
    word = plain(typed).strip().lower()
    suitless = _SUIT.sub("", word, count=1)
    return read_rank(suitless if word not in _SPELLINGS and suitless in _SPELLINGS else typed)


def read_rank(typed: str) -> int:
    word = plain(typed).strip().lower()
    for spelling in (word, word.removesuffix("s") if len(word) > 3 else word, word.removesuffix("es")):
        if spelling in _SPELLINGS:
            return _SPELLINGS[spelling]
    if _SUIT.sub("", word, count=1) in _SPELLINGS:
        raise InputError(f"{quoted(typed)} names a suit, and suits do not count here. Name the rank alone.")
    hint = suggestion(typed, _SPOKEN)
    raise InputError(f"{quoted(typed)} is not a card.{hint} Cards are A, 2 to 10, J, Q, K, and * for a joker.")


def spoken(card: int, plural: bool = False) -> str:
    name = _SPOKEN[card]
    return name + ("es" if name.endswith("x") else "s") if plural else name
