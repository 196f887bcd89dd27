"""A named setting and what it accepts: a rule, or a strategy's parameter."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from golfstat.errors import InputError
from golfstat.rules.text import fold, listed, number, quoted, suggestion

Value = str | int | float

_NOTHING = ("off", "none", "no", "false", "never")


@dataclass(frozen=True)
class Key:
    name: str
    meaning: str
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    fractions: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def choices(self) -> str:
        numbers = [f"{self.span[0]:,} to {self.span[1]:,}"] if self.span else []
        return listed([*self.words, *numbers], "or")

    def read(self, typed: object) -> Value:
        """The value that `typed` spells, or a refusal that says what is allowed."""
        word = self.word(str(typed))
        if word is not None:
            return word
        value = number(typed)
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

    def word(self, typed: str) -> str | None:
        """Which of this key's words `typed` spells, if any. Every way of saying no means the same."""
        spelling = fold(typed)
        if spelling in _NOTHING:
            return next((word for word in self.words if word in _NOTHING), None)
        return spelling if spelling in self.words else self.aliases.get(spelling)
