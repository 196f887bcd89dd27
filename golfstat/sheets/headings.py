"""What a heading says of the cells under it, or a label of the cells beside it."""

import re
from enum import StrEnum
from typing import Literal

from golfstat.common.text import plain
from golfstat.sheets.words import GAME_WORD, HOLE_WORD, cached, hole_in, is_a_number, is_blank, names_a_game

Sum = Literal["out", "in", "subtotal", "total"]


class Role(StrEnum):
    GAME = "game"
    DATE = "date"  # or a table, a week or the like, which several games may share
    HOLE = "hole"
    PLAYER = "player"
    SCORE = "score"
    SUM = "sum"
    ADJUSTMENT = "adjustment"
    OTHER = "other"


_ID = r"( (id|no|nr|num|number|index|idx))?"
_PLAYER = r"players?|names?|who|golfer|person|user|spieler|joueur|nom|jugador|nombre|nome|speler|naam|игрок|имя"
_SCORE = r"scores?|points|pts|strokes|punkte|puntos|punti|очки"
_TOTAL = r"totals?|tot|ttl|sum|σ|summe|gesamt|totale|totaal|somme|suma|summa|итого|всего|gross|nett?|netto"
_SUMS: dict[Sum, str] = {
    "out": r"(total )?(out|front|(front|first) ?(9|nine|half))( total)?",
    "in": r"(total )?(in|back|(back|second) ?(9|nine|half))( total)?",
    "subtotal": rf"sub ?totals?|so far|(running|cumulative|cum)( ({_TOTAL}|{_SCORE}))?",
    "total": rf"((grand|final|game|net|gross) )?({_TOTAL})( ({_SCORE}|9|18))?|(final|game) ({_SCORE})",
}
_HANDICAP = r"handicap|hcp|hcap|vorgabe|head start"
_REDUCTION = rf"{_HANDICAP}|bonus|bonuses"
# These headings could also be a player's name, so their numbers decide. The first are the likeliest to be.
_PERSON = r"opponent|partner|team|dealer|closer|knocker|winner|won|day|min|max"
_NAME_LIKE = r"best|worst|low|high|mean|par|place|rank|week|net|tot|summ?a"
_MEASURE = (  # nobody is called these
    rf"(best|worst|low(est)?|high(est)?|min|max|mean|average|avg) ({_SCORE})|(games|holes|rounds) won|.+ (played|left)"
    r"|(.+ )?(minutes|mins|duration)( .+)?|who .+|(.+ )?(id|uuid|rating)"
    r"|(?!the ).+ (count|wins|losses|rank|place|position)"
    r"|(number|no|num) of .+|(dealt|won) by|went out|out first"
)

_ROLES = {
    Role.GAME: rf"{GAME_WORD}{_ID}",
    Role.DATE: (
        r"((start|end|game|match) )?(date|time|date ?time)( played)?|day|timestamp|when"
        rf"|(played|started|created)( at| on)?|datum|fecha|дата|(table|week|night|session|season|event){_ID}"
    ),
    Role.HOLE: rf"{HOLE_WORD}{_ID}",
    Role.PLAYER: rf"({_PLAYER})( name)?{_ID}|(first|last|full|user|display|nick|sur) ?name",
    Role.SCORE: rf"({HOLE_WORD} )?({_SCORE})",
    Role.SUM: "|".join(_SUMS.values()),
    Role.ADJUSTMENT: rf"({_REDUCTION}|penalty|penalties|strafe|adjustments?|adj|correction)( ({_SCORE}))?",
    Role.OTHER: (
        rf"{_PERSON}|{_NAME_LIKE}|{_MEASURE}|notes?|comments?|remarks?|winners|wins|losses|games|ranking|pos(ition)?"
        r"|average|avg|median|diff(erence)?|margin|lead|gap|pot|lowest|highest|seat|year|city|town|country|club|age"
        r"|jokers|turns|flips|cards|count|row|index|temp(erature)?|stock|deck|drinks|beers|hours|stakes?"
    ),
}
_CORNER = rf"(({HOLE_WORD}|{_PLAYER}|no|nr|number) ?)*"


@cached
def role_of(text: str) -> Role | None:
    """The role that a heading names, or None if it could be anything."""
    words = _words(text)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


@cached
def owner_and_role(text: str) -> tuple[str, Role | None]:
    """Split a heading such as `Ann total` or `Score Ann`. The owner is empty if it has no such two parts."""
    if role_of(text) is None and hole_in(text) is None:
        spaces = list(re.finditer(r"[ _:-]+", text[:100]))
        parts = [(text[: space.start()], text[space.end() :]) for space in spaces]
        for owner, rest in [*parts, *(part[::-1] for part in reversed(parts))]:
            is_a_figure = role_of(rest) in (Role.SCORE, Role.SUM, Role.ADJUSTMENT) and sum_in(rest) not in ("in", "out")
            if is_a_figure and role_of(owner) not in (Role.SUM, Role.SCORE):
                return re.sub("['’]s$", "", owner), role_of(rest)
    return "", role_of(text)


@cached
def sum_in(text: str) -> Sum | None:
    """Which sum a label names. As the label of a sum, `Score` means the total."""
    words = _words(text)
    kinds = (kind for kind, pattern in _SUMS.items() if re.fullmatch(pattern, words))
    return next(kinds, "total" if role_of(text) is Role.SCORE else None)


@cached
def is_corner(text: str) -> bool:
    """Whether a cell reads as the corner where names and holes meet: nothing, `Hole`, `Player`, `Hole / Player`."""
    return _says(_CORNER, text)


def mentions_a_sum(text: str) -> bool:
    """Whether a label such as `January total` or `Win %` is that of a summary."""
    return "%" in text or any(role_of(word) in (Role.SUM, Role.OTHER) for word in _words(text).split())


def is_an_id(text: str) -> bool:
    return _says(r"(.+ )?(id|uuid)", text)


def names_a_person(text: str) -> bool:
    return _says(_PERSON, text)


def may_be_a_name(text: str) -> bool:
    """Whether a heading that has a role is quite likely a player's name all the same."""
    return _says(f"{_PERSON}|{_NAME_LIKE}", text)


@cached
def is_never_a_name(text: str) -> bool:
    is_a_figure = role_of(text) in (Role.SCORE, Role.SUM, Role.ADJUSTMENT) and not may_be_a_name(text)
    return is_a_figure or _says(f"{_MEASURE}|game|date|hole|players?|name", text)


def is_a_handicap(text: str) -> bool:
    return bool(re.search(rf"\b({_HANDICAP})\b", _words(text)))


def is_a_reduction(text: str) -> bool:
    """Whether an adjustment is one that people often write without its minus sign."""
    return bool(re.search(rf"\b({_REDUCTION})\b", _words(text)))


@cached
def is_a_name(text: str) -> bool:
    is_a_hole = hole_in(text) is not None and len(text) > len("R2")
    has_a_role = role_of(text) is not None and not _says("min|max|best|worst", text)
    return not (is_blank(text) or is_a_number(text) or is_a_hole or has_a_role or names_a_game(text))


def _says(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern, _words(text)))


@cached
def _words(text: str) -> str:
    """A heading's words in lower case, so that `PlayerName`, `player_name` and `Player name (full)` are alike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<=.)\(.*\)$", "", plain(text[:100])))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
