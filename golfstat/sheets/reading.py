"""From a file to the games on it.

Each table gets its likeliest reading. Where another is plausible too, that is tried as well, and the file is refused
if the two name different winners.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from golfstat.common.errors import InputError, option
from golfstat.common.text import assignments, counted, listed, pick, printable, quoted
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, overlaid, read_settings
from golfstat.sheets.cells import Cell, Line, Page, numbers_in
from golfstat.sheets.checks import remarks, wrong_winners
from golfstat.sheets.columns import Shape
from golfstat.sheets.doubts import Doubt, Hints, Option, Reading
from golfstat.sheets.entries import EntryReader
from golfstat.sheets.files import read_pages
from golfstat.sheets.game import Origin, WrittenGame
from golfstat.sheets.grouping import (
    Group,
    joined,
    refuse_loose_adjustments,
    refuse_stray_rows,
    refuse_unknown_game_columns,
)
from golfstat.sheets.headings import Role
from golfstat.sheets.numbering import are_running, numbered_games
from golfstat.sheets.players import sift
from golfstat.sheets.scores import Written, adjustments_of, read_group
from golfstat.sheets.shapes import shape_of
from golfstat.sheets.tables import SheetTable, headless_table, tables_on
from golfstat.sheets.words import RULES_LABEL

MAX_GAMES = 5_000

_MOST_LISTED = 3
_MOST_RIVALS = 20  # the other readings that are tried for a page; one more is refused untried


def games_on(path: Path, settings: Settings, hints: Hints | None = None) -> list[WrittenGame]:
    """The games in a file. `settings` override any rules that it names."""
    hints = hints or Hints()
    every_page = [page for page in read_pages(path, hints.encoding) if page.rows]
    titles = [page.title for page in every_page if page.title]
    with _errors_at(str(path)):
        wanted = {pick(tab, titles, "tab") for tab in hints.tabs if titles}  # a text file has none, and is read whole
    pages = [page for page in every_page if page.title in wanted or not wanted]
    readers = [_PageReader(page, path, len(every_page) > 1, settings, hints) for page in pages]
    tables = [table for reader in readers for table in reader.tables]
    if not tables:
        raise InputError(
            f"{path} {'holds no score sheet' if pages else 'is empty'}. It needs two or more names and their scores, "
            "under headings such as Hole, Game or Player. 'golfstat sheet --out sheet.xlsx' writes one to fill in."
        )
    has_other_tables = not all(table.is_a_list_of_totals for table in tables)
    games = [game for reader in readers for game in reader.games(skip_summaries=has_other_tables)]
    if not games:
        lack = "but one player's, and a game needs two" if any(reader.lone for reader in readers) else "on it yet"
        lack = f"for two of those {option('names')}" if hints.names else lack
        raise InputError(f"{path} has no scores {lack}.")
    told = [warning for reader in readers for warning in reader.warnings]
    if (assumed := pages[0].assumed_encoding) and (
        odd := [name for game in games for name in game.scores if not name.isascii()]
    ):
        told.append(
            f"{path} is not Unicode, so it is read as {assumed}, which gives the name {quoted(odd[0])}. "
            f"If that is wrong, add {option('encoding')}, such as cp1250 for Central Europe or cp1251 for Cyrillic."
        )
    return [replace(games[0], warnings=(*told, *games[0].warnings)), *games[1:]]


@dataclass(frozen=True)
class _ReadTable:
    """A table under one reading."""

    table: SheetTable
    reading: Reading
    shape: Shape
    groups: list[Group]
    is_running: bool
    passed_over: tuple[str, ...]

    @property
    def is_a_list_of_totals(self) -> bool:
        """Whether it is just names and totals, which beside other tables is their summary."""
        has_games = self.shape.has_keys or any(column.game for column in self.shape.columns)
        return not (has_games or self.shape.names_are_headings) and [each.are_totals for each in self.groups] == [True]


class _PageReader:
    def __init__(self, page: Page, path: Path, is_one_of_several: bool, settings: Settings, hints: Hints) -> None:
        self._tab = page.title if is_one_of_several else ""
        self._place = printable(f"{path} [{self._tab}]" if self._tab else str(path))
        self._settings, self._hints, self._footer = settings, hints, _rules_cell(page.rows)
        self._rules = Rules(**settings) if not self._footer else None
        self.lone: list[str] = []  # where a game has only one player
        found = tables_on(page)
        advice = f" If this tab holds no games, name those that do with {option('tab')}." if self._tab else ""
        with _errors_at(self._place, advice):
            read = [self._read(table, hints) for table in found]
            self.tables = list(filter(None, read if any(read) else [self._read(headless_table(page), hints)]))
        self._remarks = [
            f"The table at {table.start.name} holds no games, and is passed over."
            for table, understood in zip(found, read, strict=True)
            if any(read) and not understood and sum(bool(numbers_in(line)) for line in table.lines) > 1
        ]

    @property
    def warnings(self) -> list[str]:
        if not self.tables:
            return [f"{self._place} holds no games, and is passed over."]
        readings = [table.reading for table in self.tables]
        told = [*self._remarks, *(doubt.remark for each in readings for doubt in each.doubts)]
        told += [warning for each in readings for warning in each.warnings]
        if self.lone:
            at = listed(self.lone, most=_MOST_LISTED)
            told.append(f"Only one player has scores in {counted(len(self.lone), 'game')}, passed over at {at}.")
        return [f"{self._place}: {remark}" for remark in told]

    def games(self, skip_summaries: bool) -> list[WrittenGame]:
        for table in [table for table in self.tables if skip_summaries and table.is_a_list_of_totals]:
            self.tables.remove(table)
            self._remarks.append(f"The totals at {table.table.start.name} are taken for a summary, and passed over.")
        games, absent, self.lone = self._games_of(self.tables)
        self._try_the_other_readings(games)
        played = {name.casefold() for game in games for name in game.scores}
        never = {name.text.casefold(): name for name in absent if name.text.casefold() not in played}.values()
        self._remarks += [f"{quoted(name.text)} in {name.name} has no scores, and is left out." for name in never]
        self._remarks += ["It has no scores yet."] if self._tab and not (games or self.lone) else []
        return games

    def _try_the_other_readings(self, games: list[WrittenGame]) -> None:
        """Refuse the page if a plausible reading accounts for every number too, and names other winners."""
        rivals = [{doubt.rival: doubt for doubt in each.reading.doubts if doubt.is_open} for each in self.tables]
        for count, (hint, doubt) in enumerate({key: doubt for each in rivals for key, doubt in each.items()}.items()):
            if count >= _MOST_RIVALS or self._names_other_winners(hint, rivals, games):
                raise InputError(f"{self._place}: {doubt.refusal}")

    def _names_other_winners(self, hint: Option, rivals: list[dict[Option, Doubt]], games: list[WrittenGame]) -> bool:
        """A reading that fails is no rival, unless it is of one more player, who may have an unreadable score."""
        try:
            tables = [
                self._read(table.table, self._hints.plus(hint)) if hint in own else table
                for table, own in zip(self.tables, rivals, strict=True)
            ]
            others = self._games_of(list(filter(None, tables)))[0]
        except InputError:
            return str(hint.value).endswith(f"={Role.SCORE}")
        return bool(others) and [game.winners for game in others] != [game.winners for game in games]

    def _read(self, table: SheetTable, hints: Hints) -> _ReadTable | None:
        """A table's likeliest reading, or None if it holds no games."""
        reading = self._reading(_rules_cell(table.lines) or self._footer if self._footer else None, hints)
        if not (shape := shape_of(table, reading)):
            return None
        reader = EntryReader(table, shape, hints)
        entries = list(reader.entries())
        if not any(entry.role is Role.SCORE for entry in entries):
            return None
        entries, others = sift(entries, shape.names_are_headings, reading)
        groups = numbered_games(entries, shape, reading) if entries else []
        refuse_stray_rows(groups)
        refuse_loose_adjustments(groups, shape)
        refuse_unknown_game_columns(table.lines, groups, shape)
        reading.warnings += wrong_winners(table.lines, groups, shape)
        others = [
            *(column.heading for column in shape.having(Role.OTHER) if column.values),
            *reader.passed_over,
            *others,
        ]
        passed_over = tuple(dict.fromkeys(cell.text or cell.name for cell in others))
        return _ReadTable(table, reading, shape, groups, are_running(groups, shape, reading), passed_over)

    def _reading(self, footer: Cell | None, hints: Hints) -> Reading:
        """A reading under the rules at a table's foot. Its house rules belong to its own game."""
        written = read_settings(assignments(footer.text.removeprefix(RULES_LABEL))) if footer else {}
        if footer and self._settings.get("game", written.get("game")) != written.get("game"):
            unused = f"The rules in {footer.name} are for another game, and are not used."
            return Reading(Rules(**self._settings), hints, warnings=[unused])
        return Reading(self._rules or Rules(**overlaid(written, self._settings)), hints)

    def _games_of(self, tables: list[_ReadTable]) -> tuple[list[WrittenGame], list[Cell], list[str]]:
        """The games, which may go on from one table to the next; the names with no scores; and any lone players."""
        groups = joined(replace(group, table=at) for at, table in enumerate(tables) for group in table.groups)
        if len(groups) > MAX_GAMES:
            raise InputError(f"{self._place} holds over {MAX_GAMES:,} games, which is the most that are read at once.")
        games, absent, lone = [], [], []
        for number, group in enumerate(groups, start=1):
            place = self._place + (f", game {number}" if len(groups) > 1 else "")
            with _errors_at(place):
                written = read_group(group)
                if len(written.numbers) > 1:
                    games.append(
                        _checked(self._game(written, tables[group.table], place, group.day), written, self._hints)
                    )
                    absent += written.absent
                elif written.numbers:
                    lone.append(group.scores[0].cell.name)
        return games, absent, lone

    def _game(self, written: Written, read: _ReadTable, place: str, day: str) -> WrittenGame:
        numbers, shape, rules = written.numbers, read.shape, read.reading.rules
        rules.packs_for(len(numbers))
        rows, table = f"a row for each {shape.row_holds(written.are_totals)}", f"{self._place} {read.table.start.name}"
        origin = Origin(rows, shape.names_from, read.passed_over, self._tab, table, day)
        if written.are_totals:
            totals = {name: total for name, (total,) in numbers.items()}
            return WrittenGame(place, rules, {name: [] for name in numbers}, 0, totals_alone=totals, origin=origin)
        if read.is_running:
            numbers = {name: [after - before for before, after in pairwise([0, *own])] for name, own in numbers.items()}
        holes = written.holes_listed
        if (
            shape.has_keys and rules.holes != "off"
        ):  # an export has room for its longest game, so spare holes mean nothing
            holes = min(holes, rules.holes * math.ceil(len(next(iter(numbers.values()))) / rules.holes))
        return WrittenGame(place, rules, numbers, holes, read.is_running, origin=origin)


def _checked(game: WrittenGame, written: Written, hints: Hints) -> WrittenGame:
    """The game up to its end, with its adjustments applied, and with warnings on whatever is odd in it."""
    told = []
    if (last := game.last_hole) and last < game.holes:
        later = counted(game.holes - last, "later round")
        told.append(f"The game ended at round {last}, when a total passed {game.rules.play_to}. Left out: {later}.")
        game = replace(game, scores={name: scores[:last] for name, scores in game.scores.items()})
    if written.adjustments:
        game = replace(game, adjustments=adjustments_of(written, game.gross, hints.handicap))
    told += remarks(game, written)
    return replace(game, warnings=tuple(f"{game.place}: {remark}" for remark in told)) if told else game


def _rules_cell(lines: Iterable[Line]) -> Cell | None:
    return next((cell for line in lines for cell in line if cell.text.startswith(RULES_LABEL)), None)


@contextmanager
def _errors_at(place: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}{advice}") from error
