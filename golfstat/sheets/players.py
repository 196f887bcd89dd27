"""Which names on a sheet are players'. Each one's numbers are weighed as scores, against what else they could be."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import fmean, median_high

from golfstat.common.text import fold, quoted
from golfstat.sheets import plausibility
from golfstat.sheets.cells import Cell
from golfstat.sheets.doubts import OVERWHELMING, Doubt, Reading
from golfstat.sheets.entries import Entry
from golfstat.sheets.headings import Role, is_never_a_name, may_be_a_name, names_a_person, role_of
from golfstat.sheets.words import is_meant_as_a_score, strokes_in

_LARGEST_COUNT = 6  # a par, a place and the like are no larger
_A_GAP = 4.0  # the evidence from each hole with no number, after the first
_AN_ODD_NAME = 3.0  # the evidence from a heading that few people are called
# The evidence that a heading gives for each other kind of number: a name, a word for a person, or another word.
_NAME = {"computed": -10.0, "regular": -9.0, "size": -6.0, "seats": -9.0, "counts": -9.0, "anything": -11.0}
_PERSON = _NAME | {"computed": -5.0, "regular": -5.0, "seats": 0.0}
_WORD = dict.fromkeys(_NAME, 3.0) | {"anything": 0.0}
_LUCKY_HOLES = 7.0  # low scores in every hole are far commoner than low totals
_STATISTICS: dict[str, Callable[[Sequence[int]], float]] = {
    "lowest": min,
    "highest": max,
    "sum": sum,
    "mean": lambda scores: math.floor(fmean(scores) + 0.5),
    "range": lambda scores: max(scores) - min(scores),
    "number": len,
}


@dataclass
class _Series:
    """The numbers under or beside one name."""

    name: Cell
    numbers: list[int] = field(default_factory=list)
    places: list[dict[str, int]] = field(default_factory=list)  # for each number, the plain names' numbers beside it
    others: list[str] = field(default_factory=list)  # its cells that are not numbers


def sift(entries: list[Entry], names_are_headings: bool, reading: Reading) -> tuple[list[Entry], list[Cell]]:
    """The players' entries, and the names that are passed over."""
    if wanted := reading.hints.names:
        return [entry for entry in entries if entry.player in wanted], []
    every = _series(entries, names_are_headings)
    plain = [each for each in every.values() if each.numbers and role_of(each.name.text) is None]
    table = _Table(plain, any(entry.hole is not None for entry in entries), reading)
    others = {player: each.name for player, each in every.items() if not table.has_a_player_in(each)}
    return [entry for entry in entries if entry.player not in others] if others else entries, list(others.values())


def _series(entries: list[Entry], names_are_headings: bool) -> dict[str, _Series]:
    every: dict[str, _Series] = {}
    places: dict[object, dict[str, int]] = defaultdict(dict)
    for entry in entries:
        series = every.get(entry.player) or every.setdefault(entry.player, _Series(entry.name))
        if entry.role is Role.SCORE and (number := strokes_in(entry.cell.text)) is not None:
            line = entry.row if names_are_headings else (entry.row.section, entry.row.keys)
            place = places[line, entry.game, entry.hole]
            series.numbers.append(number)
            series.places.append(place)
            if role_of(entry.name.text) is None:
                place[entry.player] = number
        elif entry.role is Role.SCORE:
            series.others.append(entry.cell.text)
    return every


