"""Telling the players from names such as Par, Best or Total, which a sheet may list among them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from golfstat.common.text import quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.entries import Entry
from golfstat.sheets.headings import Role, is_a_name, is_a_statistic, may_be_a_name, role_of
from golfstat.sheets.words import strokes_in

_LARGEST_COUNT = 6  # a par, a place and the like are no larger
_FEWEST_TO_TELL = 3  # scores, before a pattern in them is worth a warning
_NEVER_PLAYERS = (Role.SCORE, Role.SUM, Role.ADJUSTMENT, Role.OTHER)
_STATISTICS: dict[str, Callable[[Sequence[int]], float]] = {
    "lowest": min,
    "highest": max,
    "sum": sum,
    "mean": lambda scores: sum(scores) / len(scores),
    "range": lambda scores: max(scores) - min(scores),
}


class Sifted(NamedTuple):
    entries: list[Entry]
    passed_over: list[Cell]
    warnings: list[str]


class _Series:
    """Each name's numbers, beside those that the undoubted players have in the same place."""

    def __init__(self, entries: list[Entry], names_are_headings: bool) -> None:
        self.names: dict[str, Cell] = {}
        self.numbers: dict[str, list[int]] = defaultdict(list)
        self._places: dict[str, list[dict[str, int]]] = defaultdict(list)
        places: dict[object, dict[str, int]] = defaultdict(dict)
        for entry in entries:
            self.names.setdefault(entry.player, entry.name)
            if entry.role is Role.SCORE and (number := strokes_in(entry.cell.text)) is not None:
                row = entry.row if names_are_headings else (entry.row.section, entry.row.keys)
                place = places[row, entry.game, entry.hole]
                self.numbers[entry.player].append(number)
                self._places[entry.player].append(place)
                if role_of(entry.name.text) is None:
                    place[entry.player] = number

    def statistic(self, player: str, fewest_others: int = 1) -> str | None:
        """Which statistic of the other players' scores these numbers always are, if any."""
        found = list(_STATISTICS)
        for number, place in zip(self.numbers[player], self._places[player], strict=True):
            others = [score for other, score in place.items() if other != player]
            found = [name for name in found if len(others) >= fewest_others and _STATISTICS[name](others) == number]
            if not found:
                return None
        return found[0]

    def are_counts(self, player: str) -> bool:
        """Whether these numbers are small and positive, all alike, or just 0 and 1, as a par or a place is."""
        numbers = set(self.numbers[player])
        return numbers == {0, 1} or (
            min(numbers, default=0) > 0 and (len(numbers) == 1 or max(numbers) <= _LARGEST_COUNT)
        )


def sift(entries: list[Entry], names_are_headings: bool, wanted: Collection[str], given: Collection[str]) -> Sifted:
    """Keep the players' entries. A name is passed over if it cannot be one, or if its numbers agree that it is not."""
    if wanted:
        return Sifted([entry for entry in entries if entry.player in wanted], [], [])
    series = _Series(entries, names_are_headings)
    judged = {player: name for player, name in series.names.items() if player not in given}
    others = {player: name for player, name in judged.items() if not _is_a_player(name.text, series)}
    doubts = [
        f"{quoted(name.text)} in {name.name} {doubt}"
        for player, name in judged.items()
        for doubt in _doubts(name.text, series, player not in others)
    ]
    return Sifted([entry for entry in entries if entry.player not in others], list(others.values()), doubts)


def _is_a_player(name: str, series: _Series) -> bool:
    player = name.casefold()
    if not may_be_a_name(name):
        return role_of(name) not in _NEVER_PLAYERS and player not in ("game", "date", "hole", "player")
    if not series.numbers[player]:
        return False
    if is_a_statistic(name):
        needs_more = player in ("min", "max") and len(series.numbers[player]) < _FEWEST_TO_TELL
        return needs_more or not series.statistic(player, fewest_others=2)
    return not series.are_counts(player)


def _doubts(name: str, series: _Series, is_kept: bool) -> Iterator[str]:
    player, remedy = name.casefold(), "If that is wrong, give the players with --names."
    numbers = series.numbers[player]
    if not is_kept:
        if role_of(name) is Role.SUM and numbers and series.statistic(player) != "sum":
            yield "is neither taken for a player nor the sum of the others."
        elif player in ("min", "max"):
            yield f"is always the {series.statistic(player)} of the other scores, so is taken for no player. {remedy}"
    elif role_of(name) and not (is_a_name(name) and player in ("min", "max")):
        yield f"is taken for a player, since its numbers look like scores. {remedy}"
    elif len(numbers) >= _FEWEST_TO_TELL and len(set(numbers)) > 1:
        if statistic := series.statistic(player, fewest_others=2):
            yield f"is taken for a player, though it is always the {statistic} of the other scores. {remedy}"
        elif any(numbers == list(accumulate(scores)) != scores for scores in series.numbers.values()):
            yield f"is taken for a player, though it is another's running total. {remedy}"
