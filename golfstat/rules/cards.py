"""The decks, and cards by name. A card is the index of its kind in its deck."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from golfstat.common.errors import InputError
from golfstat.common.text import listed, plain, quoted, signed, spelled, suggestion

NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "*")
TWO = NAMES.index("2")
JOKER = NAMES.index("*")
RED_KING, BLACK_KING = "KH", "KS"

MAX_KINDS = 15
REMOVED = 255  # in place of a kind of card, for a slot whose column has left the layout
MAX_NUMBER = 100  # on a numbered card, with either sign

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
    | {"t": "10", "jk": "*", "🃏": "*", "hole in one": "-5"}
    | {spelling: RED_KING for suit in "d♥♦♡♢" for spelling in (f"k{suit}", f"{suit}k")}
    | {spelling: BLACK_KING for suit in "c♠♣♤♧" for spelling in (f"k{suit}", f"{suit}k")}
)
_SUIT = re.compile("^[♠♥♦♣♤♡♢♧]|[♠♥♦♣♤♡♢♧shdc]$")
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,3}", re.ASCII)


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

    @property
    def is_numbered(self) -> bool:
        """Whether its cards are named by their numbers, so that it has no court cards and no jokers."""
        return "*" not in self.names

    @property
    def contents(self) -> str:
        """A numbered pack in words, such as `two 0s, two 13s and four each of 1 to 12`."""
        by_count: dict[int, list[int]] = {}
        for number, count in zip(self.values, self.counts, strict=True):
            by_count.setdefault(count, []).append(number)
        few, many = [], []
        for count, numbers in by_count.items():
            if len(numbers) > 2:
                many.append(f"{spelled(count)} each of {_spans(numbers)}")
            elif spelled(count).isdigit():
                few += [f"{count} cards of {signed(number)}" for number in numbers]
            else:
                few += [f"{spelled(count)} {signed(number)}{'s' if count > 1 else ''}" for number in numbers]
        return listed([*few, *many])

    def spoken(self, card: int, plural: bool = False) -> str:
        name = self.names[card]
        size = name.removeprefix("-")
        word = ("" if size == name else "minus ") + _SPOKEN.get(size, size)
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


def _spans(numbers: list[int]) -> str:
    """Rising numbers in words, with unbroken ones joined: `−5 and 0 to 12`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    joined = ([f"{signed(run[0])} to {signed(run[-1])}"] if len(run) > 2 else map(signed, run) for run in runs)
    return listed(part for parts in joined for part in parts)


def numbered_deck(counts: Mapping[int, int]) -> Deck:
    """A deck whose cards are named by what they score. `counts` gives how many of each a pack holds."""
    numbers = sorted(counts)
    return Deck(tuple(map(str, numbers)), tuple(counts[each] for each in numbers), tuple(numbers), _spans(numbers))


STANDARD = Deck(NAMES, counts=(4,) * 13 + (0,), values=(1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2))
PABLO = Deck(NAMES, STANDARD.counts, values=(*range(1, 11), 10, 10, 10, -5))
CAMBIO = Deck(
    (*NAMES[:12], BLACK_KING, "*", RED_KING),
    counts=(4,) * 12 + (2, 0, 2),
    values=(*range(1, 14), 0, -1),
    summary="A, 2 to 10, J, Q, KH, KD, KS, KC, and * for a joker",
)
CABO = numbered_deck(dict.fromkeys(range(14), 4) | {0: 2, 13: 2})

# The decks that the key `cards` can name.
DECKS = {
    "standard": STANDARD,
    "play-nine": numbered_deck(dict.fromkeys(range(13), 8) | {-5: 4}),
    "skyjo": numbered_deck(dict.fromkeys(range(-2, 13), 10) | {-2: 5, 0: 15}),
}


def rank_order(name: str) -> tuple[int, int]:
    """A key that sorts the names of any deck's cards from the lowest rank to the highest."""
    if name in ALL_NAMES:
        return 0, ALL_NAMES.index(name)
    return (-1 if name.startswith("-") else 1), int(name)


def read_name(typed: str, cards: str = "named one at a time, as A, 7 or K") -> str:
    """The name of a card in any deck."""
    text = plain(typed).strip().lower()
    if _WHOLE_NUMBER.fullmatch(text):
        return str(int(text))
    word = re.sub(r"[\s_-]+", " ", text)
    for spelling in (word, word.removesuffix("s") if len(word) > 3 else word, word.removesuffix("es")):
        if spelling in _SPELLINGS:
            return _SPELLINGS[spelling]
    if _SUIT.sub("", word, count=1) in _SPELLINGS:
        raise InputError(f"{quoted(typed)} names a suit, and suits do not count here. Name the rank alone.")
    hint = suggestion(typed, _SPOKEN.values())
    raise InputError(f"{quoted(typed)} is not a card.{hint} Cards are {cards}.")
