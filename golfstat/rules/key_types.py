"""A named setting and what it accepts: a rule, or a strategy's parameter."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from golfstat.common.errors import InputError
from golfstat.common.text import fold, listed, number, plain, quoted, signed, spelled, suggestion

Value = str | int | float

ANY = "*"

_NOTHING = ("off", "none", "no", "false", "never")


@dataclass(frozen=True)
class Key:
    name: str
    meaning: str
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    fractions: bool = False
    is_path: bool = False
    zero_is_off: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)
    games: Collection[str] | None = None  # the games that it applies to, or None for all
    # How a reader would name each value. A template under ANY serves the rest: see `phrase`.
    phrases: Mapping[Value, str] = field(default_factory=dict)
    noun: str = ""  # for a strategy's parameter: what its number is
    caveat: str = ""  # for one that is easily mistaken: what it does not change

    def applies_to(self, game: str) -> bool:
        return self.games is None or game in self.games

    @property
    def choices(self) -> str:
        numbers = [f"{self.span[0]:,} to {self.span[1]:,}"] if self.span else []
        return listed([*self.words, *numbers, *(["a file"] if self.is_path else [])], "or")

    def phrase(self, value: Value, **names: str) -> str:
        """This setting in a reader's words, such as `two jokers` or `opening one column`.

        A template may use the value as `{n}`, a small one spelled out as `{count}`, and `{s}` for a plural.
        """
        template = self.phrases.get(value) or self.phrases.get(ANY) or f"{self.name}={{n}}"
        digits = value if isinstance(value, str) else signed(value)
        count = spelled(value) if isinstance(value, int) else digits
        return template.format(n=digits, count=count, s="" if value in (1, -1) else "s", **names)

    def read(self, typed: object) -> Value:
        """The value that `typed` spells, or a refusal that says what is allowed."""
        word = self.word(str(typed))
        if word is not None:
            return word
        if self.is_path:
            return str(typed)
        if self.zero_is_off and fold(str(typed)) in _NOTHING:
            return 0
        value = self._number(plain(str(typed)).strip())
        if value is None or self.span is None:
            hint = suggestion(str(typed), self.words, self.aliases)
            raise InputError(f"{self.name} cannot be {quoted(typed)}.{hint} It takes {self.choices}.")
        if not self.span[0] <= value <= self.span[1]:
            raise InputError(f"{self.name} cannot be {quoted(typed)}. It takes {self.choices}.")
        if value == int(value):
            return int(value)
        if not self.fractions:
            raise InputError(f"{self.name} must be a whole number, not {quoted(typed)}.")
        return float(value)

    def _number(self, typed: str) -> Decimal | None:
        if not self.fractions and re.fullmatch(r"[1-9]\d?\.000", typed):
            raise InputError(f"{self.name}={typed} could mean {typed[:-4]} or {typed[:-4]}000. Leave out the point.")
        return number(re.sub("[,_]", "", typed) if re.fullmatch(r"\d{1,3}([,_]\d{3})+", typed) else typed)

    def word(self, typed: str) -> str | None:
        """Which of this key's words `typed` spells, if any. Every way of saying no means the same."""
        spelling = fold(typed)
        if spelling in _NOTHING:
            return next((word for word in self.words if word in _NOTHING), None)
        return spelling if spelling in self.words else self.aliases.get(spelling)
