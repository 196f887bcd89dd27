"""`Tip`: one piece of advice, with its parameters, its words and its picture under some rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from golfstat.common.text import signed
from golfstat.rules.key_types import Key, Value
from golfstat.rules.model import Rules

Numbers = Mapping[str, Value]  # the parameters of the tips that are followed, and of no others


@dataclass(frozen=True)
class Picture:
    """An example of a tip. Cards are kinds, and slots count from 0."""

    showing: Mapping[int, int]  # by slot. The rest of the layout is face down
    held: int | None = None
    slot: int | None = None  # where the held card goes
    is_next_players: bool = False  # the layout is the next player's, who must not get the held card


def face_down_value(rules: Rules) -> int:
    """What the tips count an unseen card as: the deck's mean, to the nearest stroke."""
    return round(sum(rules.pack_values) / sum(rules.pack))


def spread_over(values: Sequence[Value], most: int = 6) -> Sequence[Value]:
    return values[:: 1 + max(len(values) - 1, 0) // most]


class Tip:
    heading: ClassVar[str]  # a template for `Form.say`
    keys: ClassVar[tuple[Key, ...]]  # its parameters. The tip is followed unless the first is off
    when_dropped: ClassVar[str] = ""  # what to do without it, where a reader could not guess. A template too
    names_lone_cards: ClassVar[bool] = False
    usual: ClassVar[Mapping[str, float]] = {}  # where a search starts, in multiples of an unseen card's value

    def __init__(self, rules: Rules) -> None:
        self.rules, self.form = rules, rules.form
        self.cards = [card for card, count in enumerate(rules.pack) if count]
        self.values = sorted({rules.card_values[card] for card in self.cards})

    @property
    def applies(self) -> bool:
        """Whether these rules give it anything to decide."""
        return True

    @property
    def choices(self) -> Mapping[str, Sequence[Value]]:
        """For each parameter, the values that are worth trying, in order."""
        return {key.name: [word for word in key.words if word != "off"] for key in self.keys}

    @property
    def first_guess(self) -> Numbers:
        """The middle of each parameter's values, or for one of the `usual`, the nearest to that."""
        card, guess = face_down_value(self.rules), {name: each[len(each) // 2] for name, each in self.choices.items()}
        near = {name: share * card for name, share in self.usual.items() if name in guess}
        return guess | {name: min(self.choices[name], key=lambda each: abs(int(each) - near[name])) for name in near}

    @property
    def scans(self) -> list[list[Numbers]]:
        """Sets of values to try across the whole range of its parameters, one set after another."""
        return [[{name: value} for value in spread_over(values)] for name, values in self.choices.items()]

    def text(self, numbers: Numbers) -> str:
        raise NotImplementedError

    def picture(self, numbers: Numbers) -> Picture | None:
        return None

    def is_in(self, numbers: Numbers) -> bool:
        return self.keys[0].name in numbers

    def dropped_from(self, numbers: Numbers) -> Numbers:
        return {name: value for name, value in numbers.items() if all(name != key.name for key in self.keys)}

    @property
    def unseen(self) -> str:
        return "a card that you have not seen" if self.form.hidden else "a face-down card"

    def up_to(self, value: Value) -> str:
        """The cards that are worth this or less, in words."""
        return "any card" if int(value) >= self.values[-1] else f"a card worth {signed(int(value))} or less"

    def highest_card(self, limit: Value = 100) -> int:
        """The first kind of card that has the highest value up to a limit, or else the lowest kind."""
        within = max((value for value in self.values if value <= int(limit)), default=self.values[0])
        return next(card for card in self.cards if self.rules.card_values[card] == within)

    def first_column(self, card: int, height: int) -> dict[int, int]:
        return {row * self.form.columns: card for row in range(height)}
