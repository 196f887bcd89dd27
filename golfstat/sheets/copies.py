"""A game that is written down twice, as on a summary or a copied tab, counts once."""

import re
from collections import Counter
from dataclasses import replace

from golfstat.common.errors import InputError, option
from golfstat.common.text import counted
from golfstat.sheets.game import WrittenGame

_SAME_NUMBER = 1 / 50  # about the chance that a player scores just the same again
_BY_CHANCE = 0.01  # if fewer such twins than this are to be expected in a table, they are copies
_LONG_LINE, _MOST_CORRECTIONS = 6, 3  # two real games of so many holes never differ in so few scores

_Result = frozenset[tuple[str, int]]


def without_copies(games: list[WrittenGame]) -> list[WrittenGame]:
    """The games that count. A game's holes are preferred to its totals, and then the first to a later one."""
    tables: dict[str, list[WrittenGame]] = {}
    for game in sorted(games, key=lambda game: bool(game.totals_alone)):
        tables.setdefault(game.origin.table, []).append(game)
    _refuse_a_corrected_copy([table[0] for table in tables.values()])
    seen: dict[_Result, WrittenGame] = {}
    met, copies, told = Counter[frozenset[str]](), set[int](), list[str]()
    for table in tables.values():
        twins = [(game, first) for game in table if (first := seen.get(_result(game.gross))) and _may_copy(game, first)]
        is_mostly_twins = len(twins) > 1 and 2 * len(twins) >= len(table)
        found = [pair for pair in twins if is_mostly_twins or len(table) * _chance_of_a_twin(pair[0], met) < _BY_CHANCE]
        copies |= {id(game) for game, _ in found}
        for game, first in (found or twins)[:1]:
            rest = f", like {counted(len(found) - 1, 'other game')} beside it" if len(found) > 1 else ""
            verdict = f"so it counts once{rest}" if found else "perhaps by chance, and both count"
            told.append(f"{game.place} has the same scores as {first.place}, {verdict}.")
        for game in (game for game in table if id(game) not in copies):
            seen |= {_result(totals): game for totals in (game.gross, game.totals)}
            met[_players(game)] += 1
    kept = [game for game in games if id(game) not in copies]
    for summary in _sum_of_the_rest(kept, [table[0] for table in tables.values() if len(table) == 1]):
        kept = [game for game in kept if game is not summary]
        told.append(f"{summary.place} adds up the other games, so it is no game of its own.")
    return [replace(kept[0], warnings=(*told, *kept[0].warnings)), *kept[1:]]


def _refuse_a_corrected_copy(games: list[WrittenGame]) -> None:
    """Refuse two games that differ in only a few scores. They are found by a player's line that is the same in both."""
    first: dict[object, WrittenGame] = {}
    for game in (game for game in games if game.holes >= _LONG_LINE):
        for name, line in game.scores.items():
            other = first.setdefault((name, game.holes, *line, *sorted(game.scores)), game)
            pairs = (
                [] if other is game else [zip(own, other.scores[who], strict=True) for who, own in game.scores.items()]
            )
            if 0 < sum(one != two for each in pairs for one, two in each) <= _MOST_CORRECTIONS and len(set(line)) > 2:
                raise InputError(
                    f"{game.place} is nearly the same as {other.place}, and may be a corrected copy. "
                    f"Leave one of them out, with {option('tab')} if they are worksheets."
                )


def _result(totals: dict[str, int]) -> _Result:
    return frozenset((name.casefold(), total) for name, total in totals.items())


def _players(game: WrittenGame) -> frozenset[str]:
    return frozenset(map(str.casefold, game.scores))


def _may_copy(game: WrittenGame, first: WrittenGame) -> bool:
    """Totals may well come again on another day. Dates in two styles may be one day's."""
    days = {game.origin.day, first.origin.day}
    if game.totals_alone:
        return len(days) == len({re.sub(r"\d+|[^\W\d]+", "0", day) for day in days})
    return sorted(game.scores.values()) == sorted(first.scores.values())


def _chance_of_a_twin(game: WrittenGame, met: Counter[frozenset[str]]) -> float:
    return met[_players(game)] * _SAME_NUMBER ** (len(game.scores) * (1 if game.totals_alone else game.holes))


def _sum_of_the_rest(games: list[WrittenGame], lone: list[WrittenGame]) -> list[WrittenGame]:
    """A table of one line that holds each player's total for two or more other games."""
    strokes = Counter[str]()
    for game in games:
        strokes.update(dict(_result(game.gross)))
    lines = (game for game in lone if (game.totals_alone or game.holes == 1) and len(games) > 2 and not game.origin.day)
    return [game for game in lines if dict(strokes) == {name: 2 * total for name, total in _result(game.gross)}][:1]
