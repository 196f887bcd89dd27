"""The decks, and cards by name. A card is the index of its kind in its deck."""

import re
from dataclasses import dataclass

from golfstat.common.errors import InputError
from golfstat.common.text import plain, quoted, suggestion

NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "*")
TWO = NAMES.index("2")
JOKER = NAMES.index("*")
RED_KING, BLACK_KING = "KH", "KS"

_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen",
)  # fmt: skip
_SPOKEN = {str(number): word for number, word in enumerate(_NUMBERS)} | {
    "A": "ace",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    BLACK_KING: "black king",
    RED_KING: "red king",
    "*": "joker",
}
ALL_NAMES = ("0", "1", "A", *map(str, range(2, 14)), "J", "Q", "K", BLACK_KING, RED_KING, "*")

_SPELLINGS = (
    {name.lower(): name for name in ALL_NAMES}
    | {word: name for name, word in _SPOKEN.items()}
    | {"t": "10", "jk": "*", "🃏": "*"}
    | {spelling: RED_KING for suit in "d♥♦♡♢" for spelling in (f"k{suit}", f"{suit}k")}
    | {spelling: BLACK_KING for suit in "c♠♣♤♧" for spelling in (f"k{suit}", f"{suit}k")}
)
_SUIT = re.compile("^[♠♥♦♣♤♡♢♧]|[♠♥♦♣♤♡♢♧shdc]$")


@dataclass(frozen=True)
class Deck:
    names: tuple[str, ...]
    counts: tuple[int, ...]  # in one pack, jokers aside
    values: tuple[int, ...]  # unless the rules say otherwise
    summary: str = "A, 2 to 10, J, Q, K, and * for a joker"

    @property
    def ranks(self) -> tuple[int, ...]:
        """The rank of each kind of card. Cards match if their ranks do, so kings of either colour share one."""
        return tuple(self.names.index(BLACK_KING if name == RED_KING else name) for name in self.names)

    def spoken(self, card: int, plural: bool = False) -> str:
        word = _SPOKEN[self.names[card]]
        return word + ("es" if word.endswith("x") else "s") if plural else word

    def kinds(self, name: str) -> list[int]:
        """The kinds of card that a name in a rules table stands for."""
        meant = (BLACK_KING, RED_KING) if name == "K" and RED_KING in self.names else (name,)
        if name in (BLACK_KING, RED_KING) and "K" in self.names:
            raise InputError(f"{name} names a suit, and suits do not count in this game. K stands for every king.")
        if not set(meant) <= set(self.names):
            raise InputError(f"{quoted(name)} is not a card in this game. Its cards are {self.summary}.")
        return list(map(self.names.index, meant))

    def read(self, typed: str) -> int:
        """The kind of card that a text names.

        `K`, `k`, `king`, `K♠` and `KD` are all a king, unless the deck tells their colours apart.
        """
        word = plain(typed).strip().lower()
        suitless = _SUIT.sub("", word, count=1)
        coloured_king = _SPELLINGS.get(word) in (BLACK_KING, RED_KING) and RED_KING in self.names
        drop_suit = suitless in _SPELLINGS and not coloured_king
        card, *others = self.kinds(read_name(suitless if drop_suit else typed, self.summary))
        if others:
            raise InputError("Red and black kings differ in this game. Type KH, KD, KS or KC.")
        return card


STANDARD = Deck(NAMES, counts=(4,) * 13 + (0,), values=(1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2))
PABLO = Deck(NAMES, STANDARD.counts, values=(*range(1, 11), 10, 10, 10, -5))
CAMBIO = Deck(
    (*NAMES[:12], BLACK_KING, "*", RED_KING),
    counts=(4,) * 12 + (2, 0, 2),
    values=(*range(1, 14), 0, -1),
    summary="A, 2 to 10, J, Q, KH, KD, KS, KC, and * for a joker",
)
CABO = Deck(tuple(map(str, range(14))), counts=(2,) + (4,) * 12 + (2,), values=tuple(range(14)), summary="0 to 13")


def read_name(typed: str, cards: str = "named one at a time, as A, 7 or K") -> str:
    """The name of a card in any deck."""
    word = re.sub(r"[\s_-]+", " ", plain(typed).strip().lower())
    for spelling in (word, word.removesuffix("s") if len(word) > 3 else word, word.removesuffix("es")):
        if spelling in _SPELLINGS:
            return _SPELLINGS[spelling]
    if _SUIT.sub("", word, count=1) in _SPELLINGS:
        raise InputError(f"{quoted(typed)} names a suit, and suits do not count here. Name the rank alone.")
    hint = suggestion(typed, _SPOKEN.values())
    raise InputError(f"{quoted(typed)} is not a card.{hint} Cards are {cards}.")
