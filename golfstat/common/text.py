"""Names and numbers as people type them, and lists as people say them."""

import difflib
import functools
import os
import re
import shlex
import subprocess
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from golfstat.common.errors import InputError, option

WIDTH = 80  # of a terminal
FORMULA_START = r"^(\s*[=+\-@])"  # how a cell begins that a spreadsheet would run

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f")
)
_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})(e[+-]?\d{1,2})?", re.ASCII)
_RANGE = re.compile(r"(.+?)\s*\.{2,3}\s*(.+?)(?:\s*(?::|\.{2,3}|by|step)\s*(.*))?")
_JOINERS = "\u200c\u200d"  # zero-width joiners, which some scripts and emoji need
_LONGEST_QUOTE = 60
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def plain(text: str) -> str:
    """Undo what word processors do to dashes, quotes and spaces."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


@functools.lru_cache(maxsize=1024)  # reading one set of rules folds every key's name for each key
def fold(text: str) -> str:
    """One spelling for `Final Round`, `final_round` and `final-round`."""
    return re.sub(r"[\s_-]+", "-", plain(text).strip().strip("\"'").strip().lower())


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or break an encoder."""
    return "".join(char if char.isprintable() or char in _JOINERS else "?" for char in text)


def quoted(typed: object) -> str:
    """What the user typed, short enough for a message."""
    text = str(typed)
    return f"'{printable(text[:_LONGEST_QUOTE])}{'…' if len(text) > _LONGEST_QUOTE else ''}'"


def listed(items: Iterable[object], last: str = "and", most: int | None = None) -> str:
    """Items as people say them: `2, 3 and 4`. A list longer than `most` is cut there, and ends in `more`."""
    words = list(map(str, items))
    *head, tail = words if most is None or len(words) <= most else [*words[:most], "more"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 hole`, `9,000 holes`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spelled(count: int) -> str:
    """A small count as a word, `no` to `twelve`, and any other number in digits."""
    return _COUNTS[count] if 0 <= count < len(_COUNTS) else signed(count)


def roughly(amount: float) -> str:
    """A number to two significant digits, such as `21,000`."""
    return f"{float(f'{amount:.2g}'):,.0f}"


def suggestion(typed: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """` Did you mean 'x'?` for the nearest name, or nothing if none is near."""
    by_fold = {fold(name): name for name in names} | dict(aliases or {})
    word = fold(typed[:_LONGEST_QUOTE])
    near = difflib.get_close_matches(word, by_fold, n=1, cutoff=0.6)
    near = near or [name for name in by_fold if word and name.startswith(word)]
    return f" Did you mean '{by_fold[near[0]]}'?" if near else ""


def pick(typed: str, names: Iterable[str], what: str, aliases: Mapping[str, str] | None = None) -> str:
    """The name that `typed` spells, or a refusal that offers the nearest."""
    choices = list(names)
    spellings = {fold(name): name for name in choices} | dict(aliases or {})
    if fold(typed) in spellings:
        return spellings[fold(typed)]
    hint = suggestion(typed, choices, aliases)
    raise InputError(f"Unknown {what} {quoted(typed)}.{hint} Choose from {listed(choices, 'or')}.")


def number(typed: object) -> Decimal | None:
    """The number that `typed` spells, if it is one."""
    text = plain(str(typed)).strip().strip("\"'").strip().lower()
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def whole_number(typed: object) -> int | None:
    value = number(typed)
    return int(value) if value is not None and value == int(value) else None


def sweep(typed: str, most: int) -> list[str]:
    """Up to `most` values of `-5..0`, or none if it is no range.

    `0..10:2` steps by 2, and `0.2..0.6` by its last decimal place.
    """
    match = _RANGE.fullmatch(plain(typed[: 2 * _LONGEST_QUOTE]).strip())
    if not match:
        return []
    first, last = number(match[1]), number(match[2])
    if first is None or last is None:
        raise InputError(f"Cannot read the range {quoted(typed)}: give two numbers, as in -5..0.")
    step = Decimal(1).scaleb(min(int(first.as_tuple().exponent), int(last.as_tuple().exponent), 0))
    step = step if match[3] is None else abs(number(match[3]) or Decimal(0))
    if not step:
        raise InputError(f"Cannot read the step in {quoted(typed)}: give a number other than 0, as in 0..10:2.")
    count = min(int(abs(last - first) / step) + 1, most)
    return [f"{first + step.copy_sign(last - first) * index:f}" for index in range(count)]


def assignments(text: str, with_lists: bool = False) -> list[tuple[str, str]]:
    """The pairs of `key=value,key=value`. With lists, a value may have commas of its own, as in `key=1,2,5`."""
    pairs = []
    for part in filter(str.strip, re.split(",(?=[^,]*=)" if with_lists else ",", text)):
        key, equals, value = part.partition("=")
        if not (equals and key.strip() and value.strip()):
            raise InputError(f"Cannot read {quoted(part.strip())} in {quoted(text)}: write it as key=value.")
        pairs.append((key.strip(), value.strip()))
    if not pairs:
        raise InputError(f"Cannot read {quoted(text)}: write it as key=value.")
    return pairs


def command_line(arguments: Sequence[str | Path]) -> str:
    """A command as text, quoted for this system's shell. A path is written so that it cannot pass for an option."""
    words = ["golfstat"]
    words += [f".{os.sep}{word}" if isinstance(word, Path) and str(word)[0] == "-" else str(word) for word in arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def signed(number: float) -> str:
    """A number as text, with a true minus sign."""
    return str(number).replace("-", "−")


def strokes_added(strokes: int) -> str:
    return f"{'adds' if strokes > 0 else 'takes off'} {counted(abs(strokes), 'stroke')}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def read_count(typed: int | str, least: int, most: int, name: str) -> int:
    """A whole number from `least` to `most`. Anything else is refused, as the option `name`."""
    value = whole_number(typed)
    if value is None:
        raise InputError(f"{option(name)} must be a whole number, not {quoted(typed)}.")
    if not least <= value <= most:
        raise InputError(f"{option(name)} must be between {least:,} and {most:,}, not {value:,}.")
    return value