class _Table:
    def __init__(self, plain: list[_Series], has_holes: bool, reading: Reading) -> None:
        """`plain` are the series under names that mean nothing else."""
        self._plain, self._reading = plain, reading
        self._level = median_high([fmean(each.numbers) for each in plain] or [0])
        self._holes = 1 if has_holes else plausibility.holes_in(self._level, reading.rules)
        self._most_numbers = max((len(each.numbers) for each in plain), default=0)
        self._players = sum(len(set(each.numbers)) > 1 for each in plain) or len(plain) - 1

    @cached_property
    def _has_real_scores(self) -> bool:
        """Where nearly everybody's numbers have a pattern, one more is no evidence."""
        return sum(not any(self._patterns(each.numbers)) for each in self._plain) > 1

    def has_a_player_in(self, series: _Series) -> bool:
        name, numbers = series.name.text, series.numbers
        if given := self._reading.hints.roles.get(fold(name)):
            return given in (Role.SCORE, Role.PLAYER)
        if is_never_a_name(name):
            return False
        priors = _NAME if role_of(name) is None else _PERSON if names_a_person(name) else _WORD
        if not numbers or (priors is not _WORD and sum(each is not series for each in self._plain) < 2):
            return priors is _NAME or bool(numbers) or any(map(is_meant_as_a_score, series.others))
        if priors is _NAME and len(numbers) < self._most_numbers:
            return True  # a count or an id would miss no game
        evidence, what = max(self._explanations(series, priors), default=(-math.inf, ""))
        if priors is _NAME and what:  # where nobody scores as the game would have it, an odd player is less telling
            evidence += plausibility.of_level(self._level, self._holes, self._reading.rules)
        if priors is _WORD:  # such a column is never so plainly a player's that it may win unasked
            gaps = sum(not is_meant_as_a_score(text) for text in series.others[1:]) if self._holes < 2 else 0
            evidence = max(evidence + _A_GAP * gaps + (0 if may_be_a_name(name) else _AN_ODD_NAME), -OVERWHELMING)
        if may_be_a_name(name) and any(map(is_meant_as_a_score, series.others)):
            evidence = min(evidence, OVERWHELMING)  # the cell that cannot be read may be the one that would tell
        if priors is not _NAME and evidence > OVERWHELMING:
            return False
        claim = f"{quoted(name)} in {series.name.name} may be no player, since {what}"
        return not self._reading.believes(Doubt.of_column(claim, name, Role.OTHER, Role.SCORE, evidence))

    def _explanations(self, series: _Series, priors: dict[str, float]) -> Iterator[tuple[float, str]]:
        """The evidence for each other thing that the numbers could be, against their being scores."""
        numbers, is_a_word = series.numbers, priors is _WORD
        for different, what in self._computed(series):
            if len(different) > (2 if priors is _NAME else 1) or is_a_word:
                yield priors["computed"] - self._as_scores(different), what
        if is_a_word or fmean(numbers) > 3 * max(self._level, _LARGEST_COUNT):
            anything = sum(map(plausibility.of_anything, numbers))
            what = "its heading has another meaning" if is_a_word else "its numbers are so large"
            yield priors["anything"] + anything - self._as_scores(numbers), what
        for kind, likelihood, what in self._patterns(numbers):
            evidence = priors[kind] + likelihood - self._as_scores(numbers)
            if is_a_word or priors[kind] >= 0:
                yield evidence, what
            elif self._has_real_scores and max(numbers) > 0:
                # One player's holes can fall into a pattern, so a pattern alone never drops them.
                lucky = _LUCKY_HOLES * (kind != "regular")
                yield (evidence if self._holes >= 2 else min(evidence - lucky, 0.0)), what

    def _as_scores(self, numbers: Sequence[int]) -> float:
        return plausibility.of_player(numbers, self._level, self._holes, self._reading.rules)

    def _computed(self, series: _Series) -> Iterator[tuple[list[int], str]]:
        """Each way of working the numbers out from the others', with those that show it. A repeat shows nothing."""
        player, found, cases = series.name.text.casefold(), list(_STATISTICS), set()
        for number, place in zip(series.numbers, series.places, strict=True):
            scores = [score for other, score in place.items() if other != player]
            if not (found := [name for name in found if len(scores) > 1 and _STATISTICS[name](scores) == number]):
                break
            cases.add((number, *scores))
        for name in found[:1]:
            yield [number for number, *_ in cases], f"it is always the {name} of the other scores"
        for other in (each for each in self._plain if each.numbers[0] == series.numbers[0]):
            if series.numbers == list(accumulate(other.numbers)) != other.numbers:
                yield series.numbers[1:], f"it is {other.name.text}'s running total"

    def _patterns(self, numbers: Sequence[int]) -> Iterator[tuple[str, float, str]]:
        """The kind, the likelihood and a description of each pattern that the numbers have."""
        steps, most = {after - before for before, after in pairwise(numbers)}, max(numbers)
        if steps in ({0}, {1}):
            what = "it counts up by one" if 1 in steps else "it never changes"
            yield "regular", plausibility.of_anything(numbers[0]), what
        if self._holes >= 2 and set(numbers) in ({self._players}, {self._reading.rules.holes}):
            yield "size", 0.0, "it is the number of the players, or of the holes"
        if min(numbers) >= 0 and most <= max(_LARGEST_COUNT, len(self._plain)):
            likelihood = -len(numbers) * math.log(max(most + (0 in numbers), 2))
            yield "seats" if most <= len(self._plain) else "counts", likelihood, "its numbers are all so small"
