"""What the text of a cell says: a score, a hole's number, a date, or nothing."""

import functools
import re
import unicodedata

from golfstat.common.text import plain, printable

RULES_LABEL = "Rules for golfstat:"  # at the foot of a blank sheet

cached = functools.lru_cache(maxsize=2**16)  # a sheet repeats the same few texts

# The words for a hole: in English, and then in other languages, less any that are also first names.
HOLE_WORD = (
    r"(?:holes?|rounds?|rnd|rd|hands?|deals?"
    r"|loch|runde|bahn|trou|manche|hoyo|buca|ronde|runda|hål|rodada|раунд|лунка)"
)
GAME_WORD = r"(?:game|match|spiel|partie|partida|partita|spel|jogo|игра|партия)"

_LONGEST_CELL = 2_000
_UNIT = r"(?:p|pts?|points?|strokes?|shots?|pkt|punkte?|puntos?|punti)\.?"
_SCORE = re.compile(rf"(?P<before>[+-]?) ?(?P<digits>[0-9]{{1,4}})(?:[.,]0{{1,2}})?(?P<after>-?) ?(?:[*✓]|{_UNIT})?")
_HOLE = re.compile(
    rf"(?:(?:score|points)[ _]?)?(?:(?:{HOLE_WORD}|h|r)\.?)?[ _-]?(?:#|no\.?)? ?(?P<number>[0-9]{{1,3}})"
    rf"(?:[.,]00?|st|nd|rd|th)?(?:\.? {HOLE_WORD})?(?:[ _]?(?:score|points|pts|strokes))?[.:)]?"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_GAME = re.compile(rf"(?:{GAME_WORD}|g|table|week|night|session)[ _#.-]*(?:no\.? ?)?[0-9]{{1,6}}(?:\W.*)?|{_WEEKDAY}")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY_OF_MONTH = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?P<day>\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}/\d{1,2}"
    rf"|(?:{_DAY_OF_MONTH}[ -]{_MONTH}|{_MONTH} {_DAY_OF_MONTH})(?:,?[ -]\d{{2,4}}(?![:\d]))?)(?:[ t,].*)?"
)
_UNREADABLE_SCORE = re.compile(
    r"=.*|#[A-Z/0]{3,}[!?]?|Err:\d+|[^\w#$£€]{0,3}\d{1,3}(?![\d:]|st|nd|rd|th|[a-f]+\d| ?%| ?[ap]m\b).*"
)


@cached
def cleaned(text: str) -> str:
    """A cell's text without spare spaces, or the apostrophe or `="…"` that keeps a spreadsheet from running it."""
    spaced = " ".join(
        unicodedata.normalize("NFC", text[:_LONGEST_CELL]).replace("\u200b", "").replace("\ufeff", "").split()
    )
    return printable(re.sub(r"""^'(?=[=+\-@−\d])|^="([^"]*)"$""", r"\1", spaced))


@cached
def strokes_in(text: str) -> int | None:
    """Read a score: `4`, `+4`, `4.0`; `-4`, `−4`, `4-` or `(4)`. A unit, or a star for going out, is ignored."""
    typed = plain(text).lower()
    bracketed = typed.startswith("(") and typed.endswith(")")
    match = _SCORE.fullmatch(typed[1:-1].strip() if bracketed else typed)
    if not match or (match["before"] and match["after"]) or (bracketed and match["before"] == "+"):
        return None
    return int(match["digits"]) * (-1 if bracketed or "-" in match.group("before", "after") else 1)


def is_a_number(text: str) -> bool:
    return strokes_in(text) is not None


@cached
def is_meant_as_a_score(text: str) -> bool:
    """Whether a cell is a score, or stands for one: `4,5`, `7+10`, `3 (out)`, a formula or an error such as `#N/A`."""
    return is_a_number(text) or (bool(_UNREADABLE_SCORE.fullmatch(plain(text))) and not is_a_date(text))


@cached
def hole_in(text: str) -> int | None:
    """Read a hole's number from `3`, `Hole 3`, `Round 3`, `R3`, `3rd` or `hole_3_score`."""
    match = _HOLE.fullmatch(plain(text).lower())
    return int(match["number"]) if match and not plain(text).startswith("-") else None


@cached
def is_a_date(text: str) -> bool:
    return bool(_DATE.fullmatch(plain(text).lower()))


@cached
def day_in(text: str) -> str:
    """A date without its time of day. Other text is returned as it is."""
    match = _DATE.fullmatch(plain(text).lower())
    return match["day"] if match else text


@cached
def names_a_game(text: str) -> bool:
    """Whether a cell is the title of a game, such as `Game 2` or a date."""
    return bool(_GAME.fullmatch(plain(text).lower())) or is_a_date(text)


@cached
def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds only a dash, which is how people write nothing."""
    return not plain(text).strip("-_: ")
