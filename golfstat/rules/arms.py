"""The arms of a comparison as typed: endings, games, files, and `key=value` with ranges and lists."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from golfstat.common.errors import InputError, option
from golfstat.common.text import assignments, fold, number, printable, quoted, suggestion, sweep
from golfstat.rules.files import read_rules_file
from golfstat.rules.keys import ENDING_ALIASES, KEYS
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, as_assignments, read_settings

MAX_ARMS = 32

GivenArm = str | Path | Rules

_FILLER = ("vs", "vs.", "versus", "ending", "endings")
_NAMED_BY_VALUE = (KEYS["ending"], KEYS["game"])


@dataclass(frozen=True)
class TypedArm:
    name: str
    settings: Settings  # laid over the command's own
    from_file: bool = False

    @property
    def argument(self) -> str:
        """This arm as an argument for a command line, so that no file is needed."""
        return ",".join(as_assignments(self.settings)) if self.from_file else self.name


def flattened(arms: Sequence[GivenArm | Sequence[GivenArm]]) -> list[GivenArm]:
    return [arm for given in arms for arm in ([given] if isinstance(given, GivenArm) else given)]


def read_arms(words: Sequence[GivenArm]) -> list[TypedArm]:
    texts = [_as_text(arm) if isinstance(arm, Rules) else str(arm) for arm in words]
    arms: list[TypedArm] = []
    for text in _rejoined(without_filler(texts)):
        arms += _read_arm(text)
        refuse_too_many(len(arms))
    return arms


def _as_text(rules: Rules) -> str:
    """A `Rules` value as typed settings: its game, and whatever departs from that game's defaults."""
    return ",".join(as_assignments(rules.settings))


def without_filler(words: Sequence[str]) -> list[str]:
    return [word for word in words if fold(word) not in _FILLER]


def refuse_too_many(arms: int) -> None:
    if arms > MAX_ARMS:
        raise InputError(f"A run holds at most {MAX_ARMS} arms, and this asks for {arms:,} or more.")


def swept(text: str, in_order: bool = False) -> list[str]:
    """`key=value,key=value` once for each value of its ranges and lists; itself if it has none.

    `in_order` sorts each list of numbers.
    """
    pairs = assignments(text, with_lists=True)
    values = [values_in(value, MAX_ARMS + 1, in_order) for _, value in pairs]
    if values == [[value] for _, value in pairs]:
        return [text]
    refuse_too_many(math.prod(map(len, values)))
    choices = [[f"{key}={each}" for each in listed] for (key, _), listed in zip(pairs, values, strict=True)]
    return [",".join(choice) for choice in itertools.product(*choices)]


def values_in(typed: str, most: int, in_order: bool = False) -> list[str]:
    """The values of `1`, `0..3` or `0..3,5,off`, once each. A range gives at most `most`."""
    parts = [part.strip() for part in typed.split(",") if part.strip()]
    if any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
        raise InputError(f"A comma parts the values of a list, so write {quoted(typed)} without one in a number.")
    values = list(dict.fromkeys(each for part in parts for each in sweep(part, most) or [part]))
    is_sorted = in_order and len(parts) > 1 and None not in map(number, values)
    return sorted(values, key=lambda each: number(each) or 0) if is_sorted else values or [typed]


def _rejoined(words: list[str]) -> list[str]:
    """The shell splits an unquoted `final round` in two."""
    joined: list[str] = []
    for word in words:
        if joined and _named(f"{joined[-1]} {word}"):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _named(text: str) -> Settings | None:
    return next(({key.name: word} for key in _NAMED_BY_VALUE if (word := key.word(text))), None)


def _read_arm(text: str) -> list[TypedArm]:
    if named := _named(text):
        return [TypedArm(printable(text), named)]
    if text.lower().endswith(".toml") or _is_file(text):
        return [TypedArm(printable(text), read_rules_file(Path(text)), from_file=True)]
    if "=" in text:
        return [TypedArm(printable(name), read_settings(assignments(name))) for name in swept(text)]
    names = [word for key in _NAMED_BY_VALUE for word in key.words] + [f"{name}=…" for name in KEYS]
    hint = suggestion(text, names, ENDING_ALIASES)
    if text.isdigit():
        hint = f" Table sizes go together, as in {option('players', '2,3,4')}."
    raise InputError(
        f"Unknown arm {quoted(text)}.{hint} An arm is an ending, a game, a rules file or key=value; not a strategy."
    )


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # such as a name too long for the file system
        return False
