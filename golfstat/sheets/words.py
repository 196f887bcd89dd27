"""What the text of a cell means: a score, a hole, a sum, or an aside."""

import functools
import re
import unicodedata
from typing import Literal

from golfstat.common.text import plain, printable

Sum = Literal["out", "in", "subtotal", "total"]

RULES_LABEL = "Rules for golfstat:"  # at the foot of a blank sheet

_remembered = functools.lru_cache(maxsize=2**15)  # a page is tried many ways round

_LONGEST_CELL = 2_000
_SCORE = re.compile(r"(?P<before>[+-]?) ?(?P<digits>\d{1,4})(?:[.,]0{1,2})?(?P<after>-?) ?[*✓]?", re.ASCII)
_HOLE_WORD = r"(?:holes?|rounds?|rnd|rd|hands?|deals?|h|r)"
_HOLE = re.compile(
    rf"(?P<word>{_HOLE_WORD}\.?)?[ _-]?(?:#|no\.?)? ?(?P<number>\d{{1,3}})(?:[.,]00?|st|nd|rd|th)?"
    rf"(?P<word_after> {_HOLE_WORD})?[.:)]?",
    re.ASCII,
)
_SUMS: dict[Sum, re.Pattern[str]] = {
    "out": re.compile(r"(total )?(out|front|(front|first) ?(9|nine|half))( total)?"),
    "in": re.compile(r"(total )?(in|back|(back|second) ?(9|nine|half))( total)?"),
    "subtotal": re.compile(r"sub ?totals?|so far|running( totals?)?"),
    "total": re.compile(r"((grand|final|game) )?(totals?|tot|ttl|sum|scores?)( (score|strokes|points|9|18))?|σ"),
}
_CORNER = re.compile(rf"(({_HOLE_WORD}|players?|names?|no|nr|number|who) ?)*")
_ASIDE = re.compile(
    r"notes?|comments?|remarks?|game( no| number| \d+)?|date|day|week|time|par|dealer|dealt by|winners?|won by|wins"
    r"|rank(ing)?|place|pos(ition)?|average|avg|mean|closer|knocker|went out|out first|handicap|hcp"
    r"|diff(erence)?|gap|lead|margin|low(est)?|high(est)?|jokers|turns|pot|cards left|who .+"
    r"|.+ (total|running|cumulative|so far)"
)


def cleaned(text: str) -> str:
    """A cell's text without spare spaces, or the apostrophe or `="…"` that keeps a spreadsheet from running it."""
    spaced = " ".join(
        unicodedata.normalize("NFC", text[:_LONGEST_CELL]).replace("\u200b", "").replace("\ufeff", "").split()
    )
    return printable(re.sub(r"""^'(?=[=+\-@−\d])|^="([^"]*)"$""", r"\1", spaced))


@_remembered
def strokes_in(text: str) -> int | None:
    """Read a score: `4`, `+4`, `4.0`; `-4`, `−4`, `4-` or `(4)`. A star, as for who went out, is ignored."""
    typed = plain(text)
    bracketed = typed.startswith("(") and typed.endswith(")")
    match = _SCORE.fullmatch(typed[1:-1].strip() if bracketed else typed)
    if not match or (match["before"] and match["after"]) or (bracketed and match["before"] == "+"):
        return None
    return int(match["digits"]) * (-1 if bracketed or "-" in match.group("before", "after") else 1)


@_remembered
def hole_in(text: str) -> int | None:
    """Read a hole's number from `3`, `Hole 3`, `Round 3`, `R3` or `3rd`."""
    match = _HOLE.fullmatch(plain(text).lower())
    return int(match["number"]) if match and not plain(text).startswith("-") else None


@_remembered
def sum_in(text: str) -> Sum | None:
    words = _words(text)
    return next((kind for kind, pattern in _SUMS.items() if pattern.fullmatch(words)), None)


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds only a dash, which is how people write nothing."""
    return not plain(text).strip("-_: ")


def is_corner(text: str) -> bool:
    """Whether a cell reads as the corner where names and holes meet: nothing, `Hole`, `Player`, `Hole / Player`."""
    return bool(_CORNER.fullmatch(_words(text)))


def is_aside(text: str) -> bool:
    """The heading of something that is no score, such as `Dealer` or `Notes`."""
    return bool(_ASIDE.fullmatch(_words(text)))


@_remembered
def is_a_name(text: str) -> bool:
    is_number = strokes_in(text) is not None or (hole_in(text) is not None and len(text) > len("R2"))
    return not (is_blank(text) or is_number or sum_in(text) or is_aside(text))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)$", "", plain(text).lower())))
